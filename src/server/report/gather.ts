import { recordsOf } from '../../archive/queries/posts.js';
import type { Span } from '../../archive/store/manifest.js';
import { InputError } from '../../errors.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import { isFeedKind } from '../../topics/alert-rules.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { ListedAlert, Note, TopicRow } from '../api/answers.js';
import { type Period, spanBetween, stepFor } from '../api/periods.js';
import { askedOf, selectionIn } from '../api/question.js';
import { QUESTIONS } from '../api/questions.js';
import type { Scope } from '../api/scope.js';
import { rowsOf } from '../api/topic-rows.js';
import { askWithin, fromAndTo, queryLists, type ReportScope, rowsIn, sliceWith } from './asking.js';
import type { PostList, ReportContents, Slice, TopicContents } from './contents.js';
import { type Gathered, gatherInsights } from './insights.js';
import { slicesOf } from './lists.js';
import { findingsOf, gatherStories, listOf, storyLists } from './stories.js';

/** The busiest topics get a page, and the very busiest also the evidence of each step, and the insights. */
const MOST = { pages: 150, detailed: 12, steps: 100, lines: 5, alerts: 30 };
const KEPT = {
  whole: { terms: 10, plain: 50, narrowed: 15 },
  step: { terms: 3, plain: 4, narrowed: 2 },
  alert: { terms: 5, plain: 20, narrowed: 5 },
};

async function listsIn(scope: ReportScope, topic: string, { from, to }: Span): Promise<PostList[]> {
  return (await slicesOf(scope, { edges: [from, to], topics: [topic], kept: KEPT.alert })).get(topic)?.[0]?.lists ?? [];
}

/** Before and after each. */
async function noteSlices(scope: ReportScope, topic: string, notes: Note[]): Promise<Slice[]> {
  const slices: Slice[] = [];
  for (const { after } of notes)
    for (const span of after?.previous_start
      ? [spanBetween(after.previous_start, after.start), spanBetween(after.start, after.end)]
      : [])
      slices.push(await sliceWith(scope, topic, span, await listsIn(scope, topic, span)));
  return slices;
}

async function alertSlice(scope: ReportScope, alert: ListedAlert): Promise<Slice> {
  const { topic, started_at, fired_at, rising = [], post, origin } = alert;
  const span = spanBetween(started_at, fired_at);
  const queries = rising.map(({ q }) => q);
  const lists = await listsIn(scope, topic, span);
  lists.push(...(await queryLists(scope, await rowsIn(scope, topic, span), queries, KEPT.alert.narrowed)));
  if (post && (await recordsOf(scope.snapshot, [post.id])).length > 0) lists.push(['id', post.id, '', 1, [post.id]]);
  if (origin) lists.push(await listOf(scope, topic, span, { points_to: origin.id }));
  return sliceWith(scope, topic, span, lists);
}

/** `rows` has the busiest first. */
async function topicContents(
  scope: ReportScope,
  period: Period,
  rows: TopicRow[],
  { timeline, alerts, findings }: Pick<ReportContents, 'timeline' | 'alerts' | 'findings'>,
): Promise<TopicContents[]> {
  const { snapshot } = scope;
  const names = rows.map(({ topic }) => topic);
  snapshot.isForEveryTopic = true;
  const detailed = names.slice(0, 1 + MOST.detailed);
  const gathered = new Map<string, Gathered>();
  const told = new Map<string, Pick<TopicContents, 'stories' | 'storyLists'>>();
  for (const row of rows) {
    const { topic } = row;
    if (!detailed.includes(topic) && findings.findings[0]?.topic !== topic) continue;
    await snapshot.hold(topic, period);
    if (detailed.includes(topic)) gathered.set(topic, await gatherInsights(scope, row, period));
    const stories = await gatherStories(scope, topic, period);
    told.set(topic, { stories, storyLists: await storyLists(scope, topic, period, stories) });
  }
  const authors = [...gathered.values()]
    .flatMap(({ insights }) => Object.values(insights.authors))
    .flatMap((list) => list.authors.map(({ author }) => author));
  const whole = await slicesOf(scope, { edges: [period.from, period.to], topics: names, kept: KEPT.whole, authors });
  const edges = scope.zone.stepsOver(period, timeline.step_minutes);
  const steps = await slicesOf(scope, { edges, topics: detailed, kept: KEPT.step });

  const contents: TopicContents[] = [];
  const explained = alerts.filter(({ kind }) => !isFeedKind(kind)).slice(0, MOST.alerts);
  const { from: start, to: end } = fromAndTo(period);
  for (const topic of names) {
    const more = gathered.get(topic);
    const slices: Slice[] = [{ start, end, lists: [...(whole.get(topic)?.[0]?.lists ?? []), ...(more?.lists ?? [])] }];
    for (const alert of explained) if (alert.topic === topic) slices.push(await alertSlice(scope, alert));
    slices.push(...(steps.get(topic) ?? []), ...(more?.slices ?? []));
    const { stories, storyLists = [] } = told.get(topic) ?? {};
    slices.push(...(await noteSlices(scope, topic, stories?.notes.notes ?? [])));
    contents.push({ topic, slices, insights: more?.insights, stories, storyLists });
  }
  return contents;
}

