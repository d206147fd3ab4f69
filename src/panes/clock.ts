import { DAY_MS, MINUTE_MS, minuteOf } from '../duration.js';
import { type Checkpoint, completeCheckpoint, type FeedOutcomes } from './checkpoint.js';

/** A quiet task repeats its checkpoint this often, which tells it from one that has died. */
export const HEARTBEAT_MS = 3000;
const STALE_AFTER_MS = 5 * HEARTBEAT_MS;
/** Posts that are this old when they are counted are history being replayed, and no late part of a live feed. */
const HISTORY_MS = DAY_MS;

/** What all partitions' checkpoints say together: the earliest horizon, and how many records were forwarded. */
export interface Frontier {
  horizonMinute: number;
  forwards: number;
}

/** The windows' last minute, as it was published while the newest post was in `newestMinute`. */
export interface ShownTime {
  minute: number;
  newestMinute: number;
}

export interface ClockOptions {
  partitions: number;
  /** How far every partition must be past a minute for it to be settled. */
  graceMs: number;
  /** Whether more input may come, so that time moves on while it is quiet. */
  isLive: boolean;
}

/** Event time across all partitions, worked out from their checkpoints. */
export class Clock {
  /**
   * The newest event time, moved on by wall time while a live input is quiet. It goes back only when a replay of
   * history goes on after a pause. Null before the first post.
   */
  displayMs: number | null = null;
  /** Every partition has passed all earlier minutes by the grace period, or is quiet. */
  settledBeforeMinute: number | null = null;
  /** The wall time since which every partition has been caught up and counted nothing; null while any is busy or unknown. */
  quietSinceMs: number | null = null;
  private readonly checkpoints: (Checkpoint | undefined)[];
  newestMs: number | null = null;
  isLive: boolean;
  /**
   * For each quiet partition, the newest event time at its last checkpoint, and at the one before. It vouches only
   * for the earlier, since its share of a sudden backlog may arrive just after another partition's.
   */
  private readonly witnessed: ({ lastMs: number | null; vouchedMs: number | null } | undefined)[] = [];
  private isHistory = false;
  private lastShown: ShownTime | undefined;
  private tickedAtMs = 0;
  private endedBeforeMinute: number | undefined;

  constructor(private readonly options: ClockOptions) {
    this.isLive = options.isLive;
    this.checkpoints = new Array(options.partitions).fill(undefined);
  }

  observe(partition: number, stored: Checkpoint): void {
    const checkpoint = completeCheckpoint(stored);
    const vouchedMs = this.witnessed[partition]?.lastMs ?? null;
    this.witnessed[partition] = checkpoint.quietSinceMs === null ? undefined : { lastMs: this.newestMs, vouchedMs };
    this.checkpoints[partition] = checkpoint;
    if (checkpoint.newestMs === null || checkpoint.newestMs <= (this.newestMs ?? Number.NEGATIVE_INFINITY)) return;
    this.newestMs = checkpoint.newestMs;
    this.isHistory = checkpoint.countedAtMs - this.newestMs > HISTORY_MS;
    this.displayMs = this.isHistory ? this.newestMs : Math.max(this.newestMs, this.displayMs ?? this.newestMs);
  }

  /** What the publisher stores, so that no restart takes the windows back. */
  get shown(): ShownTime | undefined {
    const { displayMs, newestMs } = this;
    if (displayMs === null || newestMs === null) return undefined;
    return { minute: minuteOf(displayMs), newestMinute: minuteOf(newestMs) };
  }

  restoreShown(shown: ShownTime | undefined): void {
    this.lastShown = shown;
  }

