import { MINUTE_MS, minuteOf } from '../duration.js';
import type { Checkpoint } from '../panes/checkpoint.js';

const UNDATED_WAIT_MS = MINUTE_MS;
const NEVER = Number.NEGATIVE_INFINITY;

const orNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

type StoredClock = Pick<Checkpoint, 'newestMs' | 'horizonMinute' | 'floorMinute' | 'undated'>;

/**
 * One partition's event time. Only a counted post moves it: to the post's date, but never past its arrival. An undated
 * post may belong to a backlog, so it has a say only once dated posts have stopped coming.
 */
export class PartitionClock {
  newestMs = NEVER;
  /** Earlier posts are too late. */
  horizonMinute = NEVER;
  /** No earlier minute changes again. It trails the horizon. */
  finalBeforeMinute = NEVER;
  /** Where this partition's own posts last put the horizon. */
  ownHorizonMs = NEVER;
  /** The undated posts that have been counted since the last dated one. */
  private undated: Checkpoint['undated'] = null;

  constructor(private readonly horizonMs: number) {}

  noteDated(createdAtMs: number, arrivalMs: number): void {
    const timeMs = Math.min(createdAtMs, arrivalMs);
    this.undated = null;
    if (timeMs > this.newestMs) this.newestMs = timeMs;
    this.moveHorizon(timeMs);
  }

  noteUndated(sentAtMs: number): void {
    this.undated ??= { firstMs: sentAtMs, lastMs: sentAtMs };
    this.undated.lastMs = Math.max(this.undated.lastMs, sentAtMs);
    this.noteNothingDatedUntil(sentAtMs);
    // The horizon loses posts if it moves too soon, so it waits far longer.
    if (sentAtMs - this.undated.firstMs >= this.horizonMs) this.moveHorizon(sentAtMs);
  }

  noteNothingDatedUntil(timeMs: number): void {
    if (this.undated && timeMs - this.undated.firstMs >= UNDATED_WAIT_MS)
      this.newestMs = Math.max(this.newestMs, this.undated.lastMs);
  }

  raiseHorizon(minute: number | null | undefined): void {
    this.horizonMinute = Math.max(this.horizonMinute, minute ?? NEVER);
  }

  makeFinalBefore(minute: number | null | undefined): void {
    this.finalBeforeMinute = Math.max(this.finalBeforeMinute, minute ?? NEVER);
  }

  stored(): StoredClock {
    return {
      newestMs: orNull(this.newestMs),
      horizonMinute: orNull(this.horizonMinute),
      floorMinute: orNull(this.finalBeforeMinute),
      undated: this.undated,
    };
  }

  restore({ newestMs, horizonMinute, floorMinute, undated }: StoredClock): void {
    this.newestMs = newestMs ?? NEVER;
    this.undated = undated;
    this.raiseHorizon(horizonMinute);
    this.makeFinalBefore(floorMinute);
  }

  private moveHorizon(timeMs: number): void {
    if (timeMs - this.horizonMs <= this.ownHorizonMs) return;
    this.ownHorizonMs = timeMs - this.horizonMs;
    this.raiseHorizon(minuteOf(this.ownHorizonMs));
  }
}
