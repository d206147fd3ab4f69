import { CLI } from '../pipeline/contestants.js';
import { bundle } from '../pipeline/install.js';
import { whole } from '../pipeline/markdown.js';
import {
  assertLines,
  type Bench,
  medianMs,
  type Table,
  TIMING_HEADING,
  type Timing,
  timeProcess,
  timingCells,
} from './timing.js';

/** Scoring is quick enough to afford a file this many times the large input. */
const SCORED_TO_LARGE = 2.4;
const START_ROUNDS_FOR_EACH = 7;

/** Takes the commands in turn, so that a change in the machine's load falls on both. */
async function alternate(
  bench: Bench,
  rounds: number,
  runs: { command: string[]; lines: number }[],
): Promise<Timing[][]> {
  const timings = runs.map((): Timing[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, { command, lines }] of runs.entries()) {
      timings[index].push(await timeProcess(bench, command));
      assertLines(bench, lines);
    }
  }
  return timings;
}

const wallRatio = (a: Timing[], b: Timing[]): number => medianMs(a, 'wallMs') / medianMs(b, 'wallMs');

export async function againstScript(bench: Bench): Promise<Table> {
  const script = await bundle('peers/score-file');
  const rows: string[][] = [];
  const lines = Math.round(bench.sizes[1] * SCORED_TO_LARGE);
  for (const name of ['posts.jsonl', 'posts.csv'] as const) {
    const file = await bench.inputs.file(name, lines);
    const runs = [script, [...CLI, 'score']].map((command) => ({ command: [...command, file], lines }));
    const [theirs, ours] = await alternate(bench, bench.rounds, runs);
    const ratio = wallRatio(theirs, ours);
    rows.push(
      [`script on sentiment, ${name}`, whole(lines), ...timingCells(theirs), ''],
      [`moodwire score ${name}`, whole(lines), ...timingCells(ours), ratio.toFixed(2)],
    );
  }
  const heading = ['Command', 'Posts', ...TIMING_HEADING, 'Times as fast'];
  return { title: 'Scoring large files', heading, rows };
}

export async function onePost(bench: Bench): Promise<Table> {
  const [node, ours] = await alternate(bench, bench.rounds * START_ROUNDS_FOR_EACH, [
    { command: [process.execPath, '-e', '0'], lines: 0 },
    { command: [...CLI, 'score', await bench.inputs.file('posts.jsonl', 1)], lines: 1 },
  ]);
  const ratio = wallRatio(ours, node);
  return {
    title: 'Scoring one post',
    heading: ['Command', ...TIMING_HEADING, 'Times as long'],
    rows: [
      ['node -e 0', ...timingCells(node), ''],
      ['moodwire score', ...timingCells(ours), ratio.toFixed(2)],
    ],
  };
}
