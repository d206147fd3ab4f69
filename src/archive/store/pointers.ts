// A deleted post's author and link leave the posts that repost, answer or quote it.
import { POINTER_FIELDS } from '../../formats/post.js';
import { keyOf } from './columns.js';
import { type FoundRange, mayHold, rangeOf } from './id-keys.js';
import type { Manifest, Traces } from './manifest.js';
import { scanOf } from './parquet.js';
import type { Session } from './session.js';
import { anyOf, joined, type Sql, sql, trusted } from './sql.js';
import { tracesIn, tracesOf, unerasedIn } from './traces.js';

const POINTERS = POINTER_FIELDS.map(trusted);

/** Bluesky's ids hold the account, and so are the link. */
const isLink = (pointer: Sql): Sql => sql`starts_with(${pointer}.id, 'at://')`;

/** The keys of the deletes that have not been through a pass of erasing. */
export const unerasedKeys = (folder: string, manifest: Manifest): Sql =>
  sql`(SELECT id_key FROM ${tracesIn(folder, unerasedIn(manifest))} WHERE fate = 'deleted')`;

const pointsTo = (pointer: Sql, keys: Sql): Sql => sql`${keyOf(sql`${pointer}.id`)} IN ${keys}`;

/** Whether a post still tells whose one of those posts was. */
export const tellsOf = (keys: Sql): Sql =>
  anyOf(
    POINTERS.map(
      (to) => sql`((${to}.author IS NOT NULL OR quoted.author IS NOT NULL OR ${isLink(to)}) AND ${pointsTo(to, keys)})`,
    ),
  );

/** The posts, with nothing of that. */
export function withoutAuthorsOf(posts: Sql, keys: Sql): Sql {
  const pointers = POINTERS.map(
    (to) => sql`CASE WHEN (${pointsTo(to, keys)}) IS NOT TRUE THEN ${to}
      WHEN NOT ${isLink(to)} THEN struct_update(${to}, author := NULL::VARCHAR) END AS ${to}`,
  );
  return sql`(SELECT * REPLACE (${joined(pointers)}, CASE WHEN quoted IS NOT NULL AND ${pointsTo(sql`quote_of`, keys)}
    THEN struct_update(quoted, author := NULL::VARCHAR) ELSE quoted END AS quoted) FROM ${posts})`;
}

/** Makes the earlier deletes that new posts point to due for erasing again, and says whether there were any. */
export async function renewDeletes(
  session: Session,
  folder: string,
  traces: readonly Traces[],
  posts: Sql,
): Promise<boolean> {
  const deletes = traces.filter(({ isDeleted }) => isDeleted);
  if (deletes.length === 0) return false;
  const targets = sql`(SELECT id, ${keyOf(sql`id`)} AS id_key, max(serial) AS serial
    FROM (SELECT serial, unnest([${joined(POINTERS.map((to) => sql`${to}.id`))}]) AS id FROM ${posts}) WHERE id IS NOT NULL GROUP BY id)`;
  const [range] = await session.rows<FoundRange>(sql`SELECT ${rangeOf(sql`id`)} FROM ${targets}`);
  const files = mayHold(deletes, range);
  if (files.length === 0) return false;
  const due = sql`(FROM recent WHERE false UNION ALL BY NAME FROM ${targets} WHERE id_key IN (SELECT id_key FROM ${scanOf(folder, files)})
    AND id_key NOT IN (SELECT id_key FROM traces WHERE fate = 'deleted'))`;
  return (await session.run(sql`INSERT INTO traces ${tracesOf(due, 'deleted')}`)) > 0;
}
