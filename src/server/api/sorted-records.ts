import type { Order } from '../../archive/queries/orders.js';
import { rankedParts } from '../../archive/queries/posts.js';
import type { Selection } from '../../archive/queries/selection.js';
import type { Snapshot } from '../../archive/snapshot.js';
import { SortedSpool } from '../../batch/sorted-spool.js';

const CHARACTERS_AT_ONCE = 500_000;

/** The JSON of every post, in order and some at a time. It is sorted on disk, since DuckDB holds too many long rows at once. */
export async function* sortedRecords(snapshot: Snapshot, selection: Selection, order: Order): AsyncGenerator<string[]> {
  for (const part of rankedParts(snapshot, selection, order)) {
    const spool = new SortedSpool();
    try {
      for (const select of part)
        for await (const rows of snapshot.session.batches<{ rank: number; tie: number; json: string }>(select)) {
          snapshot.signal?.throwIfAborted();
          for (const { rank, tie, json } of rows) spool.add(rank, json, tie);
        }
      let lot: string[] = [];
      let characters = 0;
      for (const { text } of spool.sorted()) {
        lot.push(text);
        characters += text.length;
        if (characters < CHARACTERS_AT_ONCE) continue;
        yield lot;
        [lot, characters] = [[], 0];
      }
      if (lot.length > 0) yield lot;
    } finally {
      spool.close();
    }
  }
}
