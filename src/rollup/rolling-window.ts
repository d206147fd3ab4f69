import { Counts } from '../panes/counts.js';
import type { PaneTable } from '../panes/pane-table.js';
import { ALL_POSTS } from '../topics/topic.js';
import { type WindowRecord, windowRecord } from './outputs.js';
import type { WindowHighlights } from './window-highlights.js';

export interface WindowSpec {
  /** As the user wrote it, such as `5m`. */
  name: string;
  minutes: number;
}

interface Total {
  topic: string;
  counts: Counts;
  isChanged: boolean;
}

/** Each topic's totals over the last so many minutes, kept up by adding what enters and subtracting what leaves. */
export class RollingWindow {
  private endMinute: number | null = null;
  private readonly totals = new Map<string, Total>();
  private readonly changed: Total[] = [];

  constructor(
    private readonly spec: WindowSpec,
    private readonly table: PaneTable,
    /** Undefined where summaries are off. */
    readonly highlights: WindowHighlights | undefined,
  ) {}

  add(minute: number, topic: string, change: Counts, sign: 1 | -1 = 1): void {
    if (!this.covers(this.endMinute, minute)) return;
    this.changing(topic).counts.add(change, sign);
    this.highlights?.touch(topic);
  }

  addMinute(minute: number, sign: 1 | -1): void {
    this.table.forEachAt(minute, (topic, counts) => this.add(minute, topic, counts, sign));
  }

  moveTo(endMinute: number): void {
    const earlierEnd = this.endMinute;
    if (endMinute === earlierEnd) return;
    if (earlierEnd !== null) this.addUncovered(earlierEnd, endMinute, -1);
    this.endMinute = endMinute;
    this.addUncovered(endMinute, earlierEnd, 1);
    // Even an empty deployment must show that its clock moves.
    this.touch([ALL_POSTS, ...this.totals.keys()]);
  }

  /** Has these topics published again, even if they are empty. */
  touch(topics: Iterable<string>): void {
    for (const topic of topics) this.changing(topic);
  }

  drain(nowMs: number, mayBeLast: boolean): WindowRecord[] {
    const { endMinute, spec, highlights } = this;
    if (endMinute === null) return [];
    if (highlights) this.touch(highlights.refresh(this.totals, endMinute, nowMs, mayBeLast));
    return this.changed.splice(0).map((total) => {
      const { topic, counts } = total;
      total.isChanged = false;
      if (counts.isEmpty) {
        this.totals.delete(topic);
        highlights?.forget(topic);
      }
      return windowRecord(topic, spec.name, endMinute - spec.minutes, endMinute, counts, highlights?.of(topic));
    });
  }

  /** What takes the place of a topic's last record once it has another name. */
  emptyRecord(name: string): WindowRecord[] {
    const { endMinute, spec } = this;
    return endMinute === null ? [] : [windowRecord(name, spec.name, endMinute - spec.minutes, endMinute, new Counts())];
  }

  private changing(topic: string): Total {
    let total = this.totals.get(topic);
    if (!total) {
      total = { topic, counts: new Counts(), isChanged: false };
      this.totals.set(topic, total);
    }
    if (!total.isChanged) this.changed.push(total);
    total.isChanged = true;
    return total;
  }

  /** Adds the minutes of the window that ends at `endMinute` which the one that ends at `otherEnd` lacks. */
  private addUncovered(endMinute: number, otherEnd: number | null, sign: 1 | -1): void {
    for (let minute = endMinute - this.spec.minutes; minute < endMinute; minute++) {
      if (!this.covers(otherEnd, minute)) this.addMinute(minute, sign);
    }
  }

  private covers(endMinute: number | null, minute: number): boolean {
    return endMinute !== null && minute < endMinute && minute >= endMinute - this.spec.minutes;
  }
}
