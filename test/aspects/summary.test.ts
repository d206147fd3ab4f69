import { describe, expect, it } from 'vitest';
import { airlineTweets, readHuLiu } from '../../models/aspects/recipe/corpora.js';
import { AspectCollector } from '../../src/aspects/discovery/collector.js';
import { likelihoodRatio } from '../../src/aspects/statistics.js';
import { AspectSummarizer, mentionsOf } from '../../src/aspects/summary.js';
import { loadScorer } from '../../src/scoring/load-scorer.js';
import { parseTopicsFile } from '../../src/topics/topics-file.js';
import { evaluateDiscovery } from '../../src/training/aspects/evaluate.js';
import { hasCorpora } from '../support/requirements.js';

function summarize(posts, { model = 'learned', ...options } = {}) {
  const summarizer = new AspectSummarizer({ scorer: loadScorer(model), ...options });
  for (const post of posts) summarizer.add(typeof post === 'string' ? { text: post } : post);
  return summarizer;
}
const counts = ({ aspects }) => aspects.map(({ aspect, positive, negative }) => [aspect, positive, negative]);

it('counts the sentences of a long review, and quotes them', () => {
  const review =
    'I got this on Monday. The lid is awful.\n\nThe handle is great! Two days on, the lids are still terrible.';
  const report = summarize([review]).report();
  expect(counts(report)).toEqual([
    ['lid', 0, 2],
    ['handle', 1, 0],
  ]);
  expect(report.aspects[1]).toMatchObject({ examples: ['The handle is great!'], praise: 'The handle is great!' });
});

it('merges variants under their commonest name, and folds a rare compound into its noun', () => {
  const texts = ['The sofa is great.', 'I love the sofas.', 'The couch is awful.', 'The leather sofa is lovely.'];
  expect(counts(summarize(texts).report())).toEqual([['sofa', 3, 1]]);
});

it('ranks opinions by strength', () => {
  const [{ opinions }] = summarize([
    'The lid is fine.',
    'The lid is fine.',
    'The lid is superb.',
    'The lid is not good.',
  ]).report().aspects;
  expect(opinions.map(({ word, label }) => `${word} ${label}`)).toEqual([
    'superb positive',
    'fine positive',
    'not good negative',
  ]);
});

it('says which quality an adjective measures', () => {
  const [{ opinions }] = summarize(['The lid is ugly.', 'The lid is ugly.', 'The lid is filthy.'])
    .report()
    .aspects.filter(({ aspect }) => aspect === 'lid');
  expect(Object.fromEntries(opinions.map(({ word, type }) => [word, type]))).toEqual({
    ugly: 'beauty',
    filthy: 'cleanness',
  });
});

it("leaves out what lies outside a large collection's domains", () => {
  const strays = ['The sauce is awful.', 'The sauce is great.'];
  const names = (texts) =>
    summarize(texts)
      .report()
      .aspects.map(({ aspect }) => aspect);
  expect(names([...Array(20).fill('The battery is awful.'), ...strays])).toEqual(['battery', 'sauce']);
  expect(names([...Array(400).fill('The battery is awful.'), ...strays])).toEqual(['battery']);
});

it("learns a word's polarity for each aspect", () => {
  const teaching = [
    'The battery life is long and wonderful.',
    'The wait was too long.',
    'The wait was long and boring.',
  ];
  const texts = [...teaching, ...teaching, ...teaching, 'It has a long battery life.', 'There is a long wait.'];
  const { aspects } = summarize(texts, { model: 'classic' }).report();
  const sides = aspects.map(({ aspect, neutral, opinions }) => [
    aspect,
    neutral,
    opinions.find(({ word }) => word === 'long').label,
  ]);
  expect(sides).toEqual([
    ['wait', 0, 'negative'],
    ['battery life', 0, 'positive'],
  ]);
});

it('gives each topic its own aspects, and can report twice', () => {
  const topics = parseTopicsFile('topics: [acme, globex, initech]', 'topics.yaml');
  const summarizer = summarize(
    ['Acme has a great camera. Globex has an awful screen.', 'The Acme leather case is great', 'lovely case'],
    { topics },
  );
  const report = summarizer.report();
  expect(report.topics.map(counts)).toEqual([
    [
      ['camera', 1, 0],
      ['leather case', 1, 0],
    ],
    [['screen', 0, 1]],
    [],
  ]);
  expect(summarizer.report()).toEqual(report);
});

it('stays within its capacity, and keeps exact counts of what is common', () => {
  const collector = new AspectCollector({ scorer: loadScorer('classic'), capacity: 2000 });
  for (let n = 0; n < 2000; n++) {
    collector.add({
      text: `The lid is great and the zq${n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}er is bad`,
      lang: 'en',
    });
    expect(collector.whole.size).toBeLessThanOrEqual(2000);
  }
  expect(collector.whole.mentions).toBeGreaterThan(3000);
  expect(collector.whole.candidates.get('lid').mentions).toBe(2000);
});

it("computes Dunning's ratio", () => {
  // G = 2 * sum(O * ln(O / E)) over the table [[20, 80], [10, 190]].
  const g = 2 * (20 * Math.log(2) + 80 * Math.log(80 / 90) + 10 * Math.log(0.5) + 190 * Math.log(190 / 180));
  expect(likelihoodRatio(20, 100, 10, 200)).toBeCloseTo(g);
  expect(likelihoodRatio(10, 200, 20, 100)).toBe(0);
});

describe.skipIf(!hasCorpora())('real collections', () => {
  it("finds the airline tweets' complaint reasons, and no names", () => {
    const { aspects } = summarize(airlineTweets().map((text) => ({ text }))).report();
    expect(aspects.slice(0, 5).map(({ aspect }) => aspect)).not.toContain('flight');
    const blamed = aspects.toSorted((a, b) => b.negative - a.negative).map(({ aspect }) => aspect);
    expect(blamed.slice(0, 10)).toEqual(expect.arrayContaining(['delay', 'cancellation', 'customer service', 'bag']));
    expect(
      blamed
        .slice(0, 100)
        .filter((name) => /united|jetblue|southwest|american|airways|virgin|today|hour|you/.test(name)),
    ).toEqual([]);
  });

  it("ranks annotated features first for Hu and Liu's products", () => {
    const tops = readHuLiu().map(({ sentences }) => {
      const found = summarize(sentences)
        .report()
        .aspects.map((summary) => ({ name: summary.aspect, mentions: mentionsOf(summary) }));
      return evaluateDiscovery(found, sentences).topAnnotated;
    });
    expect(tops.reduce((a, b) => a + b) / tops.length).toBeGreaterThanOrEqual(8);
  });
});
