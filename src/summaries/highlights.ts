import { aspectsOnSide } from '../aspects/ranking.js';
import type { Counts } from '../panes/counts.js';
import { ALL_POSTS } from '../topics/topic.js';
import { distinctAuthors } from './author-sample.js';
import type { Sides } from './examples.js';
import { type Summary, sum } from './summary.js';
import { leaders, NEGATIVE, POSITIVE, type Side, type WordCount } from './word-counts.js';

/** `count` estimates the posts of that side which the term helped to decide or, in other languages and for a hashtag, which hold it. */
export interface TermCount {
  term: string;
  count: number;
}

export interface AspectCount {
  aspect: string;
  positive: number;
  negative: number;
}

/** Why a window reads as it does. Approximate, strongest first, and empty where summaries are off or gone. */
export interface Highlights {
  /** Distinct authors; null where the posts name none. */
  authors: number | null;
  drivers: Sides<TermCount>;
  /** Each term starts with `#`. */
  hashtags: Sides<TermCount>;
  aspects: { praised: AspectCount[]; blamed: AspectCount[] };
}

export const NO_HIGHLIGHTS: Highlights = {
  authors: null,
  drivers: { positive: [], negative: [] },
  hashtags: { positive: [], negative: [] },
  aspects: { praised: [], blamed: [] },
};

const SHOWN = 5;

const lettersOf = (text: string): string => text.replace(/'s$|[^\p{L}\p{N}]/gu, '');

/** A topic's name is in all of its posts, and so explains nothing. */
export function withoutName<T>(counts: readonly T[], topic: string, wordOf: (count: T) => string): readonly T[] {
  if (topic === ALL_POSTS || counts.length === 0) return counts;
  const name = topic.toLowerCase();
  const spellings = [lettersOf(name), ...name.split(/[^\p{L}\p{N}]+/u)].filter(Boolean);
  return counts.filter((count) => !spellings.includes(lettersOf(wordOf(count))));
}

/** Sampling and deletes can leave an estimate above the exact counts, so those cap it. */
export function highlightsOf(summary: Summary, topic: string, counts: Counts): Highlights {
  const { posts, scored } = counts;
  const isCovered = summary.authors.length > 0 && 2 * sum(summary.posts) >= posts;
  const authors = isCovered && posts > 0 ? Math.min(posts, distinctAuthors(summary.authors)) : null;
  const { words } = summary;
  if (!words || scored === 0) return { ...NO_HIGHLIGHTS, authors };

  const termsOf = (all: readonly WordCount[], side: Side, most: number): TermCount[] =>
    leaders(all, side, most > 0 ? SHOWN : 0).map((count) => ({ term: count[0], count: Math.min(most, count[side]) }));
  const [drivers, hashtags] = [words.drivers, words.hashtags].map((named) => {
    const all = withoutName(named, topic, ([word]) => word);
    // A word that both sides use is named on the side that uses it more.
    const lean = ([, positive, negative]: WordCount): number => positive * counts.negative - negative * counts.positive;
    return {
      positive: termsOf(
        all.filter((count) => lean(count) >= 0),
        POSITIVE,
        counts.positive,
      ),
      negative: termsOf(
        all.filter((count) => lean(count) <= 0),
        NEGATIVE,
        counts.negative,
      ),
    };
  });
  const aspects = words.aspects.map(([aspect, positive, negative]) => ({
    aspect,
    positive: Math.min(scored, positive),
    negative: Math.min(scored, negative),
  }));
  const [praised, blamed] = (['positive', 'negative'] as const).map((side) =>
    aspectsOnSide(aspects, side).slice(0, SHOWN),
  );
  return { authors, drivers, hashtags, aspects: { praised, blamed } };
}
