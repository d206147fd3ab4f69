// `tsx benchmarks/scoring/corrected-net.ts FILE...`: the corrected net on files with topics, with gold labels as the reviews.

import { readFiles } from '../../src/formats/read-files.js';
import { correctedNet, type RandomReview } from '../../src/insights/corrected-net.js';
import { loadScorer } from '../../src/scoring/load-scorer.js';
import { seededRandom, shuffled } from '../../src/training/aspects/random.js';
import { examplesOf } from '../../src/training/example.js';
import { predict } from '../../src/training/predict.js';

const DRAWS = 200;
const SIGNS: Record<string, number> = { positive: 1, neutral: 0, negative: -1 };

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const points = (values: number[]): string => (100 * mean(values)).toFixed(1);

const examples = await examplesOf(readFiles(process.argv.slice(2), { needsLabels: true }));
const verdicts = predict(examples, loadScorer('learned'));
const byTopic = new Map<string | undefined, RandomReview[]>();
for (const [index, { topic, label }] of examples.entries()) {
  if (verdicts[index].label === 'unscored') continue;
  byTopic.set(topic, [...(byTopic.get(topic) ?? []), { sign: SIGNS[label], modelSign: SIGNS[verdicts[index].label] }]);
}

const random = seededRandom();
console.log(
  '| Reviews a topic | Topics with more posts | Error, model | Error, corrected | Interval holds the truth |',
);
console.log('| ---: | ---: | ---: | ---: | ---: |');
for (const count of [10, 25, 50]) {
  const topics = [...byTopic.values()].filter((posts) => posts.length > count);
  const trials = topics.flatMap((posts) => {
    const [truth, modelNet] = [mean(posts.map(({ sign }) => sign)), mean(posts.map(({ modelSign }) => modelSign))];
    return Array.from({ length: DRAWS }, () => {
      const { value, low, high } = correctedNet(shuffled(posts, random).slice(0, count), modelNet, posts.length);
      return [Math.abs(modelNet - truth), Math.abs(value - truth), Number(low <= truth && truth <= high)];
    });
  });
  const [model, corrected, held] = [0, 1, 2].map((column) => points(trials.map((trial) => trial[column])));
  console.log(`| ${count} | ${topics.length} | ${model} | ${corrected} | ${held}% |`);
}
