import { SortedCorpus } from '../batch/sorted-corpus.js';
import type { Decoded } from '../formats/post.js';
import { pause } from '../log/pause.js';
import { BATCH_MS, type Source, type SourceBatch, type SourceRecord } from './source.js';

const MAX_BATCH_RECORDS = 2000;
const MAX_BATCH_CHARACTERS = 1_000_000;

export interface Pace {
  /** Records a second. */
  rate?: number;
  /** A multiple of the corpus's own pace. */
  speed?: number;
  /** Paced, each post is dated when it is due. Flat out, the corpus keeps its spacing and ends now. */
  retime?: boolean;
}

async function* paced(
  corpus: SortedCorpus,
  { rate, speed, retime }: Pace,
  signal: AbortSignal,
): AsyncGenerator<SourceBatch> {
  const startMs = Date.now();
  let firstMs: number | undefined;
  let count = 0;
  let clockMs = startMs;
  let records: SourceRecord[] = [];
  let characters = 0;
  for (const entry of corpus.entries()) {
    // Nobody wants to wait for a post dated 2099.
    const atMs = Math.min(entry.atMs, corpus.endMs);
    firstMs ??= atMs;
    const dueMs =
      startMs + Math.floor(Math.max(rate ? (count++ * 1000) / rate : 0, speed ? (atMs - firstMs) / speed : 0));
    if (dueMs > clockMs || records.length >= MAX_BATCH_RECORDS || characters >= MAX_BATCH_CHARACTERS) {
      if (records.length > 0) yield { records };
      records = [];
      characters = 0;
      const wakeMs = dueMs > clockMs ? Math.max(dueMs, clockMs + BATCH_MS) : 0;
      do await pause(wakeMs - Date.now(), signal);
      while (Date.now() < wakeMs && !signal.aborted);
      if (signal.aborted) return;
      clockMs = Date.now();
    }
    const shiftMs = rate || speed ? dueMs - atMs : startMs - corpus.endMs;
    const record = entry.record(retime && entry.atMs === atMs ? shiftMs : 0);
    records.push(record);
    characters += record.value?.length ?? 0;
  }
  if (records.length > 0) yield { records };
}

/**
 * Sends rows in date order, in bounded memory. Undated rows take the corpus's newest date, or else now, and rows
 * still with no id get one that no other replay will use. Skipped and rejected rows are left out.
 */
export function corpusSource(rows: AsyncIterable<readonly Decoded[]>, pace: Pace = {}): Source {
  return {
    name: 'corpus',
    async *read(_cursor, signal): AsyncGenerator<SourceBatch> {
      const corpus = new SortedCorpus();
      try {
        for await (const batch of rows) {
          if (signal.aborted) return;
          for (const row of batch) corpus.add(row);
        }
        yield* paced(corpus, pace, signal);
      } finally {
        corpus.close();
      }
    },
  };
}
