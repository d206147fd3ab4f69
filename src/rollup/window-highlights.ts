import type { Counts } from '../panes/counts.js';
import { type Highlights, highlightsOf, NO_HIGHLIGHTS } from '../summaries/highlights.js';
import type { SummaryTable } from '../summaries/summary-table.js';

/** A longer window changes more slowly: a day's highlights are worked out about every 15 seconds. */
const WAIT_PER_MINUTE_MS = 10;
/** The work of one publication, in bytes decoded. Topics take turns when there is more. */
const MOST_BYTES_AT_ONCE = 400_000;
const BYTES_PER_TOPIC = 200;

/** One rolling window's highlights for each topic, worked out again at a bounded cost when they have gone stale. */
export class WindowHighlights {
  /** Stale topics were left waiting for their turn. */
  isBehind = false;
  private readonly known = new Map<string, { highlights: Highlights; atMs: number }>();
  private readonly stale = new Set<string>();

  constructor(
    private readonly table: SummaryTable,
    private readonly minutes: number,
  ) {}

  of(topic: string): Highlights {
    return this.known.get(topic)?.highlights ?? NO_HIGHLIGHTS;
  }

  touch(topic: string): void {
    this.stale.add(topic);
  }

  forget(topic: string): void {
    this.known.delete(topic);
  }

  /** Gives the topics that were brought up to date. With `mayBeLast` none waits for its time to come. */
  refresh(
    totals: ReadonlyMap<string, { counts: Counts }>,
    endMinute: number,
    nowMs: number,
    mayBeLast: boolean,
  ): string[] {
    const refreshed: string[] = [];
    const mostBytes = this.table.decodedBytes + MOST_BYTES_AT_ONCE;
    this.isBehind = false;
    for (const topic of this.stale) {
      const ageMs = nowMs - (this.known.get(topic)?.atMs ?? Number.NEGATIVE_INFINITY);
      if (!mayBeLast && ageMs < this.minutes * WAIT_PER_MINUTE_MS) continue;
      this.isBehind = this.table.decodedBytes + refreshed.length * BYTES_PER_TOPIC > mostBytes;
      if (this.isBehind) break;
      this.stale.delete(topic);
      const total = totals.get(topic);
      if (!total) continue;
      const summary = this.table.window(topic, endMinute - this.minutes, endMinute);
      this.known.set(topic, { highlights: highlightsOf(summary, this.table.nameOf(topic), total.counts), atMs: nowMs });
      refreshed.push(topic);
    }
    return refreshed;
  }
}
