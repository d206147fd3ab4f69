// A report's opening sentences, its notes, what spread and what was answered, with the posts that they open.

import type { Span } from '../../archive/store/manifest.js';
import type { Answers, Finding } from '../api/answers.js';
import { type Period, WHOLE_HISTORY } from '../api/periods.js';
import { askWithin, fromAndTo, type ReportScope } from './asking.js';
import { type ListKind, POSTS_KEPT, type PostList, SHOWN, type Stories } from './contents.js';

/** The list that a figure opens with this filter, whose first parameter is the list's kind. */
export async function listOf(
  scope: ReportScope,
  topic: string,
  span: Span,
  filter: Finding['filter'],
): Promise<PostList> {
  const [[kind, term]] = Object.entries(filter);
  const { total, posts } = await askWithin(scope, 'posts', {
    topic,
    ...fromAndTo(span),
    ...filter,
    limit: String(POSTS_KEPT),
  });
  return [kind as ListKind, term, filter.aspect_label ?? filter.label ?? '', total, posts.map(({ id }) => id)];
}

export function findingsOf(
  scope: ReportScope,
  period: Period,
  topic: readonly string[] = [],
): Promise<Answers['findings']> {
  const { against } = scope;
  return askWithin(scope, 'findings', {
    ...(period.window === WHOLE_HISTORY ? { window: WHOLE_HISTORY } : fromAndTo(period)),
    ...(against && { against }),
    topic,
  });
}

export async function gatherStories(scope: ReportScope, topic: string, period: Period): Promise<Stories> {
  const within = { topic, ...fromAndTo(period) };
  return {
    findings: await findingsOf(scope, period, [topic]),
    spread: await askWithin(scope, 'spread', { ...within, limit: SHOWN.originals }),
    replies: await askWithin(scope, 'replies', within),
    notes: await askWithin(scope, 'notes', within),
  };
}

export async function storyLists(
  scope: ReportScope,
  topic: string,
  period: Span,
  stories: Stories,
): Promise<PostList[]> {
  const { findings, spread, replies } = stories;
  const filters: Finding['filter'][] = [
    ...findings.findings.map(({ filter }) => filter).filter((filter) => Object.keys(filter).length > 0),
    ...spread.posts.flatMap(({ id, posts, reposts, replies, quotes }) =>
      Object.entries({ points_to: posts, repost_of: reposts, reply_to: replies, quote_of: quotes })
        .filter(([, count]) => count > 0)
        .map(([name]) => ({ [name]: id })),
    ),
    ...(replies.lack ? [] : [{ answered: 'true' }, { answered: 'false' }]),
  ];
  const lists: PostList[] = [];
  for (const filter of filters) lists.push(await listOf(scope, topic, period, filter));
  return lists;
}
