import type { Span } from '../../archive/store/manifest.js';
import { type Sql, sql } from '../../archive/store/sql.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { Answers, TopicRow } from '../api/answers.js';
import { laterHalf } from '../api/later-half.js';
import { spanBetween } from '../api/periods.js';
import { askWithin, asRefused, fromAndTo, queryLists, type ReportScope, rowsIn, sliceWith } from './asking.js';
import { gatherBreakdowns } from './breakdowns.js';
import { type Insights, POSTS_KEPT, type PostList, type Refused, SHOWN, type Slice } from './contents.js';

const POSTS_SOUGHT_IN = 1000;

export interface Gathered {
  insights: Insights;
  /** Of the whole period. */
  lists: PostList[];
  slices: Slice[];
}

async function wordLists(scope: ReportScope, rows: Sql, words: Answers['words']): Promise<PostList[]> {
  const lists: PostList[] = [];
  for (const side of ['positive', 'negative'] as const) {
    const queries = words[side].terms.map(({ q }) => q);
    const found = await queryLists(scope, sql`(FROM ${rows} WHERE side = ${side})`, queries, POSTS_KEPT, {
      broad: true,
    });
    lists.push(...found.map(([kind, q, , total, ids]): PostList => [kind, q, side, total, ids]));
  }
  return lists;
}

/** A theme is large and its size is known, so its posts are sought only among the newest. */
async function themeLists(scope: ReportScope, rows: Sql, { themes }: Answers['themes']): Promise<PostList[]> {
  const newest = sql`(FROM ${rows} ORDER BY created_at DESC, serial LIMIT ${POSTS_SOUGHT_IN})`;
  const queries = themes.map(({ q }) => q);
  const lists = await queryLists(scope, newest, queries, POSTS_KEPT, { broad: true });
  const ids = lists.map((list, place) => [...new Set([...list[4], themes[place].typical.id])]);
  return themes.map(({ q, posts }, place) => ['q', q, '', posts, ids[place]]);
}

async function trendsIn(
  scope: ReportScope,
  topic: string,
  span: Span,
  against?: string,
): Promise<[Answers['trends'] | Refused, PostList[]]> {
  const { from: start, to: end } = fromAndTo(span);
  if (span.from <= (scope.span?.from ?? 0))
    return [{ window: null, start, end, posts_gone: 0, comparable: false, previous_coverage: 'none', terms: [] }, []];
  const trends = await askWithin(scope, 'trends', {
    topic,
    ...fromAndTo(span),
    ...(against && { against }),
    limit: SHOWN.terms,
  }).catch(asRefused);
  const queries = 'terms' in trends ? trends.terms.map(({ q }) => q) : [];
  return [trends, await queryLists(scope, await rowsIn(scope, topic, span), queries, POSTS_KEPT)];
}

/** Against the period before, or where that has no posts, in the period's later half. */
async function gatherTrends(scope: ReportScope, topic: string, period: Span, gathered: Gathered): Promise<void> {
  const [trends, lists] = await trendsIn(scope, topic, period, scope.against);
  gathered.insights.trends = trends;
  gathered.lists.push(...lists);
  const data = fromAndTo(scope.span ?? period);
  const half =
    'terms' in trends &&
    !trends.comparable &&
    !trends.is_mixed &&
    laterHalf(trends, { start: data.from, end: data.to });
  if (!half) return;
  const span = spanBetween(half.from, half.to);
  const [laterTrends, laterLists] = await trendsIn(scope, topic, span);
  gathered.insights.laterTrends = laterTrends;
  gathered.slices.push(await sliceWith(scope, topic, span, laterLists));
}

/** Who is talking and about what, with the posts that those figures open. */
export async function gatherInsights(scope: ReportScope, { topic, reach }: TopicRow, period: Span): Promise<Gathered> {
  const within = { topic, ...fromAndTo(period) };
  const authorsBy = (sort: string): Promise<Answers['authors']> =>
    askWithin(scope, 'authors', { ...within, sort, limit: SHOWN.authors });
  const byPosts = await authorsBy('-posts');
  const [breakdowns, lists] = await gatherBreakdowns(scope, topic, period);
  const insights: Insights = {
    authors: { '-posts': byPosts, '-reach': reach !== null ? await authorsBy('-reach') : byPosts },
    breakdowns,
    estimate: await askWithin(scope, 'reviews/estimate', within).catch(asRefused),
  };
  const gathered: Gathered = { insights, lists, slices: [] };
  // Reading the wording is most of a report's work, and for all posts it would go over the topics' posts again.
  if (topic === ALL_POSTS && scope.topics.length > 0) return gathered;

  await gatherTrends(scope, topic, period, gathered);
  insights.words = await askWithin(scope, 'words', { ...within, limit: SHOWN.words }).catch(asRefused);
  if ('negative' in insights.words)
    gathered.lists.push(...(await wordLists(scope, await rowsIn(scope, topic, period), insights.words)));
  insights.themes = await askWithin(scope, 'themes', { ...within, limit: SHOWN.themes }).catch(asRefused);
  if ('themes' in insights.themes)
    gathered.lists.push(...(await themeLists(scope, await rowsIn(scope, topic, period), insights.themes)));
  insights.copies = await askWithin(scope, 'copies', { ...within, limit: SHOWN.copies }).catch(asRefused);
  // One copy reads like the next.
  for (const { posts, typical } of 'copies' in insights.copies ? insights.copies.copies : [])
    gathered.lists.push(['copies_of', typical.id, '', posts, [typical.id]]);
  return gathered;
}
