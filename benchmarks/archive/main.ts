// Fills an archive, has `moodwire run` go on with it while posts arrive, and times the API and a new topic.
//   tsx benchmarks/archive/main.ts --corpora DIR [--posts 10000000] [--rounds 9] [--data DIR]
// With --data, the archive is kept there, and one that is there already is used again.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { filesOf, type Manifest, readManifest } from '../../src/archive/store/manifest.js';
import { nextToIndex } from '../../src/archive/store/segment-index.js';
import { POSTS_A_SEGMENT } from '../../src/archive/store/store.js';
import { markdownTable, whole } from '../pipeline/markdown.js';
import { labelledTweets } from '../pipeline/posts.js';
import { Watched } from '../pipeline/process.js';
import { median, sum } from '../pipeline/statistics.js';
import { startFeed } from './feed.js';
import { authorOf, fillArchive } from './fill.js';
import { timeNewTopic, wordFor } from './new-topic.js';

const POSTS_A_SECOND = 1000;
const WORDS =
  'work school sleep home twitter weekend coffee movie rain phone dog mom game music dinner beach summer car money pizza'.split(
    ' ',
  );
const REQUESTS = {
  'Overview, 30 days': 'topics?window=30d',
  "A topic's summary, 30 days": 'summary?window=30d&topic=work',
  "A topic's chart, 30 days": 'timeline?window=30d&topic=work',
  'The first page of posts': 'posts/page',
  "…of a topic's negative posts": 'posts/page?topic=work&label=negative',
  "…of a topic's posts with one driver": 'posts/page?topic=work&label=negative&driver=hate',
  "…of a topic's posts by reach": 'posts/page?topic=work&sort=-reach',
  '…of all posts by reach': 'posts/page?sort=-reach',
  '…of all posts by score': 'posts/page?sort=score',
  '…of an author': `posts/page?author=${authorOf(1000)}`,
  '…of a word in 1 post of 25': 'posts/page?q=today',
  '…of that word by reach': 'posts/page?q=today&sort=-reach',
  '…of a rare word': 'posts/page?q=luggage',
  '…of a word that no post has': 'posts/page?q=quillair',
  '…of a compound query': 'posts/page?q=(flight OR airport OR "lost bag") AND late NOT weather',
  'The total of a rare word': 'posts?limit=0&q=luggage',
  'The total of a word in 1 post of 25': 'posts?limit=0&q=today',
  'A typed query: suggestions': 'suggestions?window=30d&q=coffee',
  "A topic's alerts, played again": 'backtest?window=30d&topic=work',
  "A topic's authors, a day": 'authors?window=24h&topic=work',
  "A topic's authors, 30 days": 'authors?window=30d&topic=work',
  "A topic's spread, 30 days": 'spread?window=30d&topic=work',
  "A topic's rising terms, a day": 'trends?window=24h&topic=work',
  "A topic's themes, a day": 'themes?window=24h&topic=work',
};

/** What a topic's page asks at once when a filter changes. */
const VIEW = ['summary?', 'timeline?', 'authors?limit=8', 'breakdown?by=lang', 'posts/page?limit=10', 'posts?limit=0'];
const FILTERS = ['label=negative', 'lang=en', 'q=today', 'q=followers>1000'];

const text = (fallback?: string) => ({ type: 'string', default: fallback }) as const;
const { values } = parseArgs({
  options: { corpora: text(process.env.MOODWIRE_CORPORA), posts: text('10000000'), rounds: text('9'), data: text() },
});
if (!values.corpora) throw new Error('give --corpora');
const scratch = mkdtempSync(join(tmpdir(), 'moodwire-bench-'));
process.once('exit', () => rmSync(scratch, { recursive: true }));
const [folder, topics] = [values.data ?? join(scratch, 'archive'), join(scratch, 'topics.yaml')];
writeFileSync(topics, `topics:\n${WORDS.map((word) => `  - name: ${word}\n`).join('')}`);
const texts = labelledTweets(values.corpora).map((tweet) => tweet.text);
const word = wordFor(texts, WORDS);
if (!existsSync(folder)) await fillArchive(folder, Number(values.posts), texts, topics);

