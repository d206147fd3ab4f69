import { expect, it } from 'vitest';
import { createScorer, readPosts, report, summarizeAspects } from '../src/index.js';
import { scratchFile } from './support/cli.js';

const topics = [{ name: 'Acme', query: '#flyacme OR "acme air" OR acme' }, { name: 'Globex' }];

it('scores text towards each topic, and explains it', () => {
  const scorer = createScorer({ topics });
  expect(scorer.score('Acme is great, Globex is awful').topics).toMatchObject([
    { topic: 'Acme', label: 'positive' },
    { topic: 'Globex', label: 'negative' },
  ]);
  expect(scorer.score({ text: 'trop bien #FlyAcme', lang: 'fr' })).toMatchObject({
    label: 'unscored',
    score: null,
    topics: [{ topic: 'Acme' }],
  });
  expect(scorer.explain('awful').tokens[0].share).toBeLessThan(0);
  expect(() => scorer.score(null as never)).toThrow('a post is a string');
});

it('reads a file, and throws on a bad row unless told what to do with it', async () => {
  const file = scratchFile(
    'posts.jsonl',
    '{"id":"1","text":"I love Acme"}\n{"text":\n{"id":"1","text":"I love Acme"}\n',
  );
  await expect(report(readPosts(file))).rejects.toThrow('posts.jsonl:2');
  const lines: number[] = [];
  const totals = await report(readPosts(file, { onReject: ({ line }) => lines.push(line) }), { topics });
  expect(totals.topics.map(({ topic, positive, net }) => [topic, positive, net])).toEqual([
    ['all', 1, 1],
    ['Acme', 1, 1],
    ['Globex', 0, null],
  ]);
  expect(lines).toEqual([2]);
});

it('summarises aspects', async () => {
  const { aspects } = await summarizeAspects(
    ['terrible', 'awful', 'useless', 'horrible'].map((word) => `The battery is ${word}.`),
  );
  expect(aspects[0]).toMatchObject({ aspect: 'battery', negative: 4, positive: 0 });
});

it('reads a query as a topics file does', () => {
  const matches = (query, text) => createScorer({ topics: [{ name: "o'neil", query }] }).score(text).topics.length;
  expect(matches('acme bag', 'acme lost my bag')).toBe(1);
  expect(matches('"acme bag"', 'acme lost my bag')).toBe(0);
  expect(matches("mcdonald's\n  OR #fries", 'no #fries')).toBe(1);
  expect(() => matches('acme or globex', '')).toThrow('OR');
});
