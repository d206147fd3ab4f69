import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { loadAnalyzer } from '../../src/analysis/open-analyzer.js';
import { RepostSharer } from '../../src/analysis/repost-sharer.js';
import { parseTopicsFile } from '../../src/topics/topics-file.js';

const topicsOf = (...queries) =>
  parseTopicsFile(`topics:\n${queries.map((query, at) => `- name: t${at}\n  query: ${query}\n`).join('')}`, 'topics');
const FILES = [topicsOf('acme NOT from:acme', 'acme is:reply', 'acme lang:de'), topicsOf('great')];
const repost = (text, more = {}) => ({ text, repost: true, ...more });

it('gives what each post would get alone, whoever reposts it, while batches overlap and topics change', async () => {
  const post = fc.record({
    text: fc.constantFrom('acme is great', 'acme ist gut', 'acme :('),
    lang: fc.constantFrom(undefined, 'en', 'de'),
    author: fc.constantFrom(undefined, 'ann', '@Acme'),
    repost: fc.boolean(),
    reply: fc.boolean(),
  });
  const [alone, inner] = [0, 1].map(() => loadAnalyzer('learned', { topics: FILES[0] }));
  const analyzeBatch = (posts) => Promise.resolve(inner.analyzeBatch(posts));
  const sharer = new RepostSharer(Object.create(inner, { analyzeBatch: { value: analyzeBatch } }));
  const step = fc.tuple(fc.option(fc.constantFrom(...FILES)), fc.array(post, { maxLength: 30 }));
  await fc.assert(
    fc.asyncProperty(fc.array(step), async (steps) => {
      const pairs = steps.map(([topics, posts]) => {
        if (topics) for (const analyzer of [alone, inner, sharer]) analyzer.watch(topics);
        return [sharer.analyzeBatch(posts), alone.analyzeBatch(posts)];
      });
      for (const [shared, expected] of pairs) expect(await shared).toEqual(expected);
    }),
    { seed: 5 },
  );
});

it('analyses a text once for all of its reposts, and forgets it in time', () => {
  const inner = loadAnalyzer('learned', { topics: FILES[0] });
  const analyze = vi.spyOn(inner, 'analyze');
  const sharer = new RepostSharer(inner);
  sharer.analyzeBatch([repost('acme', { author: 'ann' }), repost('acme', { author: 'bob' })]);
  sharer.analyzeBatch([repost('acme', { author: 'cy' })]);
  expect(analyze).toHaveBeenCalledTimes(1);
  sharer.analyzeBatch(Array.from({ length: 8000 }, (_, at) => repost(`${at}`)));
  sharer.analyzeBatch([repost('acme')]);
  expect(analyze).toHaveBeenCalledTimes(8002);
});