const feed = await startFeed(texts, POSTS_A_SECOND);
const flags = ['--source', 'bluesky', '--bluesky-url', feed.url, '--topics', topics, '--data', folder, '--port', '0'];
const run = new Watched([process.execPath, 'dist/cli.js', 'run', ...flags]);
let url: string | undefined;
for (; !url; await sleep(50)) {
  run.assertRunning();
  url = /"url":"([^"]+)"/.exec(run.output)?.[1];
}

async function timed(path: string): Promise<[ms: number, body: string]> {
  const startMs = performance.now();
  const response = await fetch(`${url}/${path}`);
  const body = await response.text();
  if (!response.ok) throw new Error(`${path}: ${body}\n${run.output}`);
  return [performance.now() - startMs, body];
}

const posts = JSON.parse((await timed('api/posts?limit=0'))[1]).total;
let manifest: Manifest;
do {
  await sleep(5000);
  manifest = (await readManifest(folder)) as Manifest;
} while (JSON.parse((await timed('api/status'))[1]).backfill || nextToIndex(manifest.segments, POSTS_A_SEGMENT));
const bytesAPost = sum(filesOf(manifest).map(({ bytes }) => bytes)) / sum(manifest.segments.map(({ count }) => count));

async function timedView(filter: string): Promise<number> {
  const answers = await Promise.all(VIEW.map((path) => timed(`api/${path}&window=30d&topic=work&${filter}`)));
  return Math.max(...answers.map(([ms]) => ms));
}

const probesMs: number[] = [];
const probing = setInterval(async () => probesMs.push((await timed('healthz'))[0]), 50);
const timesMs = Object.keys(REQUESTS).map((): number[] => []);
let mostLag = 0;
for (let round = 0; round < Number(values.rounds); round++) {
  // After a commit no answer comes from the cache.
  await sleep(1500);
  for (const [at, path] of Object.values(REQUESTS).entries()) {
    timesMs[at].push((await timed(`api/${path}`))[0]);
    mostLag = Math.max(mostLag, JSON.parse((await timed('api/status'))[1]).lag);
  }
}
// Last, as the topic's posts are copied out for it, which would speed the requests above.
const firstViewMs = await timedView('label=positive');
const viewsMs = FILTERS.map((): number[] => []);
for (let round = 0; round < Number(values.rounds); round++) {
  await sleep(1500);
  for (const [at, filter] of FILTERS.entries()) viewsMs[at].push(await timedView(filter));
}
clearInterval(probing);
const rows = Object.keys(REQUESTS).map((name, at) => [
  name,
  whole(median(timesMs[at])),
  whole(Math.max(...timesMs[at])),
]);
rows.push(["A topic's first filtered view, 30 days", whole(firstViewMs), whole(firstViewMs)]);
for (const [at, filter] of FILTERS.entries())
  rows.push([`Its view with \`${filter}\`, 30 days`, whole(median(viewsMs[at])), whole(Math.max(...viewsMs[at]))]);
console.log(
  markdownTable(
    ['Request', 'Median ms', 'Slowest ms'],
    [...rows, ['`/healthz` meanwhile', whole(median(probesMs)), whole(Math.max(...probesMs))]],
  ),
);
console.log(
  `${whole(posts)} posts, ${whole(bytesAPost)} bytes each. Peak memory ${whole(run.peakMegabytes())} MB. Scoring was at most ${whole(mostLag)} posts behind.`,
);
const past = await timeNewTopic(url, word);
console.log(
  `A new topic, "${word}", matched 1 post in ${whole(posts / past.posts)}. It had its last day after ${whole(past.lastDayMs)} ms and its whole past after ${whole(past.wholeMs)} ms. Scoring was at most ${whole(past.mostLag)} posts behind, and peak memory ${whole(run.peakMegabytes())} MB.`,
);
await run.stop();
feed.close();
