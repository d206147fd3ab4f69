import type { ScoredRecord } from '../../task/scored-record.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { type Snapshot, within } from '../snapshot.js';
import { parsed } from '../store/columns.js';
import { overlaps, type Segment, type Span } from '../store/manifest.js';
import { copyToParquet, ROWS_A_GROUP } from '../store/parquet.js';
import { joined, type Sql, sql } from '../store/sql.js';
import { TERM_KINDS } from '../store/tallies.js';
import { isAfter, NEWEST_FIRST, type Order, type Place, ranked, ranksIn } from './orders.js';
import { RECORD_JSON, recordsAt } from './records.js';
import { type PostFilter, type Selection, select } from './selection.js';
import { termRows } from './terms.js';
import { totalIn } from './totals.js';

const ALL_TIME = { from: -1e12, to: 1e12 };

/** From the totals or the tallies where they have the answer, which spares reading the posts. */
export async function countPosts(snapshot: Snapshot, filter: PostFilter, selection: Selection): Promise<number> {
  const { span = ALL_TIME, topic = ALL_POSTS, label, aspectLabel, ...rest } = filter;
  const given = Object.entries(rest).filter(([, value]) => value);
  if (given.length === 0) {
    const { counts } = await totalIn(snapshot, span, topic, 'kept');
    return label ? counts[label] : counts.posts;
  }
  const [[name, term]] = given;
  // Aspects are tallied by their own side alone, and only where they take one.
  const isTallied = name !== 'aspect' || (!label && (aspectLabel === 'positive' || aspectLabel === 'negative'));
  const kind = isTallied && TERM_KINDS.find((one) => one === name);
  const side = kind === 'aspect' ? aspectLabel : label;
  const [{ count }] = await snapshot.rows<{ count: number }>(
    kind && given.length === 1
      ? sql`SELECT coalesce(sum(posts), 0) AS count FROM ${termRows(snapshot, span, [topic], [kind])} WHERE lower(term) = lower(${String(term)}) AND ${side ? sql`side = ${side}` : sql`true`}`
      : sql`SELECT count(*) AS count FROM ${selection.rows()}`,
  );
  return count;
}

/** How many posts there are up to a place, by now. */
export async function countUpTo(snapshot: Snapshot, selection: Selection, order: Order, place: Place): Promise<number> {
  const segments = selection.segments.filter((segment) => ranksIn(segment, selection, order)[0] <= place.rank);
  const [{ count }] = await snapshot.rows<{ count: number }>(
    sql`SELECT count(*) AS count FROM ${ranked(selection.rows(segments), order)} WHERE NOT ${isAfter(place, order)}`,
  );
  return count;
}

/** In order of time, the posts cut at the segments' starts, so that no sort is of more than a segment or two. */
function* partsOf(selection: Selection, { by, isDescending }: Order): Generator<[readonly Segment[], Sql]> {
  if (by !== 'time' || selection.isExcluded) return yield [selection.segments, sql`true`];
  const starts = new Set(selection.segments.map(({ from }) => from).sort((a, b) => a - b));
  const cuts = [ALL_TIME.from, ...starts, ALL_TIME.to];
  const spans = cuts.slice(1).map((to, at) => ({ from: cuts[at], to }));
  for (const span of isDescending ? spans.reverse() : spans)
    yield [selection.segments.filter((segment) => overlaps(segment, span)), within(span)];
}

/**
 * Parts that follow the order, each as selects of `rank`, `tie` and `json` that do not. A select reads one segment, as
 * DuckDB's memory cannot hold the JSON of two with long posts.
 */
export function* rankedParts(snapshot: Snapshot, selection: Selection, order: Order): Generator<Sql[]> {
  for (const [segments, isInPart] of partsOf(selection, order)) {
    const selectOf = (among: Segment[], test: Sql): Sql => {
      const rows = snapshot.shown(sql`(FROM ${selection.rows(among)} WHERE ${isInPart} AND ${test})`);
      return sql`SELECT rank, tie, ${RECORD_JSON} AS json FROM ${ranked(rows, order)}`;
    };
    yield [
      ...segments.map((one) => selectOf([one], sql`serial BETWEEN ${one.firstSerial} AND ${one.lastSerial}`)),
      selectOf([], sql`serial >= ${snapshot.manifest.nextSerial}`),
    ];
  }
}

/** The user's own columns that any of the posts has. */
export async function fieldNames(snapshot: Snapshot, selection: Selection): Promise<string[]> {
  const rows = await snapshot.rows<{ name: string }>(
    sql`SELECT DISTINCT unnest(json_keys(fields)) AS name FROM ${selection.rows()} ORDER BY name`,
  );
  return rows.map(({ name }) => name);
}

/**
 * From files with the JSON of a record on each line, each with its count of lines, and all but the last of one size.
 * DuckDB holds several whole files and groups of rows at once, so the file with the longest lines sizes the groups.
 */
export function writeParquet(snapshot: Snapshot, files: ReadonlyMap<string, number>, path: string): Promise<void> {
  const rows = sql`(SELECT unnest(${parsed(sql`json`)}) FROM read_ndjson_objects([${joined([...files.keys()])}], hive_partitioning = false))`;
  const groupRows = Math.min(ROWS_A_GROUP, ...[...files.values()].slice(0, -1));
  return copyToParquet(snapshot.session, rows, path, { groupRows });
}

/** The whole records of some ids, newest first. */
export async function recordsOf(
  snapshot: Snapshot,
  ids: readonly string[],
  filter: PostFilter = {},
): Promise<ScoredRecord[]> {
  const { rows } = await select(snapshot, { ...filter, ids });
  return recordsAt(
    snapshot,
    await snapshot.rows(sql`SELECT serial FROM ${ranked(rows(), NEWEST_FIRST)} ORDER BY rank, tie`),
  );
}

/** Of the post that came last, or one that came with it. */
export async function latestId(snapshot: Snapshot): Promise<string | undefined> {
  const [{ id }] = await snapshot.rows<{ id: string | null }>(sql`SELECT arg_max(id, serial) AS id FROM recent`);
  return id ?? snapshot.manifest.segments.at(-1)?.greatestId;
}

export async function newestMinute(snapshot: Snapshot, span: Span): Promise<number | undefined> {
  const latest = snapshot
    .segmentsIn(span)
    .toSorted((a, b) => a.to - b.to)
    .slice(-1);
  const [{ minute }] = await snapshot.rows<{ minute: number | null }>(
    sql`SELECT max(minute) AS minute FROM ${snapshot.posts(latest)} WHERE ${within(span)}`,
  );
  return minute ?? undefined;
}
