// Takes records of `scored` into the table of recent posts, where each replaces whatever had its id.
import { MINUTE_MS } from '../../duration.js';
import { COUNTED_COLUMNS, linesOf, parsed, piecesOf, RECORD_COLUMNS } from './columns.js';
import type { Manifest, Segment, Span, Stretch } from './manifest.js';
import { HASH_SAMPLE, scanOf } from './parquet.js';
import type { Session } from './session.js';
import { type Sql, sql, union } from './sql.js';
import { storedPosts } from './stored-posts.js';
import { stretchesJson } from './stretches.js';
import { HAS_NAMES, SET_IDS } from './topic-names.js';

const MINUTE = sql`floor(epoch_ms(created_at) / ${MINUTE_MS})::BIGINT`;
const IS_STRANGER = sql`(id IS NULL OR (text IS NULL) <> (label IS NULL) OR (text IS NOT NULL AND (created_at IS NULL OR topics IS NULL)))`;

export interface Intake {
  nextSerial: number;
  /** The minutes of the posts that came in time. */
  span: Span | undefined;
  /** All but a few of them are from this minute or later. */
  bulkMinute: number | undefined;
  topics: string[];
  made: Stretch[];
  /** Whether an earlier text is now due to be erased. */
  hasReplaced: boolean;
  /** Lines that are not records of `scored`. */
  strangers: number;
}

/** DuckDB refuses a whole batch for one line that is not JSON, or that has half a surrogate pair, as cut tweets do. */
export function mended(lines: Buffer): Buffer {
  const mend = (line: string): string => {
    try {
      // This writes whole pairs as they are, and escapes only the halves.
      return JSON.stringify(JSON.parse(line)).replace(/(\\\\)|\\ud[89a-f]../g, (_, backslash) => backslash ?? '\ufffd');
    } catch {
      return line && '{}';
    }
  };
  return Buffer.from(lines.toString().split('\n').map(mend).join('\n'));
}

const compareBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** What `segmentsWithIds` must know of some rows. */
export const ID_FACTS = sql`min(id) AS least, max(id) AS greatest, ${HASH_SAMPLE} AS hashSample`;
export type IdFacts = { least: string | null; greatest: string; hashSample: string };

/** The segments that may have a post with one of the ids of `rows`. */
export async function segmentsWithIds(
  session: Session,
  folder: string,
  segments: readonly Segment[],
  rows: Sql,
  { least, greatest, hashSample }: IdFacts,
): Promise<Segment[]> {
  if (least === null) return [];
  const near = segments.filter(
    (one) => compareBytes(one.leastId, greatest) <= 0 && compareBytes(one.greatestId, least) >= 0,
  );
  const scans = [true, false].flatMap((isHashed) => {
    const files = near.filter((one) => (one.hashSample === hashSample) === isHashed).map(({ posts }) => posts);
    const hash = isHashed ? sql`id_hash` : sql`hash(id)`;
    return files.length > 0 ? sql`SELECT filename, ${hash} AS id_hash FROM ${scanOf(folder, files)}` : [];
  });
  if (scans.length === 0) return [];
  const found = await session.rows<{ filename: string }>(
    sql`SELECT DISTINCT filename FROM ${union(scans)} WHERE id_hash IN (SELECT hash(id) FROM ${rows})`,
  );
  return near.filter(({ posts }) => found.some(({ filename }) => filename.endsWith(posts.name)));
}

/** Of the new rows. Most commits have nothing but new posts, and are spared the statements for the rest. */
interface Facts extends IdFacts {
  from: number | null;
  to: number;
  bulk: number | null;
  topics: string;
  made: string;
  named: number;
  strangers: number;
  deletes: number;
  late: number;
}

export async function takeIn(
  session: Session,
  folder: string,
  { segments }: Manifest,
  lines: Buffer,
  firstSerial: number,
): Promise<Intake> {
  let nextSerial = firstSerial;
  for (const piece of piecesOf(lines)) {
    // As text, the serial is a parameter, so one plan serves every piece.
    nextSerial += await session.run(sql`INSERT INTO recent
      SELECT ${String(nextSerial)}::VARCHAR::BIGINT + place, hash(id), CASE WHEN excluded IS NULL THEN ${MINUTE} END, ${RECORD_COLUMNS}
      FROM (SELECT place, unnest(${parsed(sql`nullif(line, '')`)}) FROM ${linesOf(piece)})`);
  }
  const isNew = sql`serial >= ${firstSerial}`;
  const fresh = sql`(FROM recent WHERE ${isNew})`;
  const survey = (): Promise<Facts[]> =>
    session.rows(sql`SELECT ${ID_FACTS}, min(minute) AS "from", max(minute) + 1 AS "to", quantile_disc(minute, 0.05) AS bulk,
      count(*) FILTER (${IS_STRANGER}) AS strangers, count(*) - count(label) AS deletes, count(excluded) AS late,
      count(*) FILTER (${HAS_NAMES}) AS named, ${stretchesJson(sql`(FROM ${fresh} WHERE text IS NOT NULL)`)} AS made,
      (SELECT to_json(list(DISTINCT coalesce(verdict.id, verdict.topic))) FROM (SELECT unnest(topics) AS verdict FROM ${fresh})) AS topics FROM ${fresh}`);
  let [facts] = await survey();
  const { strangers } = facts;
  if (strangers > 0) {
    await session.run(sql`DELETE FROM recent WHERE ${isNew} AND ${IS_STRANGER}`);
    [facts] = await survey();
  }
  if (facts.named > 0) await session.run(sql`UPDATE recent SET ${SET_IDS} WHERE ${isNew} AND ${HAS_NAMES}`);

  const holders = await segmentsWithIds(session, folder, segments, fresh, facts);
  const standing = sql`(FROM ${storedPosts(folder, holders)} WHERE id IN (SELECT id FROM ${fresh}) AND serial NOT IN (SELECT serial FROM removed))`;
  // The horizon limits the panes. A post that was counted here stays counted, however late its edit comes.
  if (facts.late > 0)
    await session.run(sql`UPDATE recent SET minute = ${MINUTE}, excluded = NULL WHERE ${isNew} AND excluded = 'past_horizon'
      AND id IN (SELECT id FROM recent WHERE minute IS NOT NULL UNION ALL SELECT id FROM ${standing} WHERE minute IS NOT NULL)`);
  let replaced =
    holders.length > 0 ? await session.run(sql`INSERT INTO removed SELECT ${COUNTED_COLUMNS} FROM ${standing}`) : 0;
  replaced += await session.run(sql`DELETE FROM recent WHERE serial IN (
    SELECT serial FROM recent WHERE id_hash IN (SELECT id_hash FROM recent GROUP BY id_hash HAVING count(*) > 1)
    QUALIFY serial < max(serial) OVER (PARTITION BY id))`);
  if (facts.deletes > 0) await session.run(sql`DELETE FROM recent WHERE ${isNew} AND text IS NULL`);
  return {
    nextSerial,
    span: facts.from === null ? undefined : { from: facts.from, to: facts.to },
    bulkMinute: facts.bulk ?? undefined,
    topics: JSON.parse(facts.topics) ?? [],
    made: JSON.parse(facts.made),
    hasReplaced: replaced > 0,
    strangers,
  };
}
