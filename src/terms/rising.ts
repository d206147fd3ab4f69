import { likelihoodRatio } from '../aspects/statistics.js';
import { foldAccents } from '../text/word.js';

/** How many posts hold a term, in a period and in the one before. */
export interface TermRise {
  term: string;
  posts: number;
  previous: number;
}

/** How many posts the two periods have in all. */
export type PeriodSizes = Omit<TermRise, 'term'>;

const UNSPACED_LETTER = /[\u0e00-\u0eff\u3040-\u9fff]/g;
const LEAST_RISING_POSTS = 3;
/** Chance passes this for one term in a thousand. */
const LEAST_SURPRISE = 9.55;
/** Of two terms with so many of their posts in common, one says it all. */
export const SAME_STORY_SHARE = 0.75;

/** As it compares shares of posts, a topic's everyday words do not rise with its volume. */
export const surpriseOf = ({ posts, previous }: PeriodSizes, sizes: PeriodSizes): number =>
  likelihoodRatio(posts, sizes.posts, previous, sizes.previous);

/** With a space at each place where a word may start or end. */
const padded = (term: string): string =>
  ` ${foldAccents(term)
    .replace(/^#|'s\b/g, '')
    .replace(/'/g, ' ')
    .replace(UNSPACED_LETTER, ' $& ')} `.replace(/ +/g, ' ');

export const isPartOf = (part: string, phrase: string): boolean => padded(phrase).includes(padded(part));

/** Whether `weaker` is a piece of `stronger`, or a longer phrase around it, and so tells no other story. */
function isSpeltAlike(stronger: TermRise, weaker: TermRise): boolean {
  if (isPartOf(stronger.term, weaker.term)) return true;
  return isPartOf(weaker.term, stronger.term) && stronger.posts >= SAME_STORY_SHARE * weaker.posts;
}

export interface Sifting {
  /** From a caller that knows which posts hold which terms. */
  isSameStory?(stronger: TermRise, weaker: TermRise): boolean;
  leastSurprise?: number;
}

/** The terms that rose by more than chance, the most surprising first, with one term for each story. */
export function risingTerms(
  counts: Iterable<TermRise>,
  sizes: PeriodSizes,
  limit: number,
  { isSameStory = () => false, leastSurprise = LEAST_SURPRISE }: Sifting = {},
): TermRise[] {
  const ranked = [...counts]
    .filter(({ posts }) => posts >= LEAST_RISING_POSTS)
    .map((rise) => ({ rise, surprise: surpriseOf(rise, sizes) }))
    .filter(({ surprise }) => surprise >= leastSurprise)
    .sort(
      (a, b) =>
        b.surprise - a.surprise || b.rise.term.length - a.rise.term.length || (a.rise.term < b.rise.term ? -1 : 1),
    );
  const kept: TermRise[] = [];
  for (const { rise } of ranked) {
    if (kept.length === limit) break;
    if (!kept.some((stronger) => isSpeltAlike(stronger, rise) || isSameStory(stronger, rise))) kept.push(rise);
  }
  return kept;
}
