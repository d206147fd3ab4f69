import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { keepFile, type Segment, type StoredFile, type Totals } from './manifest.js';
import type { Session } from './session.js';
import { joined, type Sql, sql, trusted, union } from './sql.js';
import { stretchesIn } from './stretches.js';
import { SUMS, TERM_KINDS, termTallies, totalsOf, verdictsOf } from './tallies.js';

/** A page of posts decodes at least one whole group. */
const ROWS_A_GROUP = 8192;

export const HASH_SAMPLE = sql`hash('a sample that is longer than a word')::VARCHAR`;

/** Rows as a Parquet file at `path`. Keeping their order, and trying large dictionaries, each cost a fifth more time. */
export async function copyToParquet(session: Session, rows: Sql, path: string, isSorted = true): Promise<void> {
  await session.run(sql`COPY (FROM ${rows}) TO ${path} (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1,
    ROW_GROUP_SIZE ${trusted(String(ROWS_A_GROUP))}, WRITE_BLOOM_FILTER false, DICTIONARY_SIZE_LIMIT 256,
    PRESERVE_ORDER ${isSorted ? sql`true` : sql`false`})`);
}

/** One or more of the archive's files, as a table. */
export function scanOf(folder: string, files: readonly StoredFile[]): Sql {
  return sql`read_parquet([${joined(files.map(({ name }) => join(folder, name)))}], hive_partitioning = false, union_by_name = true)`;
}

export const newFileName = (ending: string): string => `${randomBytes(6).toString('hex')}.${ending}`;

/** Writes files, which are no part of the archive until a manifest names them. */
export class FileWriter {
  constructor(
    private readonly session: Session,
    private readonly folder: string,
  ) {}

  async table(kind: string, rows: Sql, isSorted = true): Promise<StoredFile> {
    const name = newFileName(`${kind}.parquet`);
    await copyToParquet(this.session, rows, join(this.folder, name), isSorted);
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

  /** Undefined where there are no posts. */
  async segment(posts: Sql): Promise<Segment | undefined> {
    const [facts] = await this.session.rows<Omit<Segment, keyof Totals | 'posts' | 'terms' | 'amended'>>(
      sql`SELECT count(*) AS count, count(*) FILTER (len(topics) = 0) AS unmatched, min(serial) AS firstSerial,
        max(serial) AS lastSerial, min(id) AS leastId, max(id) AS greatestId, ${HASH_SAMPLE} AS hashSample FROM ${posts}`,
    );
    if (facts.count === 0) return undefined;
    const terms = termTallies(verdictsOf(posts), TERM_KINDS);
    return {
      ...facts,
      made: await stretchesIn(this.session, posts),
      ...(await this.totals(totalsOf(verdictsOf(posts)))),
      posts: await this.table('posts', sql`(SELECT * REPLACE (hash(id) AS id_hash) FROM ${posts})`, false),
      terms: await this.table('terms', sql`(FROM ${union(terms)} ORDER BY kind, topic)`),
    };
  }
}
