// Ledgers are stored with these hashes in them, so a change to either needs a new version of `panes`.
import { codeAt } from '../text/characters.js';

/** Two characters a step, as each step must wait for the one before. */
export function textHashOf(text: string): number {
  const { length } = text;
  let hash = Math.imul(length + (length & 1 ? codeAt(text, 0) << 16 : 0), 0x85ebca6b);
  for (let at = length & 1; at < length; at += 2) {
    hash = Math.imul(hash ^ codeAt(text, at) ^ (codeAt(text, at + 1) << 16), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** The 64-bit hash of the id that was last asked about. An id is looked up and then written, and hashed once for both. */
export class IdHash {
  high = 0;
  low = 0;
  private id: string | undefined;

  of(id: string): this {
    if (id === this.id) return this;
    let high = 0x243f6a88;
    let low = id.length;
    for (let at = 0, { length } = id; at < length; at++) {
      high = Math.imul(high ^ codeAt(id, at), 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low + high, 0x85ebca6b);
      low ^= low >>> 13;
    }
    this.id = id;
    this.high = high;
    this.low = low;
    return this;
  }
}
