import { likelihoodRatio } from '../aspects/statistics.js';
import type { IndexedTerm } from './term-index.js';

const LEAST_POSTS = 3;
const MOST_CANDIDATES = 400;
/** A term in more of the posts than this is the subject itself. */
const MOST_SHARE = 0.5;
/** How many times as often as the other posts a stranger's posts use words that those do not. */
const LEAST_STRANGENESS = 1.6;
const LEAST_SURPRISE = 15;

/**
 * The terms whose posts seem to be about something else than the rest, as "manchester" is among posts on an airline:
 * their other words are seldom found outside them. The plainest cases come first.
 */
export function strangersAmong(terms: readonly IndexedTerm[], posts: number): string[] {
  const words = terms.filter(({ term, places }) => !term.includes(' ') && places.size <= MOST_SHARE * posts);
  const wordsAt = Array.from({ length: posts }, (): IndexedTerm[] => []);
  for (const word of words) for (const place of word.places) wordsAt[place].push(word);
  const uses = wordsAt.reduce((sum, { length }) => sum + length, 0);
  const loneUses = words.filter(({ places }) => places.size === 1).length;

  const surpriseOf = (candidate: IndexedTerm): number => {
    const inside = new Map<IndexedTerm, number>();
    for (const place of candidate.places)
      for (const word of wordsAt[place]) if (word !== candidate) inside.set(word, (inside.get(word) ?? 0) + 1);
    // Each word once, so that one story told many times is no more than its words.
    const own = [...inside].filter(([word, count]) => word.places.size === count).length;
    const usesInside = [...inside.values()].reduce((sum, count) => sum + count, 0);
    const isStrange = own * uses >= LEAST_STRANGENESS * loneUses * usesInside;
    return isStrange ? likelihoodRatio(own, usesInside, loneUses, uses) : 0;
  };
  return words
    .filter(({ places }) => places.size >= LEAST_POSTS)
    .sort((a, b) => b.places.size - a.places.size)
    .slice(0, MOST_CANDIDATES)
    .map((word) => ({ term: word.term, surprise: surpriseOf(word) }))
    .filter(({ surprise }) => surprise >= LEAST_SURPRISE)
    .sort((a, b) => b.surprise - a.surprise)
    .map(({ term }) => term);
}
