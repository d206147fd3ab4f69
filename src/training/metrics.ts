import type { GoldLabel } from '../formats/read-files.js';
import { mean, wilsonInterval } from '../insights/corrected-net.js';
import { LABELS, type Label, type Verdict } from '../scoring/verdict.js';
import { type Example, GOLD_LABELS } from './example.js';

/** Shares are from 0 to 1. */
export interface Figures {
  posts: number;
  accuracy: number;
  /** Wilson's 95% interval of the accuracy. */
  interval: [number, number];
  macroRecall: number;
  macroF1: number;
  /** By gold label, then by the model's. */
  confusion: Partial<Record<GoldLabel, Record<Label, number>>>;
}

export interface TopicError {
  topic: string;
  posts: number;
  goldNet: number;
  net: number;
}

/** The figures are two-way, by the sign of the score, when no gold label is neutral. */
export interface Evaluation extends Figures {
  classes: 2 | 3;
  /** By the sign of the score, on the positive and negative posts alone. */
  twoWay?: Figures;
  /** The mean absolute error of `net` over the topics; 0.1 is 10 points. */
  netError?: number;
  topics?: TopicError[];
}

const NET_OF: Record<Label, number> = { positive: 1, neutral: 0, negative: -1, unscored: 0 };

function figuresOf(pairs: [gold: GoldLabel, given: Label][]): Figures {
  const golds = GOLD_LABELS.filter((label) => pairs.some(([gold]) => gold === label));
  const rows = golds.map(() => Object.fromEntries(LABELS.map((label) => [label, 0])) as Record<Label, number>);
  for (const [gold, given] of pairs) rows[golds.indexOf(gold)][given]++;
  const classes = golds.map((label, place) => ({
    right: rows[place][label],
    gold: LABELS.reduce((sum, given) => sum + rows[place][given], 0),
    given: rows.reduce((sum, row) => sum + row[label], 0),
  }));
  const accuracy = classes.reduce((sum, { right }) => sum + right, 0) / pairs.length;
  return {
    posts: pairs.length,
    accuracy,
    interval: wilsonInterval(accuracy, pairs.length),
    macroRecall: mean(classes.map(({ right, gold }) => right / gold)),
    macroF1: mean(classes.map(({ right, gold, given }) => (2 * right) / (gold + given))),
    confusion: Object.fromEntries(golds.map((label, place) => [label, rows[place]])),
  };
}

/** As in the paper, a score above 0 is positive and any other negative. */
function bySign({ score }: Verdict): Label {
  return score === null ? 'unscored' : score > 0 ? 'positive' : 'negative';
}

function topicErrors(examples: readonly Example[], given: readonly Label[]): TopicError[] {
  const byTopic = new Map<string, { gold: number[]; given: number[] }>();
  examples.forEach(({ topic, label }, index) => {
    if (topic === undefined || label === undefined) return;
    const nets = byTopic.get(topic) ?? { gold: [], given: [] };
    byTopic.set(topic, nets);
    nets.gold.push(NET_OF[label]);
    if (given[index] !== 'unscored') nets.given.push(NET_OF[given[index]]);
  });
  return Array.from(byTopic, ([topic, nets]) => ({
    topic,
    posts: nets.gold.length,
    goldNet: mean(nets.gold),
    net: mean(nets.given),
  }));
}

/** Measures one verdict for each labelled example. An unscored post is wrong. */
export function evaluate(examples: readonly Example[], verdicts: readonly Verdict[]): Evaluation {
  const golds = examples.map(({ label }) => label as GoldLabel);
  const classes = golds.includes('neutral') ? 3 : 2;
  const given = verdicts.map((verdict) => (classes === 3 ? verdict.label : bySign(verdict)));
  const evaluation: Evaluation = { classes, ...figuresOf(golds.map((gold, index) => [gold, given[index]])) };
  const polar = golds.flatMap((gold, index): [GoldLabel, Label][] =>
    gold === 'neutral' ? [] : [[gold, bySign(verdicts[index])]],
  );
  if (classes === 3 && polar.length > 0) evaluation.twoWay = figuresOf(polar);
  const topics = topicErrors(examples, given);
  if (topics.length === 0) return evaluation;
  return { ...evaluation, netError: mean(topics.map(({ goldNet, net }) => Math.abs(goldNet - net))), topics };
}
