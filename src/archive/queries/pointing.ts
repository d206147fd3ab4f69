import type { Snapshot } from '../snapshot.js';
import type { Segment } from '../store/manifest.js';
import { scanOf } from '../store/parquet.js';
import { joined, sql } from '../store/sql.js';

/** By their tallies, the segments in which a post of the topic points to one of these originals. */
export async function segmentsPointingTo(
  snapshot: Snapshot,
  segments: readonly Segment[],
  topic: string,
  keys: readonly string[],
): Promise<Segment[]> {
  if (segments.length === 0) return [];
  const files = segments.map(({ terms }) => terms);
  const found = await snapshot.rows<{
    filename: string;
  }>(sql`SELECT DISTINCT filename FROM ${scanOf(snapshot.folder, files)}
    WHERE kind = 'original' AND topic = ${snapshot.history.idOf(topic)} AND term IN (${joined(keys)})`);
  return segments.filter(({ terms }) => found.some(({ filename }) => filename.endsWith(terms.name)));
}
