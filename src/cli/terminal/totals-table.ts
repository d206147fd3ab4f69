import { isMostlyUnscored, NO_NET } from '../../panes/counts.js';
import type { KnownFigures, Totals } from '../../server/api/answers.js';
import { table } from './terminal.js';

const signed = (value: number | null, scale: number, digits: number): string =>
  value === null ? '-' : `${value > 0 ? '+' : ''}${(value * scale).toFixed(digits)}`;

type Row = KnownFigures & { topic: string } & Partial<Pick<Totals, 'coverage' | 'results'>>;

const caveatsOf = ({ coverage, results = 'current' }: Row): string[] => [
  ...(coverage === 'partial' ? ['(partial)'] : []),
  ...(results === 'current' ? [] : ['(some results are of another model or definition)']),
];

export function totalsTable(title: string, topics: readonly Row[]): string {
  const text = table([
    [title, 'positive', 'neutral', 'negative', 'unscored', 'net', 'mean', ''],
    ...topics.map(({ topic, positive, neutral, negative, unscored, net, mean }, at) => [
      topic,
      ...[positive, neutral, negative, unscored].map((count) => count?.toLocaleString('en') ?? '-'),
      net === null ? '-' : `${signed(net, 100, 1)}%`,
      signed(mean, 1, 3),
      caveatsOf(topics[at]).join(' '),
    ]),
  ]);
  return topics.some(isMostlyUnscored) ? `${text}${NO_NET}\n` : text;
}
