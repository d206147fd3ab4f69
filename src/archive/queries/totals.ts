import { Counts } from '../../panes/counts.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { type Snapshot, within } from '../snapshot.js';
import { overlaps, type Span } from '../store/manifest.js';
import { allOf, anyOf, joined, type Sql, sql, union } from '../store/sql.js';
import { SUMS, type Sums, totalsOf, verdictsAmong } from '../store/tallies.js';
import { type Filter, isFiltered, verdictsIn } from './selection.js';

const HOUR = 60;

export interface Total {
  counts: Counts;
  /** The sum of the posts' followers. Null where none gives any. */
  reach: number | null;
}

export const noTotal = (): Total => ({ counts: new Counts(), reach: null });

export function totalOf({ positive, neutral, negative, unscored, score_sum, reach, followed }: Sums): Total {
  return { counts: new Counts(positive, neutral, negative, unscored, score_sum), reach: followed > 0 ? reach : null };
}

/** Rows of `topic`, `minute` and the sums. With `byHour`, one row may stand for a whole hour of the span. */
function rowsIn(
  snapshot: Snapshot,
  of: 'kept' | undefined,
  span: Span,
  topics: readonly string[] | undefined,
  byHour: boolean,
): Sql {
  const { segments, outlived } = snapshot.manifest;
  const parts = of === 'kept' ? segments : [...segments, ...outlived];
  const hours = { from: Math.ceil(span.from / HOUR) * HOUR, to: Math.floor(span.to / HOUR) * HOUR };
  const hasHours = byHour && hours.from < hours.to;
  const edges = [
    { ...span, to: hours.from },
    { ...span, from: hours.to },
  ];
  const rest = (hasHours ? edges : [span]).filter(({ from, to }) => from < to);
  const isWanted = topics ? sql`topic IN (${joined(topics)})` : sql`true`;
  const corrections = [snapshot.corrections(), ...(of === 'kept' || outlived.length === 0 ? [] : [snapshot.spent()])];
  const posts = sql`(FROM ${union(corrections.map((rows) => sql`FROM ${rows}`))} WHERE ${within(span)})`;
  return union([
    sql`FROM ${totalsOf(verdictsAmong(posts, topics), sql`weight`)}`,
    ...snapshot.from(
      parts.filter((part) => hasHours && overlaps(part, hours)).map((part) => part.hours),
      allOf([within(hours), isWanted]),
    ),
    ...snapshot.from(
      parts.filter((part) => rest.some((edge) => overlaps(part, edge))).map((part) => part.minutes),
      allOf([anyOf(rest.map(within)), isWanted]),
    ),
  ]);
}

/** Which posts count: every one, those that can still be shown, or those of them that pass a filter. */
type Among = Filter | 'kept';

async function rowsAmong(
  snapshot: Snapshot,
  among: Among,
  span: Span,
  topics: readonly string[] | undefined,
  byHour: boolean,
): Promise<Sql> {
  if (among !== 'kept' && isFiltered(among)) return totalsOf(await verdictsIn(snapshot, span, topics, among));
  return rowsIn(snapshot, among === 'kept' ? among : undefined, span, topics, byHour);
}

/** Each topic's total, for those that have posts. */
export async function totalsIn(
  snapshot: Snapshot,
  span: Span,
  topics?: readonly string[],
  among: Among = {},
): Promise<Map<string, Total>> {
  const counted = await rowsAmong(snapshot, among, span, snapshot.isForEveryTopic ? undefined : topics, true);
  const rows = await snapshot.rows<Sums & { topic: string }>(sql`SELECT topic, ${SUMS} FROM ${counted} GROUP BY topic`);
  return new Map(rows.map((row) => [row.topic, totalOf(row)]));
}

export async function totalIn(snapshot: Snapshot, span: Span, topic: string, among?: Among): Promise<Total> {
  return (await totalsIn(snapshot, span, [topic], among)).get(topic) ?? noTotal();
}

/** How many posts there are, to size a job by. In a limited archive, a post counts once for each of its topics. */
export async function roughCountIn(snapshot: Snapshot, span: Span, among?: Among): Promise<number> {
  const topics = snapshot.history.sight?.names ?? [ALL_POSTS];
  const totals = topics.length > 0 ? await totalsIn(snapshot, span, topics, among) : undefined;
  return topics.reduce((sum, topic) => sum + (totals?.get(topic)?.counts.posts ?? 0), 0);
}

export const isAllKept = ({ manifest }: Snapshot, span: Span): boolean =>
  !manifest.outlived.some((part) => overlaps(part, span));

/** How many of a topic's posts are in its totals, and no longer kept. */
export async function goneIn(snapshot: Snapshot, span: Span, topic: string): Promise<number> {
  if (isAllKept(snapshot, span)) return 0;
  if (topic === ALL_POSTS) return (await roughCountIn(snapshot, span)) - (await roughCountIn(snapshot, span, 'kept'));
  const { counts } = await totalIn(snapshot, span, topic);
  return counts.posts - (await totalIn(snapshot, span, topic, 'kept')).counts.posts;
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** Each topic's totals between each of the `edges` and the next. */
export async function stepsIn(
  snapshot: Snapshot,
  edges: readonly number[],
  topics: readonly string[],
  among: Among = {},
): Promise<Map<string, Total[]>> {
  const span = { from: edges[0], to: edges[edges.length - 1] };
  // Steps may differ in length, so the sums are made in units that all but the last are made of.
  const unit =
    edges.slice(0, -1).reduce((unit, edge) => commonDivisor(unit, edge - span.from), 0) || span.to - span.from;
  const rows = await rowsAmong(snapshot, among, span, topics, span.from % HOUR === 0 && unit % HOUR === 0);
  const starts = sql`(SELECT unnest(starts) AS start, unnest(range(len(starts))) AS step
    FROM (SELECT from_json(${JSON.stringify(edges.slice(0, -1))}::VARCHAR, '["BIGINT"]') AS starts))`;
  const sums = await snapshot.rows<Sums & { topic: string; step: number }>(sql`SELECT topic, step, ${SUMS}
    FROM (SELECT topic, minute - (minute - ${span.from}) % ${unit} AS first, ${SUMS} FROM ${rows} GROUP BY topic, first)
    ASOF JOIN ${starts} ON first >= start GROUP BY topic, step`);
  const steps = new Map(topics.map((topic) => [topic, edges.slice(1).map(noTotal)]));
  for (const row of sums) steps.get(row.topic)?.splice(row.step, 1, totalOf(row));
  return steps;
}
