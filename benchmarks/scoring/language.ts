// How well languages are told apart, on test splits: language.ts CORPORA
import { join } from 'node:path';
import { readTextFile } from '../../src/formats/read-files.js';
import { LanguageJudge } from '../../src/scoring/language/judge.js';
import { Tokenizer } from '../../src/text/tokenizer.js';

const UMSAB = { ar: 'arabic', fr: 'french', de: 'german', it: 'italian', pt: 'portuguese', es: 'spanish', hi: 'hindi' };
const SETS = [
  ...Object.entries(UMSAB).map(([lang, name]) => [lang, `umsab/${name}/test_text.txt`]),
  ['en', 'tweeteval-sentiment/test_text.txt.gz'],
];
const [judge, tokenizer] = [new LanguageJudge(), new Tokenizer()];

console.log(
  '| Tweets | Read as English | The same under a wrong tag | Language named rightly |\n| --- | ---: | ---: | ---: |',
);
for (const [lang, file] of SETS) {
  const texts = (await readTextFile(join(process.argv[2], file))).trimEnd().split('\n');
  const judged = (tag?: string) => texts.map((text) => judge.languageOf(tokenizer.tokenize(text), tag));
  const counts = [
    judged().filter(({ isForeign }) => !isForeign),
    judged(lang === 'en' ? 'de' : 'en').filter(({ isForeign }) => !isForeign),
    judged().filter((each) => each.lang === lang),
  ];
  console.log(
    `| ${lang} | ${counts.map(({ length }) => `${((100 * length) / texts.length).toFixed(1)}%`).join(' | ')} |`,
  );
}
