// Finds ids in the archive's files without reading ids.

import { keyOf } from './columns.js';
import { type IdRange, isCurrent, type Segment } from './manifest.js';
import { scanOf } from './parquet.js';
import type { Session } from './session.js';
import { type Sql, sql, union } from './sql.js';

export const compareBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** The range of some ids. It has nulls where there are none. */
export const rangeOf = (id: Sql): Sql => sql`min(${id}) AS "leastId", max(${id}) AS "greatestId"`;
export type FoundRange = IdRange | { leastId: null; greatestId: null };

export function mayHold<File extends IdRange>(files: readonly File[], range: FoundRange): File[] {
  if (range.leastId === null) return [];
  return files.filter(
    (file) => compareBytes(file.leastId, range.greatestId) <= 0 && compareBytes(file.greatestId, range.leastId) >= 0,
  );
}

/** The segments that have a post with one of the `keys`, whose ids lie in the range. */
export async function segmentsWithKeys(
  session: Session,
  folder: string,
  segments: readonly Segment[],
  keys: Sql,
  range: FoundRange,
): Promise<Segment[]> {
  const near = mayHold(segments, range);
  const scans = [true, false].flatMap((isKeyed) => {
    const files = near.filter((one) => isCurrent(one) === isKeyed).map(({ posts }) => posts);
    const key = isKeyed ? sql`id_key` : keyOf(sql`id`);
    return files.length > 0 ? sql`SELECT filename, ${key} AS id_key FROM ${scanOf(folder, files)}` : [];
  });
  if (scans.length === 0) return [];
  const found = await session.rows<{ filename: string }>(
    sql`SELECT DISTINCT filename FROM ${union(scans)} WHERE id_key IN ${keys}`,
  );
  return near.filter(({ posts }) => found.some(({ filename }) => filename.endsWith(posts.name)));
}
