// Which version of a post stands, by the ledger's rule: a delete, else the latest `edited_at`, else the last to come.
import { COUNTED_COLUMNS, MINUTE, TRACED_COLUMNS } from './columns.js';
import { type FoundRange, mayHold, segmentsWithKeys } from './id-keys.js';
import type { Manifest } from './manifest.js';
import type { Session } from './session.js';
import { numberSet, type Sql, sql, union } from './sql.js';
import { storedPosts } from './stored-posts.js';
import { tracesIn, tracesOf } from './traces.js';

/** One of several with the same id. */
interface Version {
  serial: number;
  place: 'recent' | 'stored' | 'gone' | 'deleted';
  stands: boolean;
  /** Of the last to come. */
  lastSerial: number;
  /** It was past the horizon, and another was not. */
  isOwedCount: boolean;
  /** An earlier one had its minute. */
  isAgain: boolean;
}

export interface Settled {
  hasLosers: boolean;
  /** The serials of posts that the archive had already, in the same minute. */
  again: number[];
}

/** A list of ids and texts must not take a post's date and author away. One that has gone is known by its id alone. */
function dropUndatedRepeats(session: Session, firstSerial: number, kept: Sql[], traced: Sql): Promise<number> {
  const words = sql`replace(text, chr(13), '')`;
  const isCandidate = sql`serial >= ${firstSerial} AND undated`;
  const dated = union([
    ...kept.map(
      (posts) => sql`SELECT id_key, edited_at, minute, ${words} AS words FROM ${posts}
        WHERE undated IS NULL AND id_key IN (SELECT id_key FROM recent WHERE ${isCandidate})`,
    ),
    sql`SELECT id_key, edited_at, minute, NULL AS words FROM ${traced} WHERE fate = 'gone'`,
  ]);
  return session.run(sql`DELETE FROM recent WHERE ${isCandidate} AND EXISTS (FROM ${dated} AS known
    WHERE known.id_key = recent.id_key AND known.edited_at IS NOT DISTINCT FROM recent.edited_at
      AND known.minute IS NOT NULL AND coalesce(known.words = ${words}, true))`);
}

/** Among the ids that are in no file yet. It takes a fifth of the time that ranking their versions does. */
async function hasRepeats(session: Session): Promise<boolean> {
  const [{ repeats }] = await session.rows<{ repeats: number }>(sql`SELECT count(*) - count(DISTINCT id_key) AS repeats
    FROM (SELECT id_key FROM recent UNION ALL SELECT id_key FROM traces)`);
  return repeats > 0;
}

/** Leaves one version of each id that has come since `firstSerial`, and takes the others out of every total. */
export async function settleVersions(
  session: Session,
  folder: string,
  { segments, traces = [] }: Manifest,
  firstSerial: number,
  range: FoundRange & { undated: number },
): Promise<Settled> {
  const keys = sql`(SELECT id_key FROM recent WHERE serial >= ${firstSerial})`;
  const holders = await segmentsWithKeys(session, folder, segments, keys, range);
  const near = mayHold(traces, range);
  if (holders.length + near.length === 0 && !(await hasRepeats(session))) return { hasLosers: false, again: [] };
  const stored = sql`(FROM ${storedPosts(folder, holders)} ANTI JOIN removed USING (serial))`;
  const traced = sql`(FROM ${tracesIn(folder, near)} WHERE id_key IN ${keys}
    QUALIFY NOT bool_or(fate = 'spent') OVER (PARTITION BY id_key, serial))`;
  if (range.undated > 0)
    await dropUndatedRepeats(session, firstSerial, [sql`recent`, ...(holders.length > 0 ? [stored] : [])], traced);
  const kept = (posts: Sql, place: string): Sql =>
    sql`SELECT id_key, serial, edited_at, minute, excluded, label IS NULL AS is_delete, ${place} AS place FROM ${posts} WHERE id_key IN ${keys}`;
  const all = union([
    kept(sql`recent`, 'recent'),
    ...(holders.length > 0 ? [kept(stored, 'stored')] : []),
    sql`SELECT id_key, serial, edited_at, minute, fate = 'deleted' AS is_delete, fate AS place FROM ${traced}`,
  ]);
  const versions = await session.rows<Version>(sql`WITH versions AS MATERIALIZED ${all}
    SELECT serial, place, max(serial) OVER post AS "lastSerial",
      row_number() OVER (post ORDER BY is_delete DESC, if(is_delete, serial, 0), edited_at DESC NULLS LAST, serial DESC) = 1 AS stands,
      excluded = 'past_horizon' AND count(minute) OVER post > 0 AS "isOwedCount",
      serial > min(serial) OVER (PARTITION BY id_key, minute) AS "isAgain"
    FROM versions WHERE id_key IN (SELECT id_key FROM versions GROUP BY id_key HAVING count(*) > 1)
    WINDOW post AS (PARTITION BY id_key)`);

  const each = async (test: (version: Version) => boolean, statement: (isOne: Sql) => Sql): Promise<void> => {
    const serials = versions.filter(test).map(({ serial }) => serial);
    if (serials.length > 0) await session.run(statement(sql`serial IN ${numberSet(serials)}`));
  };
  const losing = (place: Version['place']) => (one: Version) => one.place === place && !one.stands;
  const owed = (place: Version['place']) => (one: Version) => one.place === place && one.stands && one.isOwedCount;
  await each(
    losing('gone'),
    (isOne) =>
      sql`INSERT INTO traces ${tracesOf(
        sql`(SELECT ${TRACED_COLUMNS}, whole_id AS id FROM ${traced}
      JOIN (SELECT DISTINCT id_key, id AS whole_id FROM recent) USING (id_key) WHERE ${isOne})`,
        'spent',
      )}`,
  );
  await each(losing('recent'), (isOne) => sql`DELETE FROM recent WHERE ${isOne}`);
  // The horizon limits the panes. A post that was counted here stays counted, however late its edit comes.
  await each(owed('recent'), (isOne) => sql`UPDATE recent SET minute = ${MINUTE}, excluded = NULL WHERE ${isOne}`);
  const moved = versions.filter(owed('stored'));
  if (moved.length > 0)
    await session.run(sql`INSERT INTO recent BY NAME
      SELECT * EXCLUDE (last) REPLACE (last AS serial, ${MINUTE} AS minute, NULL AS excluded) FROM ${stored}
      JOIN (FROM ${numberSet(moved.map(({ serial }) => serial))} AS old(serial)
        POSITIONAL JOIN ${numberSet(moved.map(({ lastSerial }) => lastSerial))} AS taken(last)) USING (serial)`);
  await each(
    (one) => losing('stored')(one) || owed('stored')(one),
    (isOne) => sql`INSERT INTO removed SELECT ${COUNTED_COLUMNS} FROM ${stored} WHERE ${isOne}`,
  );
  return {
    hasLosers: versions.length > 0,
    again: versions.filter(({ isAgain, place }) => isAgain && place === 'recent').map(({ serial }) => serial),
  };
}
