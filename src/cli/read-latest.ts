import { type FileSpan, withFileSpans } from '../archive/file-spans.js';
import { LatestPosts } from '../batch/latest-posts.js';
import type { ReadOptions } from '../formats/read-files.js';
import { readInput, reportOutcomes } from './read-input.js';

/** Reads files to their end, applying repeats, edits and deletes, and lends out the posts that are left. */
export async function withLatestPosts<T>(
  paths: readonly string[],
  values: ReadOptions,
  use: (latest: LatestPosts) => T | Promise<T>,
  onSpans?: (spans: FileSpan[]) => void,
): Promise<T> {
  const latest = new LatestPosts();
  try {
    const batches = readInput(paths, values);
    for await (const rows of onSpans ? withFileSpans(batches, onSpans) : batches) {
      const nowMs = Date.now();
      for (const row of rows) latest.add(row, nowMs);
    }
    reportOutcomes(latest.outcomes);
    return await use(latest);
  } finally {
    latest.close();
  }
}
