import { withoutName } from '../summaries/highlights.js';
import { hashed, isHashed } from '../summaries/shared-terms.js';
import { joined, KEPT_TERMS, type Summary, sum } from '../summaries/summary.js';
import type { WordCount } from '../summaries/word-counts.js';
import { risingTerms, type TermRise } from '../terms/rising.js';
import { foldAccents } from '../text/word.js';

const MOST_TERMS = 5;
/** A rarer term does not say what happened. */
const LEAST_SHARE = 0.1;
/** Summaries undercount the terms at the ends of their lists, so a smaller rise may be none. */
const LEAST_FACTOR = 3;

/** Joins each term's spelt and hashed counts. */
function byHash(counts: readonly WordCount[]): Map<string, { term: string; posts: number }> {
  const sums = new Map<string, { term: string; posts: number }>();
  for (const [term, posts] of counts) {
    const known = sums.get(hashed(term));
    sums.set(hashed(term), { term: known && isHashed(term) ? known.term : term, posts: posts + (known?.posts ?? 0) });
  }
  return sums;
}

/** A full list has left out the rarer terms, each of which may have been nearly as common as its last. */
function postsWith(term: string, terms: readonly WordCount[]): number {
  const spellings = [term, foldAccents(term), hashed(term)];
  const listed = sum(terms.map(([other, posts]) => (spellings.includes(other) ? posts : 0)));
  return listed > 0 || terms.length !== KEPT_TERMS ? listed : Math.min(...terms.map(([, posts]) => posts)) - 0.5;
}

/** The terms that rose from some summaries to others. It is the samples that are tested; the counts are scaled up. */
export function risingIn(now: readonly Summary[], before: readonly Summary[], topic: string): TermRise[] {
  const [posts, previous] = [now, before].map((parts) => sum(parts.map(({ words }) => words?.termPosts ?? 0)));
  const terms = joined(now, ({ words }) => words?.terms);
  const rises = [...byHash(withoutName(terms, topic, ([term]) => term)).values()]
    .filter((rise) => !isHashed(rise.term) && rise.posts >= LEAST_SHARE * posts)
    .map((rise) => ({ ...rise, previous: sum(before.map(({ words }) => postsWith(rise.term, words?.terms ?? []))) }))
    .filter((rise) => rise.posts * previous >= LEAST_FACTOR * rise.previous * posts);
  const [all, allBefore] = [now, before].map((parts) => sum(parts.map((part) => sum(part.posts))));
  return risingTerms(rises, { posts, previous }, MOST_TERMS).map((rise) => ({
    term: rise.term,
    posts: Math.round((rise.posts * all) / posts),
    previous: Math.round((rise.previous * allBefore) / previous),
  }));
}
