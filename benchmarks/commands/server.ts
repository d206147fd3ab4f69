import { execSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { freePort } from '../../scripts/local-kafka.js';
import { Arena } from '../pipeline/arena.js';
import { CLI } from '../pipeline/contestants.js';
import { whole } from '../pipeline/markdown.js';
import { Watched } from '../pipeline/process.js';
import { median } from '../pipeline/statistics.js';
import { type Bench, repeat, type Table, timeProcess } from './timing.js';

const POLL_MS = 50;
const WITHIN_MS = 180_000;
const REQUESTS = 15;
const QUIET = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((name) => `--disable-${name}`);
const ROUTES = [
  '/readyz',
  '/metrics',
  '/api/status',
  '/api/topics?window=24h',
  '/api/topics?window=24h&format=csv',
  '/api/summary?window=24h&topic=work',
  '/api/timeline?window=24h&topic=work',
  '/api/posts?window=24h&topic=work',
  '/api/trends?window=24h&topic=work',
  '/api/alerts',
  '/api/explain',
];
const EXPLAIN = {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ text: 'Not a bad day at work, but the coffee was awful :(' }),
};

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

async function routeMs(url: string, route: string): Promise<number> {
  const timesMs: number[] = [];
  for (let request = 0; request < REQUESTS; request++) {
    const target = new URL(route, url);
    // A period that the server has not seen gets past its cache of answers.
    if (target.searchParams.has('window')) target.searchParams.set('window', `${24 * 60 + 1 + request}m`);
    const startMs = performance.now();
    const response = await fetch(target, route === '/api/explain' ? EXPLAIN : undefined);
    const body = await response.text();
    timesMs.push(performance.now() - startMs);
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${body}`);
  }
  return median(timesMs);
}

/** From navigation, with an empty cache, to the first paint and to the frame that shows the topics. */
async function paintMs(bench: Bench, url: string): Promise<number[]> {
  const browser = await chromium.launch({
    executablePath: execSync('command -v chromium').toString().trim(),
    args: QUIET,
  });
  try {
    const load = async (): Promise<number[]> => {
      const page = await browser.newPage({ bypassCSP: true });
      await page.goto(`${url}/?window=24h`, { waitUntil: 'commit' });
      const times = await page.waitForFunction(`(() => {
        const [paint] = performance.getEntriesByName('first-contentful-paint');
        return paint && document.querySelector('tbody .cell-topic') && [paint.startTime, performance.now()];
      })()`);
      return (await times.jsonValue().finally(() => page.close())) as number[];
    };
    await load();
    const loads = await repeat(bench, load);
    return [0, 1].map((index) => median(loads.map((times) => times[index])));
  } finally {
    await browser.close();
  }
}

export async function http(bench: Bench): Promise<Table> {
  const names = [...ROUTES, 'dashboard, first paint', 'dashboard, topics shown'];
  const rows = names.map((name) => [name]);
  for (const size of bench.sizes) {
    const server = await serve(bench, [await bench.inputs.file('posts.jsonl', size)]);
    try {
      await untilCounted(server, size);
      const timesMs: number[] = [];
      for (const route of ROUTES) timesMs.push(await routeMs(server.url, route));
      timesMs.push(...(await paintMs(bench, server.url)));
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
