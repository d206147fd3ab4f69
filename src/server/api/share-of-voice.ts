import type { History } from '../../archive/history.js';
import type { TopicRow, Totals } from './answers.js';

/** Each topic's share of its group's posts. Those in no group are set against each other. */
export function withShares<Row extends Totals>(
  rows: Row[],
  history: History,
): (Row & Pick<TopicRow, 'group' | 'share'>)[] {
  const counted = rows.map((row) => ({
    row,
    group: history.groupOf(row.topic) ?? null,
    posts: row.lacks_past ? null : row.posts,
  }));
  const groupPosts = new Map<string | null, number>();
  for (const { group, posts } of counted) groupPosts.set(group, (groupPosts.get(group) ?? 0) + (posts ?? 0));
  return counted.map(({ row, group, posts }) => {
    // A share of a group that is seen in part would be wrong, or would tell of the rest.
    const whole = (history.sight?.hasGroup(group ?? undefined) ?? true) && groupPosts.get(group);
    return { ...row, group, share: whole && posts !== null ? posts / whole : null };
  });
}
