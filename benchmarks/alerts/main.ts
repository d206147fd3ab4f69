// Measures the default alert rules on streams resampled from real labelled tweets, through the real panes and rollup.
// Usage: npx tsx benchmarks/alerts/main.ts --corpora DIR [--model NAME|PATH] [--seed N] [--only quiet,uneven,days,drops,nuisances,late]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { table } from '../../src/cli/terminal/terminal.js';
import { nuisances } from './nuisances.js';
import { Pool } from './pool.js';
import { DAY_MINUTES, Stream } from './stream.js';

const { values } = parseArgs({
  options: {
    corpora: { type: 'string', default: process.env.MOODWIRE_CORPORA },
    model: { type: 'string', default: 'learned' },
    only: { type: 'string' },
    seed: { type: 'string', default: '2027' },
  },
});
if (!values.corpora) throw new Error('name the corpora folder with --corpora DIR');
const { corpora, model } = values;
let seed = Number(values.seed);

const TITLES = {
  corpora: `Model ${model}, seed ${values.seed}`,
  quiet: 'Quiet days',
  uneven: 'Quiet but uneven days',
  days: 'Planted bad days',
  drops: 'Planted 30-point drops',
  nuisances: 'Nuisances',
  late: 'Late posts',
};
const FIRST_SEEDS = { corpora: 0, quiet: 0, drops: 18, nuisances: 1398, late: 10_000, uneven: 20_000, days: 30_000 };

const pools = [
  await Pool.read(join(corpora, 'tweet-sentiment-extraction/test.csv'), model),
  await Pool.read(join(corpora, 'tweeteval-sentiment/test_text.txt.gz'), model),
  await Pool.read(join(corpora, 'us-airline/Tweets.csv.gz'), model),
];

/** Weekends have 70% of the volume, and each day is about a fifth busier or quieter, by chance. */
function unevenDay(stream: Stream, day: number): number {
  const normal = Math.sqrt(-2 * Math.log(1 - stream.random())) * Math.cos(2 * Math.PI * stream.random());
  return (day % 7 >= 5 ? 0.7 : 1) * Math.exp(0.2 * normal);
}

function quietRow(perMinute: number, days: number, { moodSwing = 0, isUneven = false } = {}): (string | number)[] {
  let alerts = 0;
  for (const pool of pools) {
    const stream = new Stream(pool, perMinute, seed++);
    for (let day = 0; day < days; day++)
      stream.play(DAY_MINUTES, { hasCycle: true, moodSwing, busier: isUneven ? unevenDay(stream, day) : 1 });
    alerts += stream.fired.length;
  }
  const topicDays = days * pools.length;
  return [
    perMinute,
    moodSwing ? `±${moodSwing * 100}` : 'steady',
    topicDays,
    alerts,
    ((30 * alerts) / topicDays).toFixed(2),
  ];
}

/** Each trial is a new deployment with two hours of history, and a drop that starts at a random second. */
function dropRow(
  perMinute: number,
  kind: 'complaints' | 'complaints, by human labels' | 'praise turns',
  trials: number,
): (string | number)[] {
  const delaysMs: number[] = [];
  let published = 0;
  for (let trial = 0; trial < trials; trial++) {
    const pool = pools[trial % pools.length];
    const isTurn = kind === 'praise turns';
    const angryShare = isTurn ? 0 : pool.angryShareFor(0.3, kind === 'complaints' ? 'published' : 'human');
    const turnedShare = isTurn ? pool.turnedShareFor(0.3) : 0;
    published += (100 * (isTurn ? 0.3 * Math.min(1, 1 / turnedShare) : pool.publishedDrop(angryShare))) / trials;
    const stream = new Stream(pool, perMinute, seed++);
    stream.play(120);
    const dropAtMs = stream.nowMs + stream.random() * 60_000;
    const isCaught = (): boolean => stream.fired.some(({ kind, atMs }) => kind === 'drop' && atMs > dropAtMs);
    for (let minute = 0; minute < 62 && !isCaught(); minute++) stream.play(1, { angryShare, turnedShare, dropAtMs });
    delaysMs.push(isCaught() ? stream.nowMs + Stream.DELAY_MS - dropAtMs : Number.POSITIVE_INFINITY);
  }
  const within = (minutes: number): string =>
    `${((100 * delaysMs.filter((delayMs) => delayMs <= minutes * 60_000).length) / trials).toFixed(1)}%`;
  const medianMs = delaysMs.sort((a, b) => a - b)[trials >> 1];
  const median = Number.isFinite(medianMs) ? (medianMs / 60_000).toFixed(1) : 'none';
  return [perMinute, kind, published.toFixed(0), trials, within(5), within(15), within(60), median];
}

