import type { ScoredPost } from '../analysis/scored-post.js';
import { JsonBytes } from './json-bytes.js';
import type { Exclusion } from './outcomes.js';
import type { OutgoingRecord } from './records.js';
import { writeScored } from './write-scored.js';

/** The records of `scored` for one commit. As bytes that are used again, they give the garbage collector no work. */
export class ScoredBatch {
  length = 0;
  private readonly json = new JsonBytes();
  /** Where each record's key ends, and then its value. */
  readonly ends: number[] = [];

  get bytes(): Buffer {
    return this.json.view(0, this.json.length);
  }

  /** Adds nothing, and returns false, if the record would be over `maxBytes`. */
  add(post: ScoredPost, excluded: Exclusion | undefined, maxBytes: number): boolean {
    const { json } = this;
    const start = json.length;
    json.raw(post.id);
    const keyEnd = json.length;
    writeScored(json, post, excluded);
    if (json.length - start > maxBytes) {
      json.length = start;
      return false;
    }
    this.end(keyEnd);
    return true;
  }

  addTombstone(id: string): void {
    this.json.raw(id);
    this.end(this.json.length);
  }

  clear(): void {
    this.length = 0;
    this.json.length = 0;
  }

  *[Symbol.iterator](): Iterator<OutgoingRecord> {
    const { json, ends } = this;
    for (let at = 0, start = 0; at < 2 * this.length; start = ends[at + 1], at += 2) {
      const value = ends[at] === ends[at + 1] ? null : json.view(ends[at], ends[at + 1]);
      yield { key: json.view(start, ends[at]), value };
    }
  }

  private end(keyEnd: number): void {
    this.ends[2 * this.length] = keyEnd;
    this.ends[2 * this.length++ + 1] = this.json.length;
  }
}
