import { LABELS } from '../../scoring/verdict.js';
import type { Adaptation } from '../../training/adapt/adapt.js';
import type { Evaluation, Figures } from '../../training/metrics.js';
import { whole } from '../../wording.js';
import { table } from './terminal.js';

const WORST_TOPICS = 10;

export const percent = (share: number): string => (100 * share).toFixed(1);

function accuracyText({ accuracy, interval, posts }: Figures): string {
  return `${percent(accuracy)}% of ${whole(posts)} (95% interval ${interval.map(percent).join(' to ')})`;
}

export function evaluationText(evaluation: Evaluation): string {
  const { classes, twoWay, topics, netError = 0, confusion } = evaluation;
  const lines = [
    `Accuracy      ${accuracyText(evaluation)}${classes === 2 ? ', by the sign of the score' : ''}`,
    `Macro recall  ${percent(evaluation.macroRecall)}`,
    `Macro-F1      ${percent(evaluation.macroF1)}`,
  ];
  if (twoWay) lines.push(`Two-way       ${accuracyText(twoWay)}, by sign, without the neutral posts`);
  const labels = LABELS.filter((label) => classes === 3 || label !== 'neutral');
  const rows = Object.entries(confusion).map(([gold, row]) => [gold, ...labels.map((label) => row[label])]);
  const text = `${lines.join('\n')}\n\n${table([['gold \\ model', ...labels], ...rows])}`;
  if (!topics) return text;
  const worst = topics
    .toSorted((a, b) => Math.abs(b.net - b.goldNet) - Math.abs(a.net - a.goldNet))
    .slice(0, WORST_TOPICS)
    .map(({ topic, posts, goldNet, net }) => [topic, posts, percent(goldNet), percent(net)]);
  const summary = `Error of net  ${percent(netError)} points, mean over ${topics.length} topics`;
  return `${text}\n${summary}\n\n${table([['furthest off', 'posts', 'gold net', 'net'], ...worst])}`;
}

export function adaptationText({ before, after, wrong }: Adaptation): string {
  const rows = Object.entries({ before, after }).map(([name, { accuracy, macroRecall, macroF1 }]) => [
    name,
    ...[accuracy, macroRecall, macroF1].map(percent),
  ]);
  const heading = [`${whole(before.posts)} held-out posts`, 'accuracy', 'macro recall', 'macro-F1'];
  const warning = after.accuracy < before.accuracy ? 'Adapting did not help; more labelled posts may.\n' : '';
  const saved = `The saved model has also learned the held-out posts. Of the whole file it gets ${wrong.after} wrong, from ${wrong.before}.`;
  return `${table([heading, ...rows])}${warning}${saved}\n`;
}
