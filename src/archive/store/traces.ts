// What stays of a post that is not kept: a hash of its id, and no text, author or link. A `deleted` one bars the id for
// good. A `gone` one has what it added to the totals, and is `spent` once an edit or a delete has taken that out again.
import { TRACED_COLUMNS } from './columns.js';
import { compareBytes, rangeOf } from './id-keys.js';
import type { IdRange, Manifest, Traces } from './manifest.js';
import { type FileWriter, scanOf } from './parquet.js';
import type { Session } from './session.js';
import { type Sql, sql, union } from './sql.js';

/** Of an id, for the range of a file. It names no account. */
const OPENING_LENGTH = 12;
export const LAST_CHARACTER = '\u{10ffff}';
/** A file with fewer is written again with the next ones. */
const FEW_TRACES = 50_000;

/** What the totals of the posts that have gone still count, and must not. */
export const SPENT = sql`(FROM traces WHERE fate = 'spent')`;

/** Rows for the table `traces`, from posts or from anything else with their columns. */
export const tracesOf = (posts: Sql, fate: 'deleted' | 'gone' | 'spent'): Sql =>
  sql`SELECT ${TRACED_COLUMNS}, ${fate} AS fate, left(id, ${OPENING_LENGTH}) AS id FROM ${posts}`;

/** Those in some files, and the recent ones. */
export const tracesIn = (folder: string, files: readonly Traces[]): Sql =>
  union([sql`FROM traces`, ...(files.length > 0 ? [sql`FROM ${scanOf(folder, files)}`] : [])]);

/** The files of deletes that posts on disk may still point to. */
export const unerasedIn = ({ traces = [], erasedBelow = 0 }: Pick<Manifest, 'traces' | 'erasedBelow'>): Traces[] =>
  traces.filter(({ isDeleted, lastSerial }) => isDeleted && lastSerial >= erasedBelow);

/** Adds rows of the table `traces` to the files. Deletes have files of their own, as they are kept longest. */
export async function keepTraces(session: Session, writer: FileWriter, files: Traces[], rows: Sql): Promise<void> {
  const kinds = await session.rows<Pick<Traces, 'isDeleted' | 'count' | 'lastSerial'> & IdRange>(
    sql`SELECT fate = 'deleted' AS "isDeleted", count(*) AS count, max(serial) AS "lastSerial", ${rangeOf(sql`id`)} FROM ${rows} GROUP BY 1`,
  );
  for (const kind of kinds) {
    const at = files.findLastIndex(({ isDeleted }) => isDeleted === kind.isDeleted);
    const earlier = files[at]?.count < FEW_TRACES ? files.splice(at, 1) : [];
    const parts = [...earlier, { ...kind, greatestId: kind.greatestId + LAST_CHARACTER }];
    const ids = parts.flatMap(({ leastId, greatestId }) => [leastId, greatestId]).sort(compareBytes);
    const all = union([
      ...earlier.map((file) => sql`FROM ${scanOf(writer.folder, [file])}`),
      sql`SELECT * EXCLUDE (id) FROM ${rows} WHERE fate ${kind.isDeleted ? sql`=` : sql`<>`} 'deleted'`,
    ]);
    await writer.check(earlier);
    files.push({
      ...(await writer.table('traces', all)),
      isDeleted: kind.isDeleted,
      count: parts.reduce((sum, { count }) => sum + count, 0),
      lastSerial: Math.max(...parts.map(({ lastSerial }) => lastSerial)),
      leastId: ids[0],
      greatestId: ids[ids.length - 1],
    });
  }
}
