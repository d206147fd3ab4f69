import type { Span } from '../../archive/store/manifest.js';
import { sql } from '../../archive/store/sql.js';
import type { Group } from '../api/answers.js';
import { filterOf } from '../api/filters.js';
import { askWithin, fromAndTo, type ReportScope, rowsIn } from './asking.js';
import { type Insights, type ListKind, POSTS_KEPT, type PostList, SHOWN } from './contents.js';

/** Every topic has the lists of these values already. */
const LISTED = ['lang', 'emotion', 'label', 'topic'];

async function groupList(scope: ReportScope, topic: string, period: Span, group: Group): Promise<PostList> {
  const [[kind, value]] = Object.entries(group.filter);
  const filter = await filterOf(scope.snapshot, new URLSearchParams(group.filter));
  const [slice, own] = [await rowsIn(scope, topic, period), await rowsIn({ ...scope, filter }, topic, period)];
  const posts = await scope.snapshot.rows<{ id: string }>(
    sql`SELECT id FROM ${slice} WHERE serial IN (SELECT serial FROM ${own}) ORDER BY created_at DESC, serial DESC LIMIT ${POSTS_KEPT}`,
  );
  return [
    kind as ListKind,
    kind === 'author' ? value.toLowerCase() : value,
    '',
    group.posts,
    posts.map(({ id }) => id),
  ];
}

/** By the report's own choice and by emotion, with the posts that their rows open. */
export async function gatherBreakdowns(
  scope: ReportScope,
  topic: string,
  period: Span,
): Promise<[Insights['breakdowns'], PostList[]]> {
  const breakdowns: Insights['breakdowns'] = {};
  const lists: PostList[] = [];
  for (const by of new Set([scope.by, 'emotion'])) {
    breakdowns[by] = await askWithin(scope, 'breakdown', { topic, ...fromAndTo(period), by, limit: SHOWN.groups });
    const { groups = [], total } = breakdowns[by];
    for (const group of by === scope.by || total ? groups : [])
      if (group.value === null || !LISTED.includes(by)) lists.push(await groupList(scope, topic, period, group));
  }
  return [breakdowns, lists];
}