/** After four days of history, a whole day is so many times as busy, in the same mood. Any rule may catch it. */
function badDayRow(complaints: number, factor: number, trials: number): (string | number)[] {
  const delaysMs: number[] = [];
  for (let trial = 0; trial < trials; trial++) {
    const pool = pools[trial % pools.length];
    const stream = new Stream(pool, (complaints * pool.all.length) / pool.calledNegative.length / DAY_MINUTES, seed++);
    stream.play(Math.floor((4 + stream.random()) * DAY_MINUTES), { hasCycle: true });
    const startMs = stream.nowMs;
    stream.play(DAY_MINUTES, { hasCycle: true, busier: factor });
    const alert = stream.fired.find(({ atMs }) => atMs > startMs);
    if (alert) delaysMs.push(alert.atMs - startMs);
  }
  const medianMs = delaysMs.sort((a, b) => a - b)[trials >> 1];
  return [complaints, factor, trials, delaysMs.length, medianMs ? (medianMs / 3_600_000).toFixed(0) : 'none'];
}

/** What a disturbance fires, after two hours of history. */
function nuisanceRow(name: string, perMinute: number, disturb: (stream: Stream) => void): (string | number)[] {
  const trials = 60;
  const kinds: string[] = [];
  for (let trial = 0; trial < trials; trial++) {
    const stream = new Stream(pools[trial % pools.length], perMinute, seed++);
    stream.play(120);
    disturb(stream);
    stream.play(5);
    kinds.push(...stream.fired.map(({ kind }) => kind));
  }
  return [name, perMinute, trials, ...['drop', 'spike'].map((kind) => kinds.filter((other) => other === kind).length)];
}

/** Each table has seeds of its own, so that it can be run alone. */
function show(name: keyof typeof TITLES, rows: () => (string | number)[][]): void {
  if (values.only && !values.only.split(',').includes(name)) return;
  seed = Number(values.seed) + FIRST_SEEDS[name];
  process.stdout.write(`${TITLES[name]}\n${table(rows())}\n`);
}

show('corpora', () => [
  ['corpus', 'tweets', 'published net', 'human net'],
  ...pools.map((pool) => [pool.name, pool.all.length, pool.net('published').toFixed(2), pool.net('human').toFixed(2)]),
]);
const QUIET_HEADER = ['posts/min', 'mood', 'topic-days', 'false alerts', 'per 30 days'];
show('quiet', () => [
  QUIET_HEADER,
  quietRow(0.2, 30),
  quietRow(2, 30),
  quietRow(10, 30),
  quietRow(10, 20, { moodSwing: 0.05 }),
  quietRow(60, 40),
  quietRow(300, 2),
]);
show('uneven', () => [QUIET_HEADER, quietRow(0.2, 120, { isUneven: true }), quietRow(2, 60, { isUneven: true })]);
show('days', () => [
  ['negative posts a day', 'times the usual', 'trials', 'caught', 'median h'],
  ...[50, 200].flatMap((complaints) => [2, 2.5, 3].map((factor) => badDayRow(complaints, factor, 30))),
]);
show('drops', () => [
  ['posts/min', 'kind', 'published drop', 'trials', 'in 5 min', 'in 15 min', 'in 60 min', 'median min'],
  dropRow(60, 'complaints', 600),
  dropRow(60, 'praise turns', 300),
  dropRow(60, 'complaints, by human labels', 150),
  dropRow(300, 'complaints', 30),
  dropRow(20, 'complaints', 150),
  dropRow(5, 'complaints', 150),
]);
show('nuisances', () => [
  ['what', 'posts/min', 'trials', 'drops', 'spikes'],
  ...nuisances(model).map((nuisance) => nuisanceRow(...nuisance)),
]);
show('late', () => [
  ['what', 'posts/min', 'trials', 'drops', 'spikes'],
  ...[10, 30].map((minutes) =>
    nuisanceRow(`600 complaints, ${minutes - 9} to ${minutes} min late`, 60, (stream) => {
      const post = (): { createdAtMs: number } => ({
        createdAtMs: stream.nowMs - (minutes - 1 - 9 * stream.random()) * 60_000,
      });
      stream.play(1, { extra: { perMinute: 600, post } });
    }),
  ),
  nuisanceRow('a day with half of the posts polled every 15 min', 10, (stream) =>
    stream.play(DAY_MINUTES, { pollMinutes: 15 }),
  ),
]);
