import { postsIn } from '../panes/counts.js';
import { polarityKey, type WindowRecord } from '../rollup/outputs.js';

/** Far more than the time between the first and the last record of one publication. */
const FROZEN_AFTER_MS = 60_000;

interface Written {
  record: WindowRecord;
  atMs: number;
}

/**
 * `polarity` keeps the last record of a window or a topic for ever, also once the settings no longer name it. A record
 * with posts in it is written again whenever the clock moves, so one that the clock has left behind is such a remnant.
 */
export class FrozenRecords {
  private readonly filled = new Map<string, Written>();
  private newest: Written | undefined;

  note(record: WindowRecord, atMs: number): void {
    if (atMs >= (this.newest?.atMs ?? atMs)) this.newest = { record, atMs };
    if (postsIn(record) > 0) this.filled.set(polarityKey(record), { record, atMs });
    else this.filled.delete(polarityKey(record));
  }

  /** Gives each one once. */
  take(): WindowRecord[] {
    const { newest } = this;
    const frozen: WindowRecord[] = [];
    for (const [key, { record, atMs }] of this.filled) {
      if (!newest || record.end === newest.record.end || newest.atMs - atMs < FROZEN_AFTER_MS) continue;
      this.filled.delete(key);
      frozen.push(record);
    }
    return frozen;
  }
}
