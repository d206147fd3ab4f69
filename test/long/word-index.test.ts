import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { lookUp } from '../../src/archive/queries/word-lookup.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { TopicMatcher } from '../../src/topics/matcher.js';
import { parseQuery } from '../../src/topics/query.js';
import { newArchive, post } from '../archive/support.js';
import { seeded } from '../support/api-recount.js';
import { CORPORA, hasCorpora } from '../support/requirements.js';

const SEED = Number(process.env.MOODWIRE_TEST_SEED ?? 1);
const POSTS_A_FILE = 600;
const FILES = {
  en: 'sentiment140/training.subset-a.csv.gz',
  zh: 'weibo2018/train.txt.gz',
  th: 'wisesight/test.jsonl.gz',
  ar: 'umsab/arabic/train_text.txt',
  fr: 'umsab/french/train_text.txt',
  de: 'umsab/german/train_text.txt',
  it: 'umsab/italian/train_text.txt',
  es: 'umsab/spanish/train_text.txt',
  hi: 'brighter/hin.train.csv.gz',
  ru: 'mozetic-2016/rus.txt.gz',
  pl: 'mozetic-2016/pol.txt.gz',
  sv: 'mozetic-2016/swe.txt.gz',
};

function linesOf(name: string): string[] {
  const bytes = readFileSync(join(CORPORA, name));
  const lines = (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().trim().split('\n');
  return name.includes('.jsonl') ? lines.map((line) => JSON.parse(line).texts) : lines;
}

function isQuery(text: string): boolean {
  try {
    return Boolean(parseQuery(text));
  } catch {
    return false;
  }
}

it.runIf(hasCorpora())('lists every real post that the matcher finds, for queries cut from their texts', async () => {
  const { below, pick } = seeded(SEED);
  const posts = Object.entries(FILES).flatMap(([lang, name]) => {
    const lines = linesOf(name);
    return Array.from({ length: POSTS_A_FILE }, () => post(0, 'neutral', undefined, { text: pick(lines), lang }));
  });
  const { keep, index, archive, json } = await newArchive({ postsASegment: 10_000 });
  await keep(posts);
  await index();

  const term = (): string => {
    const words = pick(posts).text.split(/[\s"]+/);
    const at = below(words.length);
    const letters = [...words[at]];
    const [start, end] = [below(3), 1 + below(letters.length)];
    return pick([
      words[at],
      `=${words[at]}`,
      `"${words.slice(at, at + 2).join(' ')}"`,
      `${letters.slice(0, end).join('')}*`,
      letters.slice(0, -1).join(''),
      letters.slice(start, start + end).join(''),
      pick(words.join(' ').match(/[#@$][^\s:,]+|\p{Extended_Pictographic}/gu) ?? words),
    ]);
  };
  const query = (): string => pick([term, term, () => `${term()} ${pick(['OR', 'AND', 'NOT', 'NEAR'])} ${term()}`])();
  const queries = [...new Set(Array.from({ length: 3000 }, query))].filter(isQuery);
  const matcher = new TopicMatcher(queries.map((one, place) => ({ name: String(place), query: one })));
  const tokenizer = new Tokenizer();
  const wanted = queries.map((): number[] => []);
  for (const [serial, one] of posts.entries())
    for (const { topic } of matcher.match(tokenizer.tokenize(one.text), one)) wanted[Number(topic)].push(serial);

  let told = 0;
  await archive.read(async (snapshot) => {
    for (const [place, q] of queries.entries()) {
      const [serials] = (await lookUp(snapshot, snapshot.segmentsIn(), parseQuery(q))).values();
      const listed = new Set(serials ?? wanted[place]);
      expect(
        wanted[place].filter((serial) => !listed.has(serial)).map((serial) => posts[serial].text),
        q,
      ).toEqual([]);
      told += Number(serials !== undefined && wanted[place].length > 0);
    }
  });
  expect(told).toBeGreaterThan(queries.length / 2);
  for (const [place, q] of queries.slice(0, 100).entries())
    expect((await json(`/api/posts?${new URLSearchParams({ q: `(${q})`, limit: '0' })}`)).total, q).toBe(
      wanted[place].length,
    );
});
