import { execSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { freePort } from '../../scripts/local-kafka.js';
import { Arena } from '../pipeline/arena.js';
import { CLI } from '../pipeline/contestants.js';
import { whole } from '../pipeline/markdown.js';
import { Watched } from '../pipeline/process.js';
import { median } from '../pipeline/statistics.js';
import { READS, type Request, VIEWS, WRITES } from './requests.js';
import { type Bench, repeat, type Table, timeProcess } from './timing.js';

const POLL_MS = 50;
const WITHIN_MS = 180_000;
const REQUESTS_A_ROUND = 3;
const HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const QUIET = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((name) => `--disable-${name}`);

interface Server {
  url: string;
  processor: Watched;
}

async function serve(bench: Bench, words: string[]): Promise<Server> {
  const port = String(await freePort());
  const processor = new Watched([...CLI, 'run', '--port', port, '--topics', bench.inputs.topics.few, ...words]);
  return { url: `http://127.0.0.1:${port}`, processor };
}

async function until({ url, processor }: Server, path: string, isDone = (_body: string) => true): Promise<void> {
  for (const startMs = Date.now(); Date.now() - startMs < WITHIN_MS; await sleep(POLL_MS)) {
    processor.assertRunning();
    const response = await fetch(url + path).catch(() => undefined);
    const body = (await response?.text()) ?? '';
    if (response?.ok && isDone(body)) return;
  }
  throw new Error(`gave up waiting on ${path}:\n${processor.output}`);
}

const untilCounted = (server: Server, count: number): Promise<void> =>
  until(server, '/api/topics?window=24h', (body) => JSON.parse(body).all.posts === count);

async function requestMs(bench: Bench, url: string, request: Request): Promise<number> {
  let turn = 0;
  const send = async (): Promise<number> => {
    const [path, method, body] = request(turn++);
    const startMs = performance.now();
    const response = await fetch(url + path, { method, headers: HEADERS, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
    return performance.now() - startMs;
  };
  return median(await repeat({ ...bench, rounds: REQUESTS_A_ROUND * bench.rounds }, send));
}

/** For each view, from navigation with an empty cache to the frame that has all its answers. */
async function viewsMs(bench: Bench, url: string): Promise<number[]> {
  const browser = await chromium.launch({
    executablePath: execSync('command -v chromium').toString().trim(),
    args: QUIET,
  });
  try {
    const load = async (fragment: string, shown: string): Promise<number> => {
      const page = await browser.newPage({ bypassCSP: true });
      await page.goto(`${url}/#window=24h&${fragment}`, { waitUntil: 'commit' });
      const isShown = `document.querySelector('main[aria-busy=false] ${shown}') && performance.now()`;
      const time = await page.waitForFunction(isShown, undefined, { timeout: WITHIN_MS });
      return (await time.jsonValue().finally(() => page.close())) as number;
    };
    await load('', VIEWS['']);
    const timesMs: number[] = [];
    for (const [fragment, shown] of Object.entries(VIEWS))
      timesMs.push(median(await repeat(bench, () => load(fragment, shown))));
    return timesMs;
  } finally {
    await browser.close();
  }
}

export async function http(bench: Bench): Promise<Table> {
  const views = Object.keys(VIEWS).map((fragment) => [`the page at #${fragment}`]);
  const rows = [...READS, ...views, ...WRITES].map(([name]) => [name]);
  for (const size of bench.sizes) {
    const server = await serve(bench, [await bench.inputs.file('posts.jsonl', size)]);
    try {
      await untilCounted(server, size);
      const timesMs: number[] = [];
      for (const [, request] of READS) timesMs.push(await requestMs(bench, server.url, request));
      timesMs.push(...(await viewsMs(bench, server.url)));
      for (const [, request] of WRITES) timesMs.push(await requestMs(bench, server.url, request));
      for (const [index, ms] of timesMs.entries()) rows[index].push(ms.toFixed(1));
    } finally {
      await server.processor.stop();
    }
  }
  return { title: 'HTTP', heading: ['Request', ...bench.sizes.map((size) => `ms, ${whole(size)} posts`)], rows };
}

/** The time includes the wait for the consumer group to give up on the killed process. */
export async function restore(bench: Bench): Promise<Table> {
  const rows: string[][] = [];
  for (const size of bench.sizes) {
    const arena = await Arena.open(await bench.brokers());
    const words = ['--brokers', arena.brokers, '--prefix', arena.prefix];
    let server = await serve(bench, words);
    try {
      await timeProcess(bench, [...CLI, 'replay', await bench.inputs.file('posts.jsonl', size), ...words]);
      await untilCounted(server, size);
      await server.processor.stop('SIGKILL');
      const startMs = performance.now();
      server = await serve(bench, words);
      await until(server, '/readyz');
      const { processor } = server;
      rows.push(
        [size, performance.now() - startMs, 1000 * processor.cpuSeconds(), processor.peakMegabytes()].map(whole),
      );
      await untilCounted(server, size);
    } finally {
      await server.processor.stop();
      await arena.close();
    }
  }
  return { title: 'Restore after kill -9', heading: ['Posts', 'ms to /readyz', 'CPU ms', 'Peak MB'], rows };
}
