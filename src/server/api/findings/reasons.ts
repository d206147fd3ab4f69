// Why: what people praised and blamed, and which of that moved.

import { countPosts } from '../../../archive/queries/posts.js';
import { type Filter, select } from '../../../archive/queries/selection.js';
import { leadingTerms } from '../../../archive/queries/terms.js';
import type { Span } from '../../../archive/store/manifest.js';
import { postsIn } from '../../../panes/counts.js';
import { percent, plural } from '../../../wording.js';
import type { Finding, Totals } from '../answers.js';
import { evidenceOf, SPARE_TERMS } from '../evidence.js';
import type { Asked } from '../question.js';
import type { Scope } from '../scope.js';
import { directionOf } from './change.js';

const CANDIDATES = 3;
/** In standard errors. It is high, as the largest of several shifts is picked. */
const LEAST_SHIFT = 2.8;
/** Of the change in net. A smaller shift would not be what is behind it. */
const LEAST_PART = 0.15;
/** What only one post said explains nothing. */
const FEWEST_POSTS = 2;

type Side = 'positive' | 'negative';
type Said = Pick<Finding, 'text' | 'filter'>;
type Shift = Said & { isLarge: boolean };

interface Reason {
  /** Completes "12% of the posts …". */
  did: string;
  posts: number;
  test: Filter;
  filter: Finding['filter'];
}

/** The leading aspects of a side, or where there are none, its words. */
async function reasonsIn({ snapshot }: Scope, { topic, filter }: Asked, span: Span, side: Side): Promise<Reason[]> {
  const terms = await leadingTerms(snapshot, span, [topic], ['aspect', 'driver'], CANDIDATES + SPARE_TERMS, filter);
  const { aspects, drivers } = evidenceOf(terms, topic, CANDIDATES);
  const verb = side === 'positive' ? 'praised' : 'blamed';
  const ofAspects = aspects[verb].map(({ aspect, [side]: posts }): Reason => {
    const test = { aspect, aspectLabel: side };
    return { did: `${verb} “${aspect}”`, posts, test, filter: { aspect, aspect_label: side } };
  });
  const ofWords = drivers[side].map(({ term: driver, count: posts }): Reason => {
    const test = { driver, label: side };
    return {
      did: `${side === 'positive' ? 'approved' : 'complained'} with the word “${driver}”`,
      posts,
      test,
      filter: test,
    };
  });
  // A filter takes one value, so a reason that the selection has another of cannot be counted within it.
  const fits = ({ test, posts }: Reason): boolean =>
    posts >= FEWEST_POSTS &&
    Object.entries(test).every(([name, value]) => (filter[name as keyof Filter] ?? value) === value);
  return ofAspects.some(fits) ? ofAspects.filter(fits) : ofWords.filter(fits);
}

/** The reason whose share of the posts moved most in the way that sentiment did, if by more than chance. */
async function largestShift(scope: Scope, asked: Asked, totals: Totals, before: Span): Promise<Shift | undefined> {
  const [grown, shrunk]: Side[] = directionOf(totals) > 0 ? ['positive', 'negative'] : ['negative', 'positive'];
  const [posts, postsBefore] = [postsIn(totals), postsIn(totals.previous ?? totals)];
  const countIn = async (span: Span, { test }: Reason): Promise<number> => {
    const filter = { ...asked.filter, ...test, span, topic: asked.topic };
    return countPosts(scope.snapshot, filter, await select(scope.snapshot, filter));
  };
  const shifts: (Said & { size: number; errors: number })[] = [];
  for (const [span, side, sign] of [
    [asked.period, grown, 1],
    [before, shrunk, -1],
  ] as const)
    for (const reason of await reasonsIn(scope, asked, span, side)) {
      const [now, then] = [await countIn(asked.period, reason), await countIn(before, reason)];
      const [size, pooled] = [sign * (now / posts - then / postsBefore), (now + then) / (posts + postsBefore)];
      const error = Math.sqrt(pooled * (1 - pooled) * (1 / posts + 1 / postsBefore));
      if (size <= LEAST_SHIFT * error) continue;
      const move = `${sign > 0 ? 'up' : 'down'} from ${percent(then / postsBefore)}`;
      const text = `${percent(now / posts)} of the posts ${reason.did}, ${move}.`;
      shifts.push({ text, filter: reason.filter, size, errors: size / error });
    }
  const [largest] = shifts.toSorted((a, b) => b.size - a.size);
  if (!largest) return undefined;
  if (largest.size >= LEAST_PART * Math.abs(totals.change ?? 0))
    return { text: `The largest shift behind it: ${largest.text}`, filter: largest.filter, isLarge: true };
  // Of small ones, a new complaint tells more than old praise that more posts have thinned.
  const [{ text, filter }] = shifts.toSorted((a, b) => b.errors - a.errors);
  return { text: `No one cause stands out. The clearest shift: ${text}`, filter, isLarge: false };
}

/** Without `before`, or a large shift, it tells what stands out in the period itself. */
export async function reasonsOf(scope: Scope, asked: Asked, totals: Totals, before?: Span): Promise<Said[]> {
  const shift = before && directionOf(totals) !== 0 ? await largestShift(scope, asked, totals, before) : undefined;
  const said: Said[] = shift ? [{ text: shift.text, filter: shift.filter }] : [];
  if (shift?.isLarge) return said;
  for (const [side, what] of Object.entries({ negative: 'complaint', positive: 'praise' })) {
    const [first] = await reasonsIn(scope, asked, asked.period, side as Side);
    if (first)
      said.push({ text: `The leading ${what}: ${plural(first.posts, 'post')} ${first.did}.`, filter: first.filter });
  }
  return said;
}
