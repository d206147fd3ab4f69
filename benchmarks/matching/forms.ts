// `tsx benchmarks/matching/forms.ts CORPORA [--sample]`: how many more posts a word finds in all its forms than as it is
// written. `--sample` prints the added finds that were labelled, each in its context.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { LanguageJudge } from '../../src/scoring/language/judge.js';
import { mixedHash } from '../../src/text/mixed-hash.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { TopicMatcher } from '../../src/topics/matcher.js';

const SAMPLE = 100;
const [corpora, option] = process.argv.slice(2);

const lines = (path: string): string[] => readFileSync(`${corpora}/${path}`, 'utf8').split('\n').filter(Boolean);
const umsab = (name: string): string[] =>
  ['train', 'val', 'test'].flatMap((split) => lines(`umsab/${name}/${split}_text.txt`));
const mozetic = (name: string): string[] =>
  gunzipSync(readFileSync(`${corpora}/mozetic-2016/${name}.txt.gz`))
    .toString()
    .split(/^\d+\t\w+\t\\/m);

const TRIALS: [language: string, words: string, texts: string[]][] = [
  [
    'French',
    'internet électricité abonnement application eau énergie écologie Engie Orange Europe',
    [...umsab('french'), ...lines('brand-posts-unlabelled/french.txt')],
  ],
  ['Italian', 'Italia Europa euro anno università economia opposizione Imu acqua istruzione', umsab('italian')],
  ['Russian', 'Россия Москва Украина Путин банк работа школа телефон город машина', mozetic('rus')],
  ['Polish', 'Polska Warszawa Ukraina Rosja Tusk Putin rząd praca szkoła mecz', mozetic('pol')],
  ['Arabic', 'مصر سوريا إيران السعودية ترامب حلب شعب حكومة شركة جيش', umsab('arabic')],
];

const [tokenizer, judge] = [new Tokenizer(), new LanguageJudge()];
for (const [language, list, texts] of TRIALS) {
  const words = list.split(' ');
  const matcher = new TopicMatcher(
    [...words, ...words.map((word) => `=${word}`)].map((query) => ({ name: query, query, isAllNames: true })),
  );
  const counts = new Map<string, number>();
  const added: string[] = [];
  for (const text of new Set(texts)) {
    const tokens = tokenizer.tokenize(text);
    const hits = matcher.match(tokens, {}, judge.languageOf(tokens));
    for (const { topic, spans } of hits) {
      counts.set(topic, (counts.get(topic) ?? 0) + 1);
      if (topic.startsWith('=') || hits.some((other) => other.topic === `=${topic}`)) continue;
      const context = tokens.slice(Math.max(0, spans[0] - 2), Math.min(tokens.count, spans[1] + 2));
      added.push(`${topic}: ${context.replace(/\s+/g, ' ')}`);
    }
  }
  const total = (sign: string): number => words.reduce((sum, word) => sum + (counts.get(sign + word) ?? 0), 0);
  const each = words.map((word) => `${word} ${counts.get(`=${word}`) ?? 0} to ${counts.get(word) ?? 0}`);
  console.log(`${language}: ${total('=')} as written, ${total('')} in all forms (${each.join(', ')})`);
  // The rules were mended on the first in this order.
  const sample = added.sort((a, b) => mixedHash(a) - mixedHash(b)).slice(-SAMPLE);
  if (option === '--sample') console.log(sample.sort().join('\n'));
}
