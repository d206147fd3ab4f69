// Takes records of `scored` into the table of recent posts.
import { DAY_MINUTES } from '../../duration.js';
import { keyOf, linesOf, MINUTE, parsed, piecesOf, RECORD_COLUMNS, SIZE_FACTS } from './columns.js';
import { type FoundRange, rangeOf } from './id-keys.js';
import type { Manifest, Size, Span, Stretch } from './manifest.js';
import { renewDeletes } from './pointers.js';
import type { Session } from './session.js';
import { numberSet, sql } from './sql.js';
import { stretchesJson } from './stretches.js';
import { HAS_NAMES, SET_IDS } from './topic-names.js';
import { tracesOf } from './traces.js';
import { settleVersions } from './versions.js';

const IS_STRANGER = sql`(id IS NULL OR (text IS NULL) <> (label IS NULL) OR (text IS NOT NULL AND (created_at IS NULL OR topics IS NULL)))`;

export interface Intake extends Size {
  nextSerial: number;
  /** Day by day, the minutes of the posts that came in time and were not there before. */
  spans: Span[];
  /** All but a few of them are from this minute or later. */
  bulkMinute: number | undefined;
  topics: string[];
  made: Stretch[];
  /** Whether something on disk is now due to be erased. */
  hasErasable: boolean;
  /** Lines that are not records of `scored`. */
  strangers: number;
}

/** Of the new rows. Most commits have nothing but new posts, and are spared the statements for the rest. */
type Facts = FoundRange &
  Size &
  Record<'topics' | 'made', string> &
  Record<'named' | 'strangers' | 'deletes' | 'undated', number>;

export async function takeIn(
  session: Session,
  folder: string,
  manifest: Manifest,
  lines: Buffer,
  firstSerial: number,
): Promise<Intake> {
  let nextSerial = firstSerial;
  for (const piece of piecesOf(lines)) {
    // As text, the serial is a parameter, so one plan serves every piece.
    nextSerial += await session.run(sql`INSERT INTO recent
      SELECT ${String(nextSerial)}::VARCHAR::BIGINT + place, ${keyOf(sql`id`)}, CASE WHEN excluded IS NULL THEN ${MINUTE} END, ${RECORD_COLUMNS}
      FROM (SELECT place, unnest(try(${parsed(sql`line`)})) FROM ${linesOf(piece)})`);
  }
  const isNew = sql`serial >= ${firstSerial}`;
  const fresh = sql`(FROM recent WHERE ${isNew})`;
  const survey = (): Promise<Facts[]> =>
    session.rows(sql`SELECT ${rangeOf(sql`id`)}, ${SIZE_FACTS},
      count(*) FILTER (${IS_STRANGER}) AS strangers, count(*) - count(label) AS deletes, count(undated) AS undated,
      count(*) FILTER (${HAS_NAMES}) AS named, ${stretchesJson(sql`(FROM ${fresh} WHERE text IS NOT NULL)`)} AS made,
      (SELECT to_json(list(DISTINCT coalesce(verdict.id, verdict.topic))) FROM (SELECT unnest(topics) AS verdict FROM ${fresh})) AS topics FROM ${fresh}`);
  let [facts] = await survey();
  const { strangers } = facts;
  if (strangers > 0) {
    await session.run(sql`DELETE FROM recent WHERE ${isNew} AND ${IS_STRANGER}`);
    [facts] = await survey();
  }
  if (facts.named > 0) await session.run(sql`UPDATE recent SET ${SET_IDS} WHERE ${isNew} AND ${HAS_NAMES}`);

  const { hasLosers, again } = await settleVersions(session, folder, manifest, firstSerial, facts);
  if (facts.deletes > 0) {
    await session.run(sql`INSERT INTO traces ${tracesOf(sql`(FROM ${fresh} WHERE text IS NULL)`, 'deleted')}`);
    await session.run(sql`DELETE FROM recent WHERE ${isNew} AND text IS NULL`);
  }
  const hasRenewed = await renewDeletes(session, folder, manifest.traces ?? [], fresh);
  const days = await session.rows<Span & { bulk: number }>(sql`WITH counted AS (
      SELECT minute FROM ${fresh} WHERE minute IS NOT NULL AND serial NOT IN ${numberSet(again)})
    SELECT min(minute) AS "from", max(minute) + 1 AS "to", (SELECT quantile_disc(minute, 0.05) FROM counted) AS bulk
    FROM counted GROUP BY minute // ${DAY_MINUTES}`);
  return {
    nextSerial,
    textBytes: facts.textBytes,
    oldestMinute: facts.oldestMinute,
    spans: days.map(({ from, to }) => ({ from, to })),
    bulkMinute: days[0]?.bulk,
    topics: JSON.parse(facts.topics) ?? [],
    made: JSON.parse(facts.made),
    hasErasable: hasLosers || hasRenewed || facts.deletes > 0,
    strangers,
  };
}
