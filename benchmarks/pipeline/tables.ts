import { markdownTable, whole, withSpread } from './markdown.js';
import { SHAPES, type Shape } from './posts.js';
import { type Measure, medianOf, type Result, SHAPE_TITLES, valuesOf } from './results.js';

/** One contestant's measure over another's. */
interface Comparison {
  what: string;
  ours: string;
  theirs: string;
  shape?: Shape;
  measure?: Measure;
}

const COMPARISONS: Comparison[] = [
  { what: 'Small posts, against Kafka Streams', ours: 'moodwire', theirs: 'kafka-streams' },
  {
    what: 'Twitter objects, against the same',
    ours: 'moodwire',
    theirs: 'kafka-streams',
    shape: 'twitter',
  },
  { what: 'Small posts, against kafkajs', ours: 'moodwire', theirs: 'kafkajs' },
  { what: 'Default settings, against kafkajs', ours: 'moodwire-default', theirs: 'kafkajs' },
  { what: '`deep`, against Quix Streams with RoBERTa', ours: 'moodwire-deep', theirs: 'quix-roberta' },
  { what: '10,000 topics, against 20', ours: 'moodwire-10000', theirs: 'moodwire' },
  {
    what: 'Peak memory, against Kafka Streams',
    ours: 'moodwire',
    theirs: 'kafka-streams',
    measure: 'peakMegabytes',
  },
];

const milliseconds = (value: number | undefined): string =>
  value === undefined ? '' : Number.isFinite(value) ? whole(value) : 'falls behind';

const mark = (results: Result[]): string =>
  results.some((result) => result.rounds.some((round) => round.isCutShort)) ? ' †' : '';

function resultRow(result: Result): string[] {
  if (result.failure) return [result.title, 'failed', '', '', '', '', ''];
  const figures = (['postsPerCpuSecond', 'postsPerSecond', 'peakMegabytes'] as const).map((measure) =>
    withSpread(valuesOf(result, measure)),
  );
  return [
    result.title + mark([result]),
    ...figures,
    milliseconds(result.latency?.p50Ms),
    milliseconds(result.latency?.p99Ms),
    result.kind === 'bare' ? '' : `${(100 * (result.matchShare ?? 0)).toFixed(1)}%`,
  ];
}

function ratioRows(results: Result[]): string[][] {
  const find = (name: string, shape: Shape): Result | undefined =>
    results.find((result) => result.name === name && result.shape === shape && !result.failure);
  return COMPARISONS.flatMap(({ what, shape = 'plain', ours, theirs, measure = 'postsPerCpuSecond' }) => {
    const [result, other] = [find(ours, shape), find(theirs, shape)];
    if (!result || !other) return [];
    return [[what + mark([result, other]), (medianOf(result, measure) / medianOf(other, measure)).toFixed(2)]];
  });
}

export function tables(all: Result[]): string {
  const heading = ['Pipeline', 'Posts per CPU-second', 'Posts a second', 'Peak MB', 'p50 ms', 'p99 ms', 'Matched'];
  const ratios = ratioRows(all);
  const sections = SHAPES.flatMap((shape) => {
    const results = all.filter((result) => result.shape === shape);
    return results.length > 0 ? [`### ${SHAPE_TITLES[shape]}\n`, markdownTable(heading, results.map(resultRow))] : [];
  });
  return [
    ...(ratios.length > 0 ? [markdownTable(['moodwire', 'Ratio'], ratios)] : []),
    ...sections,
    all.some(({ rounds }) => rounds.length > 1) ? 'Medians, ± half the range.\n' : 'Each figure is from one run.\n',
    ...(mark(all) ? ['† The input ran out before a full warm-up and measurement: raise `--posts`.\n'] : []),
  ].join('\n');
}
