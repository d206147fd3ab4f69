// moodwire against the pipelines that a user would build instead: npm run bench -- --corpora DIR
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Option, program } from 'commander';
import { LocalKafka } from '../../scripts/local-kafka.js';
import { chart } from './chart.js';
import { hold } from './contest.js';
import { CONTESTANTS, type Contestant, type Launch, type Run } from './contestants.js';
import { ROOT } from './install.js';
import { plainPosts, SHAPES, type Shape, twitterPosts } from './posts.js';
import type { Result } from './results.js';
import { MACHINE, namesAmong, positive, rewriteSection, saveResults, say, scratchFolder } from './setup.js';
import { tables } from './tables.js';
import { vocabularyOf, writeTopics } from './topics.js';

/** Enough that the fastest contestant is still busy when its time is up. */
const BACKLOGS: Record<Shape, number> = { plain: 8_000_000, twitter: 2_400_000 };
const NAMES = CONTESTANTS.map(({ name }) => name);

const options = program
  .name('npm run bench --')
  .description('Measures dist/cli.js and its peers on Apache Kafka. Needs Linux, a JDK, Maven and Python.')
  .requiredOption('--corpora <DIR>', 'holds sentiment140/ and nltk-twitter-samples/')
  .option('--only <LIST>', `some of ${NAMES.join(', ')}`, namesAmong(NAMES))
  .option('--roberta <DIR>', 'RoBERTa-base as an int8 ONNX classifier, for quix-roberta')
  .addOption(new Option('--shape <NAME>', 'one shape of post').choices(SHAPES))
  .option('--posts <N>', `the backlog (default: ${BACKLOGS.plain} plain, ${BACKLOGS.twitter} twitter)`, positive)
  .option('--rounds <N>', 'runs of each contestant', positive, 1)
  .option('--seconds <N>', 'how long each run is measured after its warm-up', positive, 10)
  .option('--brokers <LIST>', 'use this cluster instead of starting one')
  .option('--no-latency', 'skip the latency runs')
  .option('--chart', 'write docs/images/throughput.svg')
  .option('--docs', 'write the chart, and the tables into docs/performance.md')
  .parse()
  .opts();

const isWanted = ({ name, usualRuns }: Contestant, run: Run): boolean =>
  options.only ? options.only.includes(name) : usualRuns.includes(run);

const launches = new Map<Contestant, Launch>();
for (const contestant of CONTESTANTS.filter((each) => isWanted(each, 'plain'))) {
  const lack = contestant.lacks?.(options);
  if (lack) say(`skipping ${contestant.name}, which needs ${lack}`);
  else launches.set(contestant, await contestant.install(options));
}

const folder = scratchFolder();
const plain = plainPosts(options.corpora);
const vocabulary = vocabularyOf(plain.texts);
const properties = { 'log.segment.delete.delay.ms': 1000 };
const kafka = options.brokers ? undefined : await LocalKafka.start({ isTuned: true, properties });
const results: Result[] = [];
try {
  for (const shape of options.shape ? [options.shape as Shape] : SHAPES) {
    const posts = shape === 'plain' ? plain : twitterPosts(options.corpora);
    const contest = {
      brokers: kafka?.brokers ?? options.brokers,
      folder,
      shape,
      posts,
      topics: writeTopics(folder, posts.texts, vocabulary),
      count: options.posts ?? BACKLOGS[shape],
      rounds: options.rounds,
      seconds: options.seconds,
      isTimed: (each: Contestant) =>
        options.latency && each.kind !== 'bare' && isWanted(each, 'latency') && (shape === 'plain' || !!options.only),
    };
    const entrants = [...launches].filter(([each]) => isWanted(each, shape));
    results.push(...(await hold(contest, entrants)));
  }
} finally {
  await kafka?.stop();
}

const report = `Measured on ${MACHINE}.\n\n${tables(results)}`;
process.stdout.write(report);
say(`saved ${saveResults('pipeline', results)}`);
if (options.chart || options.docs) writeFileSync(join(ROOT, 'docs/images/throughput.svg'), chart(results));
if (options.docs) rewriteSection('pipeline', report);
process.exitCode = results.some(({ failure }) => failure) ? 1 : 0;
