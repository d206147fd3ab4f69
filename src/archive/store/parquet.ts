import { randomBytes } from 'node:crypto';
import { join, resolve } from 'node:path';
import { SIZE_FACTS, SPARSE_NAMES } from './columns.js';
import { checkFiles, keepFile, type Segment, type Size, type StoredFile, type Totals } from './manifest.js';
import type { Session } from './session.js';
import { joined, type Sql, sql, trusted, union } from './sql.js';
import { stretchesIn } from './stretches.js';
import { kindsWithout, SUMS, termTallies, totalsOf, verdictsOf } from './tallies.js';

/** A page of posts decodes at least one whole group. */
export const ROWS_A_GROUP = 8192;

/** Writing holds several copies of a group, so long posts get smaller ones. */
const BYTES_A_GROUP = 4_000_000;
/** Recent posts are sealed at this size. All that is done to a segment must fit in DuckDB's memory. */
export const BYTES_A_SEGMENT = 24_000_000;

export const rowsAGroup = (count: number, bytes: number): number =>
  Math.min(ROWS_A_GROUP, Math.ceil((BYTES_A_GROUP * (count + 1)) / (bytes + 1)));

/** Rows as a Parquet file at `path`. Keeping their order, and trying large dictionaries, each cost a fifth more time. */
export async function copyToParquet(
  session: Session,
  rows: Sql,
  path: string,
  { isSorted = true, groupRows = ROWS_A_GROUP } = {},
): Promise<void> {
  await session.run(sql`COPY (FROM ${rows}) TO ${path} (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1,
    ROW_GROUP_SIZE ${trusted(String(groupRows))}, WRITE_BLOOM_FILTER false, DICTIONARY_SIZE_LIMIT 256,
    PRESERVE_ORDER ${isSorted ? sql`true` : sql`false`})`);
}

/** One or more of the archive's files, as a table. */
export function scanOf(folder: string, files: readonly StoredFile[]): Sql {
  return sql`read_parquet([${joined(files.map(({ name }) => resolve(folder, name)))}], hive_partitioning = false, union_by_name = true)`;
}

export const newFileName = (ending: string): string => `${randomBytes(6).toString('hex')}.${ending}`;

/** The sparse columns in which no post has a value, with commas between. */
const LACKING = trusted(`concat_ws(',', ${SPARSE_NAMES.map((name) => `if(count(${name}) = 0, '${name}', NULL)`)})`);

type Facts = Omit<Segment, keyof Totals | 'posts' | 'terms' | 'amended'> & Size & { lacking: string };

/** Writes files, which are no part of the archive until a manifest names them. */
export class FileWriter {
  constructor(
    private readonly session: Session,
    readonly folder: string,
  ) {}

  /** For files that are about to be written again: a damaged one must not be laundered into a sound one. */
  check(files: readonly StoredFile[]): Promise<void> {
    return checkFiles(this.folder, files, 'content');
  }

  async table(kind: string, rows: Sql, layout?: Parameters<typeof copyToParquet>[3]): Promise<StoredFile> {
    const name = newFileName(`${kind}.parquet`);
    await copyToParquet(this.session, rows, join(this.folder, name), layout);
    return keepFile(this.folder, name);
  }

  /** From rows of `topic`, `minute` and the sums. */
  async totals(rows: Sql): Promise<Totals> {
    const by = (minute: Sql, source: Sql): Sql =>
      sql`(SELECT topic, ${minute} AS minute, ${SUMS} FROM ${source} GROUP BY 1, 2
        HAVING sum(positive + neutral + negative + unscored) > 0 ORDER BY 2, 1)`;
    const minutes = await this.table('minutes', by(sql`minute`, rows));
    const written = scanOf(this.folder, [minutes]);
    const hours = await this.table('hours', by(sql`floor(minute / 60)::BIGINT * 60`, written));
    const [span] = await this.session.rows<{ from: number; to: number }>(
      sql`SELECT coalesce(min(minute), 0) AS "from", coalesce(max(minute) + 1, 0) AS "to" FROM ${written}`,
    );
    return { ...span, minutes, hours };
  }

  /** None where there are no posts, and several where they are too large for one. `asStored` has the last word on them. */
  async segments(posts: Sql, asStored = (rows: Sql): Sql => rows): Promise<Segment[]> {
    const [{ lacking, ...facts }] = await this.session.rows<Facts>(
      sql`SELECT count(*) AS count, count(*) FILTER (len(topics) = 0) AS unmatched, min(serial) AS firstSerial,
        max(serial) AS lastSerial, min(id) AS leastId, max(id) AS greatestId, ${SIZE_FACTS}, ${LACKING} AS lacking FROM ${posts}`,
    );
    if (facts.count === 0) return [];
    if (facts.count > 1 && facts.textBytes > 1.25 * BYTES_A_SEGMENT) {
      const middle = Math.floor((facts.firstSerial + facts.lastSerial) / 2);
      const half = (test: Sql): Promise<Segment[]> => this.segments(sql`(FROM ${posts} WHERE ${test})`, asStored);
      return [...(await half(sql`serial <= ${middle}`)), ...(await half(sql`serial > ${middle}`))];
    }
    const terms = termTallies(verdictsOf(posts), kindsWithout(lacking.split(',')));
    const rows = lacking ? sql`(SELECT * EXCLUDE (${trusted(lacking)}) FROM ${asStored(posts)})` : asStored(posts);
    const layout = { isSorted: false, groupRows: rowsAGroup(facts.count, facts.textBytes) };
    const segment = {
      ...facts,
      made: await stretchesIn(this.session, posts),
      ...(await this.totals(totalsOf(verdictsOf(posts)))),
      posts: await this.table('posts', rows, layout),
      terms: await this.table('terms', sql`(FROM ${union(terms)} ORDER BY kind, topic)`),
    };
    return [segment];
  }
}
