import type { OutgoingRecord } from '../log/log.js';
import type { Commit, StateChanges } from './store/journal.js';

const LINE_BREAK = 0x0a;

export type KeyedValue = Pick<OutgoingRecord, 'key' | 'value'>;

/** What the next commit will hold. */
export class Pending {
  bytes = 0;
  count = 0;
  firstAtMs = 0;
  readonly state: StateChanges = new Map();

  constructor(public buffer: Buffer = Buffer.allocUnsafe(1 << 16)) {}

  get isEmpty(): boolean {
    return this.bytes === 0 && this.state.size === 0;
  }

  get commit(): Commit {
    return { lines: this.buffer.subarray(0, this.bytes), state: this.state };
  }

  add({ key, value }: KeyedValue): void {
    const line = value ?? JSON.stringify({ id: key === null ? null : String(key) });
    const bytes = typeof line === 'string' ? Buffer.from(line) : line;
    const end = this.bytes + bytes.length + 1;
    if (end > this.buffer.length) {
      // The part that is never written takes no memory.
      const larger = Buffer.allocUnsafe(4 * end);
      this.buffer.copy(larger, 0, 0, this.bytes);
      this.buffer = larger;
    }
    this.buffer.set(bytes, this.bytes);
    this.buffer[end - 1] = LINE_BREAK;
    this.bytes = end;
    if (this.count++ === 0) this.firstAtMs = Date.now();
  }
}
