import type { AlertRecord } from '../../src/alerts/alert-record.js';
import type { ScoredPost } from '../../src/analysis/scored-post.js';
import { MINUTE_MS, minuteOf } from '../../src/duration.js';
import type { Checkpoint, FeedOutcomes } from '../../src/panes/checkpoint.js';
import { type PaneRecord, readPaneEntry, stateRecord } from '../../src/panes/pane-records.js';
import { PaneWriter } from '../../src/panes/pane-writer.js';
import type { WindowRecord } from '../../src/rollup/outputs.js';
import { Rollup } from '../../src/rollup/rollup.js';
import type { Driver } from '../../src/scoring/scorer.js';
import type { Label } from '../../src/scoring/verdict.js';
import { splitSummaryBytes } from '../../src/summaries/budget.js';
import { SummaryWriter } from '../../src/summaries/summary-writer.js';
import type { AlertRule } from '../../src/topics/alert-rules.js';

export const START_MINUTE = minuteOf(Date.UTC(2026, 0, 5));

export interface RigOptions {
  partitions?: number;
  summaryBytes?: number;
  horizonMinutes?: number;
  topics?: string[];
  rules?: AlertRule[];
  windows?: number[];
  /** Without the log, nothing can be restarted. */
  keepsLog?: boolean;
}

/** mulberry32 */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

let nextId = 0;

export function post(
  minute: number,
  label: Label,
  more: Partial<Omit<ScoredPost, 'post'> & ScoredPost['post']> & { topics?: string[] } = {},
): ScoredPost {
  const { topics: _, analysis: __, id: ___, createdAtMs, ...fields } = more;
  const score = { positive: 0.6, neutral: 0, negative: -0.6, unscored: null }[label];
  const id = more.id ?? `p${nextId++}`;
  const topics = (more.topics ?? ['acme']).map((topic) => ({ topic, label, score }));
  return {
    id,
    createdAtMs: createdAtMs ?? (START_MINUTE + minute) * MINUTE_MS + 30_000,
    post: {
      text: `${{ positive: 'lovely', negative: 'awful' }[label as string] ?? 'plain'} trip ${id}`,
      author: `author-${id}`,
      repost: false,
      ...fields,
    },
    analysis: { label, score, topics, model: 'test', ...more.analysis },
  };
}

/** Has a post's first word decide it. */
function firstWord({ post: { text }, analysis }: ScoredPost): Driver[] {
  const [term] = text.split(' ', 1);
  return [{ term, start: 0, end: term.length, share: analysis.score ?? 0 }];
}

/** Real writers and a real rollup, joined by a `panes` log in memory, with a manual clock. */
export class Rig {
  writers: PaneWriter[];
  rollup: Rollup;
  readonly log: PaneRecord[][];
  readonly timeline = new Map<string, WindowRecord>();
  readonly polarity = new Map<string, WindowRecord>();
  readonly alerts: AlertRecord[] = [];
  nowMs = (START_MINUTE + 1e6) * MINUTE_MS;
  private readonly positions: { offset: number; newestMs: number | null }[];
  private readonly outcomes: FeedOutcomes[];
  private readonly budget: { rollup: number; writer: number };
  private turn = 0;

  constructor(readonly options: RigOptions = {}) {
    const { partitions = 3, summaryBytes = 32 << 20 } = options;
    this.budget = splitSummaryBytes(summaryBytes, partitions);
    this.log = Array.from({ length: partitions }, () => []);
    this.positions = this.log.map(() => ({ offset: 0, newestMs: null }));
    this.outcomes = this.log.map(() => ({ counted: 0, lost: {} }));
    this.writers = this.log.map(() => new PaneWriter(new SummaryWriter(this.budget.writer)));
    this.rollup = this.restartRollup();
  }

  add(scored: ScoredPost, partition = this.turn++ % this.log.length, drivers = () => firstWord(scored)): void {
    const position = this.positions[partition];
    position.offset++;
    this.outcomes[partition].counted++;
    position.newestMs = Math.max(position.newestMs ?? scored.createdAtMs, scored.createdAtMs);
    this.writers[partition].add(minuteOf(scored.createdAtMs), {
      ...scored,
      analysis: {
        ...scored.analysis,
        get drivers() {
          return drivers();
        },
      },
    });
  }

