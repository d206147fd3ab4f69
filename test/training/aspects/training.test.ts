import { describe, expect, it } from 'vitest';
import { readSemeval } from '../../../models/aspects/recipe/corpora.js';
import { loadTargetModel, TargetTagger } from '../../../src/aspects/targets/target-tagger.js';
import { WordNet } from '../../../src/formats/wordnet.js';
import { evaluateDiscovery, evaluateTargets } from '../../../src/training/aspects/evaluate.js';
import { chainGradient } from '../../../src/training/aspects/forward-backward.js';
import { LexiconGrower, seedAdjectives } from '../../../src/training/aspects/grow-lexicon.js';
import { leacockChodorow } from '../../../src/training/aspects/leacock-chodorow.js';
import { trainTargets } from '../../../src/training/aspects/train-targets.js';
import { hasCorpora } from '../../support/requirements.js';

it("matches the gradient found by listing a chain's every path", () => {
  const [scores, transitions, gold] = [
    [0.3, -1, 2, 0.5, -0.2, 0.1],
    [0.4, -0.6, 1, 0.2, -0.3, 0.7],
    [1, 0, 1],
  ];
  const paths = Array.from({ length: 8 }, (_, bits) => [bits & 1, (bits >> 1) & 1, bits >> 2]);
  const uses = (path) => path.flatMap((label, i) => [2 * i + label, 6 + 2 * (path[i - 1] ?? 2) + label]);
  const odds = paths.map((path) => Math.exp(uses(path).reduce((sum, at) => sum + [...scores, ...transitions][at], 0)));
  const expected = new Array(12).fill(0);
  for (const [i, path] of paths.entries())
    for (const at of uses(path)) expected[at] += odds[i] / odds.reduce((a, b) => a + b);
  for (const at of uses(gold)) expected[at]--;

  const ofScores = Float64Array.from(scores);
  const ofTransitions = chainGradient(ofScores, Uint8Array.from(gold), Float64Array.from(transitions), 2);
  expect([...ofScores, ...ofTransitions]).toEqual(expected.map((value) => expect.closeTo(value, 9)));
});

it('relates nouns through WordNet', () => {
  const wordNet = new WordNet();
  expect(['batteries', 'knives', 'glass', 'xyzzy'].map((word) => wordNet.lemma(word, 'noun'))).toEqual([
    'battery',
    'knife',
    'glass',
    undefined,
  ]);
  expect(leacockChodorow(wordNet, 'sofa', 'couch')).toBeCloseTo(Math.log(40));
  expect(leacockChodorow(wordNet, 'suitcase', 'luggage')).toBeCloseTo(Math.log(20));
  expect(leacockChodorow(wordNet, 'sofa', 'xyzzy')).toBe(0);
});

it('proposes words through WordNet and through their neighbours', () => {
  const grower = new LexiconGrower(seedAdjectives());
  const texts = [
    'The dough is great and pillowy.',
    'The dough is nice but gummy.',
    'The dough is round.',
    'The host was unrefined.',
  ];
  for (let copy = 0; copy < 5; copy++) for (const text of texts) grower.add(text);
  const signs = grower
    .proposals()
    .map(({ word, byWordNet, byNeighbours }) => [word, Math.sign(byWordNet + byNeighbours)]);
  expect(Object.fromEntries(signs)).toEqual({ pillowy: 1, gummy: -1, unrefined: -1 });
});

it('matches discovered names by their stems', () => {
  const sentences = [{ text: '', targets: ['lids', 'lid', 'lid', 'spout'].map((term) => ({ term })) }];
  const found = [
    { name: 'lid', mentions: 8 },
    { name: 'lid hinge', mentions: 1 },
    { name: 'tea', mentions: 1 },
  ];
  expect(evaluateDiscovery(found, sentences)).toEqual({
    precision: 1 / 3,
    recall: 0.5,
    f1: 0.4,
    topAnnotated: 1,
    mentionPrecision: 0.8,
    mentionRecall: 0.75,
  });
});

describe.skipIf(!hasCorpora())('SemEval', () => {
  it.each([
    ['laptops14', 0.72],
    ['restaurants14', 0.8],
  ])('the shipped model finds the targets of %s', (name, least) => {
    expect(evaluateTargets(readSemeval(name, 'test'), new TargetTagger(loadTargetModel())).f1).toBeGreaterThan(least);
  });

  it('a model trained on restaurants15 finds its targets', () => {
    const tagger = new TargetTagger(trainTargets(readSemeval('restaurants15', 'train')));
    expect(evaluateTargets(readSemeval('restaurants15', 'test'), tagger).f1).toBeGreaterThan(0.66);
  });
});
