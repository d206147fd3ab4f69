import { randomBytes } from 'node:crypto';
import type { Decoded } from '../formats/post.js';
import { encodePost, withDates } from '../formats/records/encode-post.js';
import { isFuture } from '../task/counter.js';
import type { OutgoingRecord } from '../task/records.js';
import { SortedSpool } from './sorted-spool.js';

const UNDATED = Number.MAX_SAFE_INTEGER;
const MAX_HELD_DELETES = 200_000;

/** A record in date order. Its dates are written last, once it is known when it will be sent. */
interface CorpusEntry {
  atMs: number;
  record(shiftMs: number): OutgoingRecord;
  decoded(): Decoded;
}

const deletion = (atMs: number, key: string): CorpusEntry => ({
  atMs,
  record: () => ({ key, value: null }),
  decoded: () => ({ kind: 'delete', id: key }),
});

/** Takes a corpus's rows in any order, and gives its records back in date order. */
export class SortedCorpus {
  /** The newest date that is not in the future; 0 if there is none. */
  private newestDateMs = 0;
  private readonly spool = new SortedSpool();
  private readonly openedAtMs = Date.now();
  private readonly idPrefix = `${randomBytes(8).toString('hex')}-`;
  private idCount = 0;
  /** A delete has no date. Sent right after its post, it is always within the ledger's reach. */
  private readonly heldDeletes = new Set<string>();

  /** The date of the corpus's end, which undated rows are given. */
  get endMs(): number {
    return this.newestDateMs || this.openedAtMs;
  }

  add(row: Decoded): void {
    if (row.kind === 'delete') {
      if (this.heldDeletes.size < MAX_HELD_DELETES) this.heldDeletes.add(row.id);
      else this.spool.add(this.newestDateMs || UNDATED, `\t\t${row.id}`);
    } else if (row.kind === 'post') {
      const { id = this.idPrefix + ++this.idCount, createdAtMs, editedAtMs } = row.post;
      if (createdAtMs && !isFuture(createdAtMs, this.openedAtMs))
        this.newestDateMs = Math.max(this.newestDateMs, createdAtMs);
      // One that brings reviews is more than a repeat.
      const undated = row.post.id !== undefined && !row.post.reviews && (createdAtMs === undefined || row.post.undated);
      // JSON holds no raw tab, and the id comes last because it may.
      this.spool.add(
        createdAtMs ?? UNDATED,
        `${encodePost({ ...row.post, id, undated, createdAtMs: undefined, editedAtMs: undefined })}\t${editedAtMs ?? ''}\t${id}`,
      );
    }
  }

  *entries(): Generator<CorpusEntry> {
    for (const { rank, text } of this.spool.sorted()) {
      const atMs = rank === UNDATED ? this.endMs : rank;
      const jsonEnd = text.indexOf('\t');
      const editedEnd = text.indexOf('\t', jsonEnd + 1);
      const json = text.slice(0, jsonEnd);
      const edited = text.slice(jsonEnd + 1, editedEnd);
      const key = text.slice(editedEnd + 1);
      const record = (shiftMs: number): OutgoingRecord => ({
        key,
        value: withDates(json, atMs + shiftMs, edited ? Number(edited) + shiftMs : undefined),
      });
      const decoded = (): Decoded => ({
        kind: 'post',
        post: Object.assign(JSON.parse(json), { createdAtMs: atMs, editedAtMs: edited ? Number(edited) : undefined }),
      });
      if (json) yield { atMs, record, decoded };
      if (!json || (this.heldDeletes.size > 0 && this.heldDeletes.delete(key))) yield deletion(atMs, key);
    }
    for (const key of this.heldDeletes) yield deletion(this.endMs, key);
  }

  close(): void {
    this.spool.close();
  }
}