  retract(scored: ScoredPost, partition: number): void {
    this.positions[partition].offset++;
    this.writers[partition].retract(scored.id, { ...scored.analysis, minute: minuteOf(scored.createdAtMs) });
  }

  /** Records that were rejected or excluded. */
  lose(reason: string, count: number, partition = 0): void {
    const { lost } = this.outcomes[partition];
    lost[reason] = (lost[reason] ?? 0) + count;
    this.positions[partition].offset += count;
  }

  floorOf(partition: number): number | null {
    const { newestMs } = this.positions[partition];
    return newestMs === null ? null : minuteOf(newestMs) - (this.options.horizonMinutes ?? 48 * 60);
  }

  commit(partition: number, quietSinceMs: number | null = null): PaneRecord[] {
    const records = this.writers[partition].drain(
      this.rollup.mark.closedBeforeMinute,
      this.nowMs,
      quietSinceMs !== null,
    );
    const checkpoint: Checkpoint = {
      ...this.positions[partition],
      partitions: this.log.length,
      horizonMinute: this.floorOf(partition),
      forwards: 0,
      forwardsRead: 0,
      floorMinute: this.floorOf(partition),
      quietSinceMs,
      undated: null,
      followsHorizon: false,
      outcomes: structuredClone(this.outcomes[partition]),
      hasLedger: true,
      forgottenMinute: null,
      countedAtMs: quietSinceMs ?? this.positions[partition].newestMs ?? this.nowMs,
      writtenAtMs: this.nowMs,
    };
    records.push(stateRecord('checkpoint', checkpoint));
    this.append(partition, records);
    return records;
  }

  /** Gives the records of `timeline`. */
  publish(): WindowRecord[] {
    const timeline: WindowRecord[] = [];
    for (let hasMore = true; hasMore; ) {
      const publication = this.rollup.publish(this.nowMs, true);
      for (const record of publication.timeline) {
        if (this.options.keepsLog !== false)
          this.timeline.set(`${record.topic}|${minuteOf(Date.parse(record.start)) - START_MINUTE}`, record);
      }
      for (const record of publication.polarity) this.polarity.set(`${record.topic}|${record.window}`, record);
      if (this.options.keepsLog !== false) timeline.push(...publication.timeline);
      this.alerts.push(...publication.alerts);
      this.append(0, publication.state);
      hasMore = publication.hasMore;
    }
    return timeline;
  }

  step(quietSinceMs: number | null = null): void {
    for (const partition of this.log.keys()) this.commit(partition, quietSinceMs);
    this.publish();
  }

  /** Long enough for the last minute to settle. */
  settle(): void {
    this.step(this.nowMs - 2 * MINUTE_MS);
  }

  /** What compaction would leave. */
  compacted(partition: number): PaneRecord[] {
    const latest = new Map<string, PaneRecord>();
    for (const record of this.log[partition]) {
      latest.delete(record.key);
      if (record.value !== null) latest.set(record.key, record);
    }
    return [...latest.values()];
  }

  restartWriter(partition: number, isCompacted = false): void {
    const writer = new PaneWriter(new SummaryWriter(this.budget.writer));
    for (const { key, value } of isCompacted ? this.compacted(partition) : this.log[partition]) {
      if (value === null) writer.forget(key);
      else writer.restore(readPaneEntry(key, value));
    }
    this.writers[partition] = writer;
  }

  restartRollup(isCompacted = false): Rollup {
    const { topics = ['acme'], rules, windows = [5, 60, 1440] } = this.options;
    this.rollup = new Rollup({
      partitions: this.log.length,
      graceMs: 10_000,
      isLive: true,
      summaryBytes: this.budget.rollup,
      windows: windows.map((minutes) => ({ name: `${minutes}m`, minutes })),
    });
    this.rollup.watch(topics, rules);
    for (const [partition, records] of this.log.entries())
      this.apply(partition, isCompacted ? this.compacted(partition) : records);
    return this.rollup;
  }

  append(partition: number, records: PaneRecord[]): void {
    if (this.options.keepsLog !== false) for (const record of records) this.log[partition].push(record);
    this.apply(partition, records);
  }

  private apply(partition: number, records: PaneRecord[]): void {
    for (const { key, value } of records) if (value !== null) this.rollup.apply(partition, readPaneEntry(key, value));
  }
}
