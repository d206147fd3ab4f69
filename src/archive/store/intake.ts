// Takes records of `scored` into the table of recent posts.
import { DAY_MINUTES } from '../../duration.js';
import { keyOf, linesOf, MINUTE, parsed, piecesOf, RECORD_COLUMNS, SIZE_FACTS } from './columns.js';
import { type FoundRange, rangeOf } from './id-keys.js';
import type { Manifest, Size, Span, Stretch } from './manifest.js';
import { renewDeletes } from './pointers.js';
import type { Session } from './session.js';
import { numberSet, sql } from './sql.js';
import { joinedStretches } from './stretches.js';
import { HAS_NAMES, SET_IDS } from './topic-names.js';
import { tracesOf } from './traces.js';
import { settleVersions } from './versions.js';

const IS_STRANGER = sql`(id IS NULL OR (text IS NULL) <> (label IS NULL) OR (text IS NOT NULL AND (created_at IS NULL OR topics IS NULL)))`;

const FEW_SHARE = 0.05;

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
  hasReviews: boolean;
  /** Lines that are not records of `scored`. */
  strangers: number;
}

/** Of the new rows. Most commits have nothing but new posts, and are spared the statements for the rest. */
type Facts = FoundRange &
  Size &
  Record<'topics', string> &
  Record<'named' | 'strangers' | 'deletes' | 'undated' | 'reviewed', number>;

/** The new rows of one recipe and minute, and how many of them the archive did not have there before. */
type Minute = { recipe: string; minute: number | null; posts: number };
type CountedMinute = Minute & { minute: number };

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
      count(*) FILTER (${HAS_NAMES}) AS named, count(reviewed) AS reviewed,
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
  const minutes = await session.rows<Minute>(sql`SELECT coalesce(made_by, '') AS recipe, minute,
    count(*) FILTER (${again.length > 0 ? sql`serial NOT IN ${numberSet(again)}` : sql`true`}) AS posts FROM ${fresh} GROUP BY 1, 2 ORDER BY 2, 1`);
  return {
    nextSerial,
    textBytes: facts.textBytes,
    oldestMinute: facts.oldestMinute,
    ...extentOf(minutes.filter((row): row is CountedMinute => row.minute !== null && row.posts > 0)),
    topics: JSON.parse(facts.topics) ?? [],
    made: joinedStretches(
      minutes.map(({ recipe, minute }) => ({ recipe, from: minute ?? 0, to: minute === null ? 0 : minute + 1 })),
    ),
    hasErasable: hasLosers || hasRenewed || facts.deletes > 0,
    hasReviews: facts.reviewed > 0,
    strangers,
  };
}

/** From minutes in order. */
function extentOf(minutes: readonly CountedMinute[]): Pick<Intake, 'spans' | 'bulkMinute'> {
  const days = new Map<number, Span>();
  let early = FEW_SHARE * minutes.reduce((sum, { posts }) => sum + posts, 0);
  let bulkMinute: number | undefined;
  for (const { minute, posts } of minutes) {
    const day = Math.floor(minute / DAY_MINUTES);
    days.set(day, { from: days.get(day)?.from ?? minute, to: minute + 1 });
    early -= posts;
    if (early <= 0) bulkMinute ??= minute;
  }
  return { spans: [...days.values()], bulkMinute };
}
