import type { Coverage } from '../../archive/history.js';
import { authorCounts } from '../../archive/queries/authors.js';
import { noTotal, type Total, totalsIn } from '../../archive/queries/totals.js';
import { overlaps } from '../../archive/store/manifest.js';
import type { Figures } from '../../panes/counts.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { KnownFigures, Point, Totals } from './answers.js';
import { FIGURE_NAMES } from './csv.js';
import { earlierSpan, type Period } from './periods.js';
import type { Scope } from './scope.js';

const UNKNOWN = Object.fromEntries(FIGURE_NAMES.map((name) => [name, null])) as KnownFigures;

/** Posts may be there for minutes that the archive was not listening to. They are shown, as a part. */
export function knownFigures({ counts, reach }: Total, covered: Coverage): Omit<Point, 'start'> {
  const coverage = covered === 'none' && !counts.isEmpty ? 'partial' : covered;
  return { coverage, ...(coverage === 'none' ? UNKNOWN : counts.figures()), reach };
}

/** Newcombe's interval for a difference. It keeps each side's own lopsidedness, so a period of one post proves nothing. */
function changeOf(now: KnownFigures, before: Figures | null): Pick<Totals, 'change' | 'change_low' | 'change_high'> {
  if (now.net === null || before?.net == null) return { change: null, change_low: null, change_high: null };
  const [[net, low, high], [earlier, earlierLow, earlierHigh]] = [now, before].map(
    (one) => [one.net, one.net_low, one.net_high] as number[],
  );
  const change = net - earlier;
  return {
    change,
    change_low: change - Math.hypot(net - low, earlierHigh - earlier),
    change_high: change + Math.hypot(high - net, earlier - earlierLow),
  };
}

/**
 * The totals of one topic, or of all posts and every watched topic. Distinct authors cannot be added up beforehand, so
 * they are counted only where the period has at most `mostPosts`.
 */
export async function totalsOf(
  scope: Scope,
  period: Period,
  query: URLSearchParams,
  mostPosts: number,
  only?: string,
): Promise<(Totals & { posts_kept: number })[]> {
  const { snapshot } = scope;
  const { history } = snapshot;
  const asked = only === undefined ? undefined : [...new Set([only, ALL_POSTS])];
  const before = earlierSpan(period, query);
  const totals = await totalsIn(snapshot, period, asked);
  const earlier = history.coverage(before) === 'full' ? await totalsIn(snapshot, before, asked) : undefined;
  const isAllKept = !snapshot.manifest.outlived.some((part) => overlaps(part, period));
  const kept = isAllKept ? totals : await totalsIn(snapshot, period, asked, 'kept');
  const keptOf = (topic: string): number => kept.get(topic)?.counts.posts ?? 0;
  const authors = keptOf(ALL_POSTS) <= mostPosts ? await authorCounts(snapshot, period, only) : undefined;
  const minutes = history.minutesCovered(period);
  return (only === undefined ? [ALL_POSTS, ...scope.topics] : [only]).map((topic) => {
    const total = totals.get(topic) ?? noTotal();
    const figures = knownFigures(total, history.coverage(period, topic));
    const [results, previous_results] = [period, before].map((span) => history.results(span, topic));
    const isAlike = results === 'current' && previous_results === 'current';
    const isComparable = isAlike && figures.coverage === 'full' && history.coverage(before, topic) === 'full';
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
      ...changeOf(figures, previous),
    };
  });
}
