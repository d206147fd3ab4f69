import type { AlertRecord } from '../alerts/alert-record.js';
import { LEAST_SILENCE_MS, MOST_SILENCE_MS } from '../alerts/dead-feed.js';
import { MINUTE_MS } from '../duration.js';
import type { Decoded } from '../formats/post.js';
import { type AlertRule, DEFAULT_ALERT_RULES } from '../topics/alert-rules.js';
import { TimelineRun, type TimelineRunOptions } from './timeline-run.js';

const BATCH_RECORDS = 2000;

export interface Backtest {
  start: string;
  end: string;
  /** Each as it fired, in that order, with the status and `resolved_at` that it had at the end. */
  alerts: AlertRecord[];
}

export interface Played {
  atMs: number;
  decoded(): Decoded;
}

/** Its entries are in order of time. */
interface Corpus {
  endMs: number;
  entries(): Iterable<Played> | AsyncIterable<Played>;
}

/** The lengths of silence at which a dead-feed rule could fire, shortest first. */
function tellingSilencesMs(rules: readonly AlertRule[]): number[] {
  const lengthsMs = rules.flatMap((rule) => {
    if (rule.kind !== 'dead_feed') return [];
    if (rule.afterMs !== undefined) return [rule.afterMs];
    const length = (MOST_SILENCE_MS - LEAST_SILENCE_MS) / MINUTE_MS + 1;
    return Array.from({ length }, (_, index) => LEAST_SILENCE_MS + index * MINUTE_MS);
  });
  return lengthsMs.sort((a, b) => a - b);
}

/** Plays a corpus as if each post had arrived at its date, so that its gaps are the feed's silences. */
export async function backtest(
  corpus: Corpus,
  options: TimelineRunOptions,
  onRows: (count: number) => void,
): Promise<Backtest> {
  const run = new TimelineRun(options, Date.now());
  const alerts = new Map<string, AlertRecord>();
  const silencesMs = tellingSilencesMs(options.analyzer.topics?.alerts ?? DEFAULT_ALERT_RULES);
  let batch: Decoded[] = [];
  const feed = async (nowMs: number, quietSinceMs: number | null): Promise<void> => {
    const publications = await run.feed(batch, nowMs, quietSinceMs);
    for (const record of publications.flatMap((publication) => publication.alerts)) {
      const { status, resolved_at } = record;
      alerts.set(record.id, { ...(alerts.get(record.id) ?? record), status, resolved_at });
    }
    onRows(batch.length);
    batch = [];
  };
  let startMs: number | undefined;
  let lastMs = corpus.endMs;
  for await (const entry of corpus.entries()) {
    if (entry.atMs > corpus.endMs) break;
    startMs ??= entry.atMs;
    const gapMs = entry.atMs - lastMs;
    for (let index = 0; silencesMs[index] < gapMs; index++) await feed(lastMs + silencesMs[index], lastMs);
    lastMs = entry.atMs;
    batch.push(entry.decoded());
    if (batch.length >= BATCH_RECORDS || silencesMs[0] < gapMs) await feed(lastMs, null);
  }
  // This settles the last minute. The file's end is no dead feed, though.
  await feed(lastMs + MINUTE_MS + options.graceMs, lastMs);
  const [start, end] = [startMs ?? lastMs, lastMs].map((timeMs) => new Date(timeMs).toISOString());
  const inFile = [...alerts.values()].filter((alert) => alert.kind !== 'dead_feed' || alert.started_at < end);
  return { start, end, alerts: inFile.sort((a, b) => Date.parse(a.fired_at) - Date.parse(b.fired_at)) };
}
