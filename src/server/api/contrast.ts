import { TermIndex } from '../../insights/term-index.js';
import { isPartOf, risingTerms, SAME_STORY_SHARE, type Sifting, type TermRise } from '../../terms/rising.js';
import { inTurns, type SampledPost } from './sample.js';

const PHRASE_SHARE = 0.4;
/** Chance passes this for one term in a hundred. */
export const CLEAR_SURPRISE = 6.63;

export const queryFor = (term: string): string => `"${term}"`;

interface Contrast extends Pick<Sifting, 'leastSurprise'> {
  /** Fewer others are made up to this many with posts that hold no term. */
  fewestOthers?: number;
  /** Gives "service client" for "service", where that is how the word is mostly used. */
  prefersPhrases?: boolean;
}

/**
 * The terms that set one sample apart from another, the most telling first. Of terms that stand in the same posts, one
 * tells the story.
 */
export async function termsApart(
  sample: readonly SampledPost[],
  others: readonly SampledPost[],
  limit: number,
  { leastSurprise, fewestOthers = 0, prefersPhrases }: Contrast = {},
): Promise<string[]> {
  const index = new TermIndex();
  await inTurns([...sample, ...others], ({ text, lang }, place) => index.add(place, text, lang ?? undefined));
  const placesOf = new Map<string, number[]>();
  const rises = index.terms().flatMap(({ term, places }): TermRise[] => {
    const own = [...places].filter((place) => place < sample.length);
    if (own.length < 2) return [];
    placesOf.set(term, own);
    return [{ term, posts: own.length, previous: places.size - own.length }];
  });
  const isSameStory = (stronger: TermRise, weaker: TermRise): boolean => {
    const held = new Set(placesOf.get(stronger.term));
    const shared = placesOf.get(weaker.term)?.filter((place) => held.has(place)).length ?? 0;
    return shared >= SAME_STORY_SHARE * Math.max(stronger.posts, weaker.posts);
  };
  const sizes = { posts: sample.length, previous: Math.max(others.length, fewestOthers) };
  const terms = risingTerms(rises, sizes, limit, { isSameStory, leastSurprise });
  if (!prefersPhrases) return terms.map(({ term }) => term);
  const phrases = rises.filter(({ term }) => term.includes(' ')).sort((a, b) => b.posts - a.posts);
  const phraseOf = ({ term, posts }: TermRise): string =>
    phrases.find((phrase) => phrase.posts >= PHRASE_SHARE * posts && isPartOf(term, phrase.term))?.term ?? term;
  return [...new Set(terms.map(phraseOf))];
}