  tick(nowMs: number): void {
    const quiet = this.checkpoints.map((checkpoint) =>
      checkpoint && nowMs - checkpoint.writtenAtMs < STALE_AFTER_MS ? checkpoint.quietSinceMs : null,
    );
    const elapsedMs = this.quietSinceMs === null ? 0 : nowMs - this.tickedAtMs;
    this.tickedAtMs = nowMs;
    this.quietSinceMs = extreme(Math.max, quiet);
    if (this.newestMs === null || this.displayMs === null) return;
    if (this.lastShown && (!this.isHistory || this.lastShown.newestMinute === minuteOf(this.newestMs)))
      this.displayMs = Math.max(this.displayMs, this.lastShown.minute * MINUTE_MS);
    if (this.isLive && this.quietSinceMs !== null) {
      const movedMs = Math.max(this.displayMs + elapsedMs, this.newestMs + nowMs - this.quietSinceMs);
      this.displayMs = Math.max(this.displayMs, Math.min(movedMs, nowMs));
    }
    const reached = this.checkpoints.map((checkpoint, partition) => {
      const vouchedMs = this.witnessed[partition]?.vouchedMs ?? null;
      const ownMs = checkpoint?.newestMs ?? null;
      return vouchedMs === null ? ownMs : Math.max(vouchedMs, ownMs ?? vouchedMs);
    });
    const slowestMs = this.quietSinceMs === null ? extreme(Math.min, reached) : this.displayMs;
    if (slowestMs !== null) this.settledBeforeMinute = minuteOf(slowestMs - this.options.graceMs);
  }

  /** Whether every partition has written all that it holds, the summaries of its newest minute included. */
  get isFlushed(): boolean {
    return this.checkpoints.every((checkpoint) => checkpoint !== undefined && checkpoint.quietSinceMs !== null);
  }

  /** The input is over, so its last minutes are complete, but for any in which live posts may arrive after `nowMs`. */
  endInput(nowMs = Number.POSITIVE_INFINITY): void {
    if (this.newestMs === null) return;
    this.endedBeforeMinute = Math.min(minuteOf(this.newestMs) + 1, minuteOf(nowMs - this.options.graceMs));
  }

  /**
   * Earlier minutes are ready for the alert rules. The minutes after the newest post are not, however long it has
   * been quiet, as a source that comes back may yet fill them in.
   */
  get completeBeforeMinute(): number | null {
    const { settledBeforeMinute, newestMs, finalBeforeMinute } = this;
    if (settledBeforeMinute === null || newestMs === null) return this.endedBeforeMinute ?? finalBeforeMinute;
    const minute = Math.min(settledBeforeMinute, minuteOf(newestMs) + 1);
    return Math.max(minute, finalBeforeMinute ?? minute, this.endedBeforeMinute ?? minute);
  }

  /** No partition will change an earlier minute. */
  get finalBeforeMinute(): number | null {
    return extreme(
      Math.min,
      this.checkpoints.map((checkpoint) => checkpoint?.floorMinute ?? null),
    );
  }

  get frontier(): Frontier | null {
    const horizonMinute = extreme(
      Math.min,
      this.checkpoints.map((checkpoint) => checkpoint?.horizonMinute ?? null),
    );
    const forwards = this.checkpoints.reduce((sum, checkpoint) => sum + (checkpoint?.forwards ?? 0), 0);
    return horizonMinute === null ? null : { horizonMinute, forwards };
  }

  /** The horizon that a partition should take once its own stands still, so that it does not keep old minutes open for ever. */
  get activeHorizonMinute(): number | null {
    const known = this.checkpoints.flatMap((checkpoint) => checkpoint ?? []);
    if (known.length < this.checkpoints.length) return null;
    const busy = known
      .filter((checkpoint) => checkpoint.quietSinceMs === null && !checkpoint.followsHorizon)
      .map((checkpoint) => checkpoint.horizonMinute);
    if (busy.length > 0) return extreme(Math.min, busy);
    return extreme(
      Math.max,
      known.flatMap((checkpoint) => checkpoint.horizonMinute ?? []),
    );
  }

  /** Since the deployment began, over all partitions. */
  get outcomes(): FeedOutcomes {
    const sum: FeedOutcomes = { counted: 0, lost: {} };
    for (const { outcomes } of this.checkpoints.flatMap((checkpoint) => checkpoint ?? [])) {
      sum.counted += outcomes.counted;
      for (const [reason, count] of Object.entries(outcomes.lost)) sum.lost[reason] = (sum.lost[reason] ?? 0) + count;
    }
    return sum;
  }

  /** The sum of all partitions' offsets, or -1 until each has a checkpoint. */
  get offsetSum(): number {
    if (this.checkpoints.includes(undefined)) return -1;
    return this.checkpoints.reduce((sum, checkpoint) => sum + (checkpoint?.offset ?? 0), 0);
  }
}

/** Null if any value is unknown. */
function extreme(pick: (...values: number[]) => number, values: (number | null)[]): number | null {
  return values.length === 0 || values.includes(null) ? null : pick(...(values as number[]));
}