/** A report is passed around, so it leaves out the user's own columns, with all else that its page does not show. */
const shown = ({ fields, aspects, hashtags, mentions, urls, ...post }: ScoredRecord): ScoredRecord => post;

/** All of a report's figures, from one moment of the archive. `query` is the overview's, and may have a `by`. */
export async function gather(archive: Scope, query: URLSearchParams): Promise<Omit<ReportContents, 'title' | 'past'>> {
  const slice = selectionIn(QUESTIONS.topics, query);
  const { period, topics: named, filter, zone } = await askedOf(archive, slice, QUESTIONS.topics);
  for (const name of ['window', 'from', 'to', 'topic', 'by']) slice.delete(name);
  const against = query.get('against') ?? undefined;
  const whole: ReportScope = { ...archive, filter, zone, slice, against, by: query.get('by') ?? 'lang' };
  const scope = named ? { ...whole, topics: named.filter((topic) => topic !== ALL_POSTS) } : whole;
  const times = scope.span ? fromAndTo(period) : { window: 'all' };
  // Of all topics, as a share of voice depends on rivals that the report may leave out.
  const overview = await askWithin(whole, 'topics', {
    ...times,
    ...(against && { against }),
    topic: query.getAll('topic'),
    sort: '-posts',
    limit: String(scope.topics.length),
  });
  const rows = rowsOf({ all: overview.all, topics: overview.topics.slice(0, MOST.pages) });
  if (rows.length === 0) throw new InputError('No topic is open to you now.');
  const names = rows.map(({ topic }) => topic);
  // A report of the few topics on one chart can afford that chart's own steps.
  const chart = named && named.length <= MOST.lines && (await askWithin(scope, 'timeline', { ...times, topic: named }));
  const lines = { topic: names, step: `${chart ? chart.step_minutes : stepFor(period, MOST.steps)}m` };
  const timeline = await askWithin(scope, 'timeline', { ...times, ...lines });
  const { previous_start: from, previous_end: to } = rows[0];
  const earlier = against && from && to ? await askWithin(scope, 'timeline', { from, to, ...lines }) : undefined;
  // As on the page, no filter hides an alert.
  const { alerts } = await askWithin({ ...scope, slice: new URLSearchParams() }, 'alerts', { ...times, topic: names });
  const findings = await findingsOf(whole, period, named);
  const topics = scope.span ? await topicContents(scope, period, rows, { timeline, alerts, findings }) : [];
  const lists = topics.flatMap(({ slices, storyLists }) => [...slices.flatMap(({ lists }) => lists), ...storyLists]);
  const ids = new Set(lists.flatMap((list) => list[4]));
  const posts = ids.size > 0 ? (await recordsOf(scope.snapshot, [...ids])).map(shown) : [];
  const window = period.window === 'all' ? 'all' : null;
  return {
    request: query.toString(),
    earlier,
    findings,
    overview: { ...overview, window },
    timeline,
    alerts,
    topics,
    posts,
  };
}
