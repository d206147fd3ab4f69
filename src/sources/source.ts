import type { OutgoingRecord } from '../log/log.js';

/** The least time between the batches of a paced or live source, each of which costs a transaction. */
export const BATCH_MS = 100;

/** One record for `posts`: a post in any supported shape, keyed by its id. A null value deletes that id. */
export type SourceRecord = OutgoingRecord;

export interface SourceBatch {
  records: SourceRecord[];
  /** Where to resume. It is saved only once these records are acknowledged. */
  cursor?: string;
}

/** A feed of posts. The next batch is asked for only after the last one is stored, so a slow log slows the feed. */
export interface Source {
  /** Names the saved cursor. */
  name: string;
  read(cursor: string | undefined, signal: AbortSignal): AsyncIterable<SourceBatch>;
}
