// Times every command of dist/cli.js as a whole process: npm run bench:commands -- --corpora DIR
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { program } from 'commander';
import { LocalKafka } from '../../scripts/local-kafka.js';
import { messageOf } from '../../src/errors.js';
import { bundle, ROOT } from '../pipeline/install.js';
import { markdownTable, whole } from '../pipeline/markdown.js';
import { MACHINE, namesAmong, positive, rewriteSection, saveResults, say, scratchFolder } from '../pipeline/setup.js';
import { median } from '../pipeline/statistics.js';
import { CASES, check, replay, timeCases } from './cases.js';
import { againstScript, onePost } from './comparisons.js';
import { ingest } from './ingest.js';
import { Inputs } from './inputs.js';
import { http, restore } from './server.js';
import { stored } from './stored.js';
import { type Bench, outputPath, repeat, type Table, timeProcess } from './timing.js';

const LARGE_TO_SMALL = 50;

async function library(bench: Bench): Promise<Table> {
  const script = [...(await bundle('commands/library')), join(ROOT, 'dist/index.js')];
  const columns: Record<string, number>[][] = [];
  for (const size of bench.sizes) {
    const run = async (): Promise<Record<string, number>> => {
      await timeProcess(bench, [...script, await bench.inputs.file('posts.jsonl', size), bench.inputs.topics.few]);
      return JSON.parse(readFileSync(outputPath(bench), 'utf8'));
    };
    columns.push(await repeat(bench, run));
  }
  const rows = Object.keys(columns[0][0]).map((call) => [
    call,
    ...columns.map((runs) => median(runs.map((timesMs) => timesMs[call])).toFixed(1)),
  ]);
  return { title: 'Library', heading: ['Call', ...bench.sizes.map((size) => `ms, ${whole(size)} posts`)], rows };
}

const PARTS: Record<string, (bench: Bench) => Promise<Table>> = {
  script: againstScript,
  start: onePost,
  ...Object.fromEntries(
    Object.entries(CASES).map(([name, cases]) => [name, (bench: Bench) => timeCases(bench, cases)]),
  ),
  check,
  stored,
  library,
  http,
  replay,
  ingest,
  restore,
};
const NAMES = Object.keys(PARTS);
/** The other parts are for finding what is slow, and most of their cases run once. */
const IN_DOCS = ['script', 'start'];

const options = program
  .name('npm run bench:commands --')
  .description('Times the commands of dist/cli.js. Needs Linux, GNU time, Chromium, Java and Maven.')
  .requiredOption('--corpora <DIR>', 'holds sentiment140/ and nltk-twitter-samples/')
  .option('--only <LIST>', `some of ${NAMES.join(', ')}`, namesAmong(NAMES))
  .option('--posts <N>', `the large input; the small one is 1/${LARGE_TO_SMALL} of it`, positive, 100_000)
  .option('--rounds <N>', 'runs of each case; slow cases get fewer', positive, 3)
  .option('--brokers <LIST>', 'use this cluster instead of starting one')
  .option('--docs', `write the tables of ${IN_DOCS.join(' and ')} into docs/performance.md`)
  .parse()
  .opts();

let kafka: LocalKafka | undefined;
const bench: Bench = {
  inputs: new Inputs(options.corpora, scratchFolder()),
  sizes: [Math.ceil(options.posts / LARGE_TO_SMALL), options.posts],
  rounds: options.rounds,
  async brokers() {
    if (options.brokers) return options.brokers;
    kafka ??= await LocalKafka.start();
    return kafka.brokers;
  },
};

const tables: Table[] = [];
const documented: Table[] = [];
for (const name of options.only ?? NAMES) {
  try {
    const table = await PARTS[name](bench);
    const same = tables.find(({ title }) => title === table.title);
    if (same) same.rows.push(...table.rows);
    else tables.push(table);
    if (IN_DOCS.includes(name)) documented.push(table);
    say(`${name}: done`);
  } catch (error) {
    say(`${name} FAILED: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
await kafka?.stop();

function report(shown: Table[]): string {
  const sections = shown.map(({ title, heading, rows }) => `### ${title}\n\n${markdownTable(heading, rows)}`);
  return [`Measured on ${MACHINE}.\n`, ...sections, 'Medians, ± half the range.\n'].join('\n');
}

process.stdout.write(report(tables));
if (options.docs && documented.length > 0) rewriteSection('commands', report(documented));
say(`saved ${saveResults('commands', tables)}`);
