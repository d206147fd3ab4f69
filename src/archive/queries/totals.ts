import { Counts } from '../../panes/counts.js';
import { type Snapshot, within } from '../snapshot.js';
import { overlaps, type Span } from '../store/manifest.js';
import { allOf, anyOf, joined, type Sql, sql, union } from '../store/sql.js';
import { SUMS, type Sums, totalsOf, verdictsAmong } from '../store/tallies.js';

const HOUR = 60;

export interface Total {
  counts: Counts;
  /** The sum of the posts' followers. Null where none gives any. */
  reach: number | null;
}

export const noTotal = (): Total => ({ counts: new Counts(), reach: null });

function totalOf({ positive, neutral, negative, unscored, score_sum, reach, followed }: Sums): Total {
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

/** Each topic's total, for those that have posts. With `kept`, only the posts that can still be shown. */
export async function totalsIn(
  snapshot: Snapshot,
  span: Span,
  topics?: readonly string[],
  of?: 'kept',
): Promise<Map<string, Total>> {
  const rows = await snapshot.rows<Sums & { topic: string }>(
    sql`SELECT topic, ${SUMS} FROM ${rowsIn(snapshot, of, span, snapshot.isForEveryTopic ? undefined : topics, true)} GROUP BY topic`,
  );
  return new Map(rows.map((row) => [row.topic, totalOf(row)]));
}

export async function totalIn(snapshot: Snapshot, span: Span, topic: string, of?: 'kept'): Promise<Total> {
  return (await totalsIn(snapshot, span, [topic], of)).get(topic) ?? noTotal();
}

/** Rows of `topic`, `minute` and the sums, added up in steps from the start of the span. */
export async function stepsOf(
  snapshot: Snapshot,
  rows: Sql,
  span: Span,
  stepMinutes: number,
  topics: readonly string[],
): Promise<Map<string, Total[]>> {
  const length = Math.ceil((span.to - span.from) / stepMinutes);
  const steps = new Map(topics.map((topic) => [topic, Array.from({ length }, noTotal)]));
  const sums = await snapshot.rows<Sums & { topic: string; step: number }>(
    sql`SELECT topic, (minute - ${span.from}) // ${stepMinutes} AS step, ${SUMS} FROM ${rows} GROUP BY topic, step`,
  );
  for (const row of sums) steps.get(row.topic)?.splice(row.step, 1, totalOf(row));
  return steps;
}

export function stepsIn(
  snapshot: Snapshot,
  span: Span,
  stepMinutes: number,
  topics: readonly string[],
): Promise<Map<string, Total[]>> {
  const byHour = span.from % HOUR === 0 && stepMinutes % HOUR === 0;
  return stepsOf(snapshot, rowsIn(snapshot, undefined, span, topics, byHour), span, stepMinutes, topics);
}
