import { setTimeout as sleep } from 'node:timers/promises';
import type { Answers, Status } from '../../src/server/api/answers.js';

const WANTED_SHARE = 1 / 50;
const POLL_MS = 100;
const HOUR_MS = 3_600_000;

export interface Past {
  lastDayMs: number;
  wholeMs: number;
  posts: number;
  mostLag: number;
}

/** Of the words that are not watched, the one that is nearest to being in one text of fifty. */
export function wordFor(texts: readonly string[], watched: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const text of texts)
    for (const word of new Set(text.toLowerCase().match(/\b[a-z]{4,}\b(?!')/g)))
      counts.set(word, (counts.get(word) ?? 0) + 1);
  const miss = (count: number): number => Math.abs(count / texts.length - WANTED_SHARE);
  return [...counts].filter(([word]) => !watched.includes(word)).sort(([, a], [, b]) => miss(a) - miss(b))[0][0];
}

/** Adds a topic through the API, and times its last day and its whole past. It then takes the topic away again. */
export async function timeNewTopic(url: string, word: string): Promise<Past> {
  const ask = async <T>(path: string, method = 'GET', body?: object): Promise<T> => {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`${url}/api/${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json() as Promise<T>;
  };
  let mostLag = 0;
  const isAtWork = async (): Promise<boolean> => {
    const { backfill, lag } = await ask<Status>('status');
    mostLag = Math.max(mostLag, lag);
    return backfill !== null;
  };
  // The archive has a gap between its filling and this run. Later posts are done before earlier ones.
  const { gaps, end } = await ask<Status>('status');
  const to = Math.floor(Date.parse(gaps[0]?.start ?? end) / HOUR_MS) * HOUR_MS;
  const lastDay = `timeline?topic=${word}&step=1h&from=${new Date(to - 24 * HOUR_MS).toISOString()}&to=${new Date(to).toISOString()}`;
  const hasLastDay = async (): Promise<boolean> =>
    (await ask<Answers['timeline']>(lastDay)).series[0].points.every(({ coverage }) => coverage === 'full');

  const startMs = performance.now();
  const { id } = await ask<{ id: string }>('workspace/topics', 'POST', { name: word });
  while (!(await hasLastDay())) await sleep(POLL_MS);
  const lastDayMs = performance.now() - startMs;
  while (await isAtWork()) await sleep(POLL_MS);
  const wholeMs = performance.now() - startMs;
  const { total: posts } = await ask<{ total: number }>(`posts?topic=${word}&limit=0`);

  await ask(`workspace/topics/${id}`, 'DELETE');
  do await sleep(10 * POLL_MS);
  while ((await ask<Status>('status')).backfill);
  return { lastDayMs, wholeMs, posts, mostLag };
}
