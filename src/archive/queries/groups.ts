import type { Snapshot } from '../snapshot.js';
import { type Sql, sql } from '../store/sql.js';
import { SUMS, type Sums, totalsOf } from '../store/tallies.js';
import { authorKey, checkField, type Dimension, FIELD_PREFIX, valueIn } from './dimensions.js';
import { type PostFilter, select } from './selection.js';
import { type Total, totalOf } from './totals.js';

export interface Groups {
  /** How many values there are. */
  total: number;
  /** The largest first, and then the posts that have no value. Values that differ only in case are one. */
  groups: (Total & { value: string | null })[];
}

/** With `like`, only the values that hold that text. */
export async function groupsOf(
  snapshot: Snapshot,
  filter: PostFilter,
  by: Exclude<Dimension, 'topic'>,
  limit: number,
  like?: string,
): Promise<Groups> {
  if (by.startsWith(FIELD_PREFIX)) await checkField(snapshot, by.slice(FIELD_PREFIX.length));
  const { rows } = await select(snapshot, filter);
  const isWanted: Sql = like ? sql`contains(lower(topic), lower(${like}))` : sql`true`;
  // Each value is added up as a topic would be.
  const valued = sql`(FROM (SELECT ${valueIn(by)} AS topic, minute, side, value, followers FROM ${rows()}) WHERE ${isWanted})`;
  const key = by === 'author' ? authorKey(sql`topic`) : sql`lower(topic)`;
  const found = await snapshot.rows<Sums & { value: string | null; total: number }>(sql`
    WITH sums AS MATERIALIZED (SELECT min(topic) AS value, ${SUMS} FROM ${totalsOf(valued)} GROUP BY ${key})
    SELECT *, (SELECT count(value) FROM sums) AS total FROM sums
    ORDER BY value IS NOT NULL, positive + neutral + negative + unscored DESC, lower(value) LIMIT ${limit + 1}`);
  const groups = [
    ...found.filter(({ value }) => value !== null).slice(0, limit),
    ...found.filter(({ value }) => value === null),
  ];
  return { total: found[0]?.total ?? 0, groups: groups.map((row) => ({ value: row.value, ...totalOf(row) })) };
}
