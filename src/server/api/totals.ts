import type { Coverage } from '../../archive/history.js';
import { authorCounts } from '../../archive/queries/authors.js';
import { isFiltered } from '../../archive/queries/selection.js';
import { isAllKept, noTotal, roughCountIn, type Total, totalsIn } from '../../archive/queries/totals.js';
import type { Snapshot } from '../../archive/snapshot.js';
import type { Span } from '../../archive/store/manifest.js';
import type { Figures } from '../../panes/counts.js';
import { isoMinute } from '../../panes/iso-minute.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { KnownFigures, Point, Totals } from './answers.js';
import { changeOf, isAlike } from './comparing.js';
import { FIGURE_NAMES } from './csv.js';
import { earlierSpan } from './periods.js';
import type { Asked } from './question.js';
import type { Scope } from './scope.js';

const UNKNOWN = Object.fromEntries(FIGURE_NAMES.map((name) => [name, null])) as KnownFigures;

/** Posts may be there for minutes that the archive was not listening to. They are shown, as a part. */
export function knownFigures({ counts, reach }: Total, covered: Coverage): Omit<Point, 'start' | 'end'> {
  const coverage = covered === 'none' && !counts.isEmpty ? 'partial' : covered;
  return { coverage, ...(coverage === 'none' ? UNKNOWN : counts.figures()), reach };
}

/** What is counted post by post covers only the posts that are kept. */
export function keptCoverage(covered: Coverage, all: (Total | undefined)[], kept: (Total | undefined)[]): Coverage {
  const [posts, postsKept] = [all, kept].map((totals) =>
    totals.reduce((sum, one) => sum + (one?.counts.posts ?? 0), 0),
  );
  if (postsKept === posts) return covered;
  return postsKept === 0 ? 'none' : 'partial';
}

/** A limited archive has no totals of all posts, so its topics' own tell whether any of those have gone. */
export const talliedFor = ({ history: { sight } }: Snapshot, topic: string): readonly string[] =>
  topic === ALL_POSTS && sight?.names.length ? sight.names : [topic];

/** By topic, how much of a span the figures cover: with `isOfKept`, those that are counted post by post. */
export async function coverageIn(
  snapshot: Snapshot,
  span: Span,
  topics: readonly string[] | undefined,
  isOfKept: boolean,
): Promise<(topic: string) => Coverage> {
  if (!isOfKept || isAllKept(snapshot, span)) return (topic) => snapshot.history.coverage(span, topic);
  const tallied = topics?.flatMap((topic) => talliedFor(snapshot, topic));
  const totals = [await totalsIn(snapshot, span, tallied), await totalsIn(snapshot, span, tallied, 'kept')];
  return (topic) => {
    const [all, kept] = totals.map((byTopic) => talliedFor(snapshot, topic).map((one) => byTopic.get(one)));
    return keptCoverage(snapshot.history.coverage(span, topic), all, kept);
  };
}

/**
 * The totals of one topic, or of all posts and every watched topic. Distinct authors cannot be added up beforehand, so
 * they are counted only where the period has at most `mostPosts`.
 */
export async function totalsOf(
  scope: Scope,
  asked: Pick<Asked, 'period' | 'zone' | 'filter'> & { against?: number | undefined },
  mostPosts: number,
  only?: string,
): Promise<Totals[]> {
  const { snapshot } = scope;
  const { history } = snapshot;
  const { period, filter } = asked;
  const [topics, before, hasFilter] = [
    only === undefined ? undefined : [only],
    earlierSpan(asked, asked.against),
    isFiltered(filter),
  ];
  const totals = await totalsIn(snapshot, period, topics, filter);
  const earlier = history.coverage(before) === 'full' ? await totalsIn(snapshot, before, topics, filter) : undefined;
  const coverage = await coverageIn(snapshot, period, topics, hasFilter);
  const earlierCoverage = await coverageIn(snapshot, before, topics, hasFilter);
  const kept = hasFilter || isAllKept(snapshot, period) ? totals : await totalsIn(snapshot, period, topics, 'kept');
  const keptOf = (topic: string): number => kept.get(topic)?.counts.posts ?? 0;
  const read = hasFilter ? keptOf(only ?? ALL_POSTS) : await roughCountIn(snapshot, period, 'kept');
  const authors = read <= mostPosts ? await authorCounts(snapshot, period, topics, filter) : undefined;
  const minutes = history.minutesCovered(period);
  const hasTimes = period.window === null || scope.span !== undefined;
  return (topics ?? [ALL_POSTS, ...scope.topics]).map((topic) => {
    const total = totals.get(topic) ?? noTotal();
    const figures = knownFigures(total, coverage(topic));
    const [results, previous_results] = [period, before].map((span) => history.results(span, topic));
    const isComparable =
      isAlike({ results, previous_results }) && figures.coverage === 'full' && earlierCoverage(topic) === 'full';
    const previous: Figures | null = isComparable ? (earlier?.get(topic) ?? noTotal()).counts.figures() : null;
    return {
      topic,
      posts: figures.coverage === 'none' ? null : total.counts.posts,
      posts_kept: keptOf(topic),
      ...figures,
      lacks_past: history.minutesCovered(period, topic) < minutes,
      results,
      previous_results,
      authors: (keptOf(topic) === total.counts.posts && authors?.get(topic)) || null,
      previous,
      previous_start: hasTimes ? isoMinute(before.from) : null,
      previous_end: hasTimes ? isoMinute(before.to) : null,
      ...changeOf(figures, previous),
    };
  });
}
