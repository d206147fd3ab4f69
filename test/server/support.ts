import { request } from 'node:http';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import type { AlertRecord } from '../../src/alerts/alert-record.js';
import { Counts } from '../../src/panes/counts.js';
import { isoMinute } from '../../src/panes/iso-minute.js';
import { windowRecord } from '../../src/rollup/outputs.js';
import { startServer } from '../../src/server/server.js';
import type { ServerOptions } from '../../src/server/site.js';
import { NO_HIGHLIGHTS } from '../../src/summaries/highlights.js';
import { openEmbeddedWorkspace } from '../../src/workspace/open-workspace.js';
import { NOON, newArchive } from '../archive/support.js';

export { NOON };

export const READY = { isReady: true, isPublisher: true, lag: new Map(), clockMs: null };

export const minute = (topic: string, at: number, positive: number, negative: number, more = {}) => ({
  ...windowRecord(
    topic,
    '1m',
    NOON + at,
    NOON + at + 1,
    new Counts(positive, 0, negative, 0, 5000 * (positive - negative)),
  ),
  ...more,
});

/** The five minutes up to noon plus ten. */
export const window5m = (topic: string, positive: number, negative: number) =>
  windowRecord(topic, '5m', NOON + 5, NOON + 10, new Counts(positive, 0, negative));

export const saying = (text: string, term = text, id = text) => ({
  drivers: { positive: [], negative: [{ term, count: 2 }] },
  examples: { positive: [], negative: [{ id, text, created_at: isoMinute(NOON), score: -0.5, spans: [] }] },
});

export const alert = (topic: string, status: AlertRecord['status'] = 'firing', id = topic): AlertRecord => ({
  ...NO_HIGHLIGHTS,
  id,
  rule: 'drop',
  kind: 'drop',
  topic,
  status,
  started_at: isoMinute(NOON),
  fired_at: isoMinute(NOON + 1),
  resolved_at: status === 'resolved' ? isoMinute(NOON + 9) : null,
  message: `it is ${status}`,
  figures: { minutes: 1, posts: 9, authors: 9, net: -1, baseline_net: 0, expected_posts: 9 },
  example_ids: [],
});

export async function serve(options: Partial<ServerOptions> = {}) {
  const { archive, writer, keep } = await newArchive();
  const workspace = await openEmbeddedWorkspace(undefined, pino({ enabled: false }));
  onTestFinished(() => workspace.close());
  const server = await startServer({
    workspace,
    modelFault: () => undefined,
    host: '127.0.0.1',
    port: 0,
    metricTopics: 200,
    isDemo: false,
    status: () => READY,
    archive,
    keeping: () => ({ archive: 'following', archive_fault: null, backfill: null, lag: 0 }),
    explain: (text) => ({ label: 'neutral', score: 0, topics: [], model: 'none', tokens: [], reason: text }),
    ...options,
  });
  onTestFinished(() => server.close());
  /** fetch cannot set a Host header. */
  const ask = (
    path: string,
    { body, ...init }: { method?: string; headers?: Record<string, string>; body?: string } = {},
  ) =>
    new Promise<{ status?: number; headers: Record<string, unknown>; text: string }>((resolve, reject) => {
      const sent = request(server.url + path, init, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, headers: response.headers, text });
      });
      sent.on('error', reject).end(body);
    });
  const json = async (path: string) => JSON.parse((await ask(path)).text);
  const publish = ({
    polarity = [],
    timeline = [],
  }: Partial<Record<'polarity' | 'timeline', ReturnType<typeof minute>[]>>) =>
    server.monitor.published({ polarity, timeline });
  return { ...server, ask, json, publish, keep, writer, archive };
}

export const contentsOf = (html: string) => JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(html)[1]);
