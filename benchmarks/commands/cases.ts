import { join } from 'node:path';
import { Arena } from '../pipeline/arena.js';
import { CLI } from '../pipeline/contestants.js';
import { whole } from '../pipeline/markdown.js';
import { type FileName, Inputs } from './inputs.js';
import {
  assertLines,
  type Bench,
  medianMs,
  repeat,
  type Table,
  TIMING_HEADING,
  type Timing,
  timeProcess,
  timingCells,
} from './timing.js';

/** A command as it is typed, with its input and the topics file, if any. After `-`, the input comes through a pipe. */
type Case = [words: string, file: FileName, topics?: 'few' | 'many'];

const TOPIC_COUNTS = { few: '20 topics', many: '10,000 topics' };
export const HEADING = ['Command', 'Posts', ...TIMING_HEADING, 'CPU µs for each further post'];

export const CASES = {
  formats: [
    ['score', 'posts.jsonl'],
    ['score', 'posts.jsonl.gz'],
    ['score', 'posts.json'],
    ['score', 'posts.csv'],
    ['score', 'posts.tsv'],
    ['score', 'posts.txt'],
    ['score', 'posts.xlsx'],
    ['score', 'posts.parquet'],
    ['score', 'pandas.json'],
    ['score', 'export.csv'],
    ['score', 'export.xlsx'],
    ['score', 'twitter.jsonl'],
    ['score', 'x-pages.jsonl'],
    ['score', 'tweets.js'],
    ['score', 'jetstream.jsonl'],
    ['score --format tweeteval', 'tweeteval_text.txt'],
    ['score --format dong', 'dong.raw'],
  ],
  outputs: [
    ['score --csv', 'posts.jsonl'],
    ['score --explain', 'posts.jsonl'],
  ],
  topics: [
    ['score', 'posts.jsonl', 'few'],
    ['score', 'posts.jsonl', 'many'],
  ],
  report: [
    ['report --json', 'posts.jsonl', 'few'],
    ['report --html', 'posts.jsonl', 'few'],
  ],
  aspects: [['aspects --json', 'posts.jsonl']],
  backtest: [['backtest', 'posts.jsonl', 'few']],
  eval: [['eval --json', 'labelled.jsonl']],
  train: [['train --out MODEL', 'labelled.jsonl']],
  adapt: [['train --from learned --out MODEL', 'labelled.jsonl']],
  run: [
    ['run --exit-at-end --port 0', 'posts.jsonl', 'few'],
    ['run --exit-at-end --port 0 -', 'posts.jsonl', 'few'],
  ],
} satisfies Record<string, Case[]>;

export async function atBothSizes(
  bench: Bench,
  title: string,
  file: FileName,
  run: (size: number) => Promise<Timing>,
): Promise<string[][]> {
  const [few, many] = bench.sizes.map((size) => Inputs.countIn(file, size));
  const small = await repeat(bench, () => run(bench.sizes[0]));
  const large = await repeat(bench, () => run(bench.sizes[1]));
  const microseconds = (1000 * (medianMs(large, 'cpuMs') - medianMs(small, 'cpuMs'))) / (many - few);
  return [
    [title, whole(few), ...timingCells(small), ''],
    ['', whole(many), ...timingCells(large), microseconds.toFixed(1)],
  ];
}

export async function timeCases(bench: Bench, cases: Case[]): Promise<Table> {
  const { inputs } = bench;
  const rows: string[][] = [];
  for (const [typed, file, topics] of cases) {
    const words = typed.split(' ').map((word) => (word === 'MODEL' ? join(inputs.folder, 'model.bin') : word));
    if (topics) words.push('--topics', inputs.topics[topics]);
    for (const size of bench.sizes) await inputs.file(file, size);
    const run = async (size: number): Promise<Timing> => {
      const path = await inputs.file(file, size);
      const piped = ['sh', '-c', 'cat "$0" | "$@"', path, ...CLI, ...words];
      const timing = await timeProcess(bench, words.includes('-') ? piped : [...CLI, ...words, path]);
      if (words[0] === 'score') assertLines(bench, Inputs.countIn(file, size) + Number(words.includes('--csv')));
      return timing;
    };
    rows.push(...(await atBothSizes(bench, `${typed} ${file}${topics ? `, ${TOPIC_COUNTS[topics]}` : ''}`, file, run)));
  }
  return { title: 'Commands', heading: HEADING, rows };
}

export async function replay(bench: Bench): Promise<Table> {
  const arena = await Arena.open(await bench.brokers());
  const command = [...CLI, 'replay', '--brokers', arena.brokers, '--prefix', arena.prefix];
  try {
    const run = async (size: number): Promise<Timing> =>
      timeProcess(bench, [...command, await bench.inputs.file('posts.jsonl', size)]);
    return {
      title: 'Commands',
      heading: HEADING,
      rows: await atBothSizes(bench, 'replay posts.jsonl', 'posts.jsonl', run),
    };
  } finally {
    await arena.close();
  }
}

export async function check(bench: Bench): Promise<Table> {
  const rows: string[][] = [];
  for (const topics of ['few', 'many'] as const) {
    const timings = await repeat(bench, () =>
      timeProcess(bench, [...CLI, 'check', '--topics', bench.inputs.topics[topics]]),
    );
    rows.push([`check, ${TOPIC_COUNTS[topics]}`, '', ...timingCells(timings), '']);
  }
  return { title: 'Commands', heading: HEADING, rows };
}
