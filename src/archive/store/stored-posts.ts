// A segment's posts, as its files give them together.
import { keyOf, POST_COLUMNS } from './columns.js';
import { isCurrent, type Segment, type StoredFile } from './manifest.js';
import { scanOf } from './parquet.js';
import { joined, type Sql, sql, union } from './sql.js';

/** Gives a union every column, whatever its files lack. */
const NO_POSTS = sql`FROM recent WHERE false`;

/** An indexed segment is sorted by it, so that a topic's posts are in few groups of rows. Null stands for any topics. */
export const LONE_TOPIC = sql`CASE len(topics) WHEN 0 THEN '' WHEN 1 THEN topics[1].topic END`;

/** Some files of posts, with all of today's columns. With `topicIds`, it may leave out those that have none of them. */
export function postsIn(folder: string, files: readonly StoredFile[], topicIds?: readonly string[]): Sql {
  const scans = files.length > 0 ? [sql`FROM ${scanOf(folder, files)}`] : [];
  const isWanted = topicIds?.length ? sql`lone_topic IS NULL OR lone_topic IN (${joined(topicIds)})` : sql`true`;
  return sql`(SELECT ${POST_COLUMNS} FROM ${union([sql`SELECT *, '' AS lone_topic ${NO_POSTS}`, ...scans])} WHERE ${isWanted})`;
}

/** With the `made_by` that their files have. */
export function stampedPosts(folder: string, segments: readonly Segment[], topicIds?: readonly string[]): Sql {
  const files = segments.map(({ posts }) => posts);
  const amendments = segments.flatMap(({ amended }) => amended ?? []);
  const [posts, amended] = [postsIn(folder, files, topicIds), postsIn(folder, amendments)];
  return amendments.length > 0
    ? union([sql`FROM ${posts} ANTI JOIN ${amended} USING (serial)`, sql`FROM ${amended}`])
    : posts;
}

/** The posts that the segments' totals count, which includes those removed since. */
export function storedPosts(folder: string, segments: readonly Segment[], topicIds?: readonly string[]): Sql {
  // Most segments have been brought from the same recipes to the same one, and so can be read together.
  const alike = new Map<string, { moves: Sql[]; segments: Segment[] }>();
  for (const segment of segments) {
    const moves = (segment.made ?? []).flatMap(({ stamp, recipe }) =>
      stamp === undefined ? [] : sql`WHEN ${stamp} THEN ${recipe}`,
    );
    const key = JSON.stringify(moves);
    if (!alike.get(key)?.segments.push(segment)) alike.set(key, { moves, segments: [segment] });
  }
  const selects = [...alike.values()].map(({ moves, segments }) => {
    const recipe =
      moves.length > 0 ? sql`CASE coalesce(made_by, '') ${joined(moves, ' ')} ELSE made_by END` : sql`made_by`;
    const key = segments.every(isCurrent) ? sql`id_key` : keyOf(sql`id`);
    return sql`SELECT * REPLACE (${recipe} AS made_by, ${key} AS id_key) FROM ${stampedPosts(folder, segments, topicIds)}`;
  });
  return union(selects.length > 0 ? selects : [NO_POSTS]);
}
