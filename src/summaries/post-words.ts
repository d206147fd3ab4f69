// What summaries take from one post.
import type { Analysis, ScoredPost } from '../analysis/scored-post.js';
import { driversFor } from '../scoring/verdict.js';
import type { Fingerprint } from '../text/fingerprint.js';
import { readLexicon } from '../text/lexicon.js';
import { lazy } from '../text/libraries.js';
import { isStopWord, MAX_WORD_LENGTH } from '../text/word.js';
import { ALL_POSTS } from '../topics/topic.js';
import { hashAuthor } from './author-sample.js';
import { NEGATIVE, POSITIVE, type Side } from './word-counts.js';

const MOST_DRIVERS = 3;
const MOST_HASHTAGS = 5;
const MOST_ASPECTS = 8;
/** A word that pushed less than this share of the strongest one only came along. */
const LEAST_SHARE = 0.3;
export const NONE: readonly never[] = [];

/** A post's text, and what has been worked out from it, which all of its topics share. */
export interface HeldText {
  text: string;
  /** The hash of its author, or with none, of its id. */
  who: number;
  fingerprint: Fingerprint | undefined;
  terms: string[] | undefined;
  /** Those of the side that it was last noted on. */
  drivers: readonly string[];
  side: Side | undefined;
}

export const heldText = ({ id, post: { author, text, repost } }: ScoredPost): HeldText => ({
  text,
  who: hashAuthor(author || id),
  fingerprint: repost ? [] : undefined,
  terms: undefined,
  drivers: NONE,
  side: undefined,
});

const vagueWords = lazy(() => readLexicon('vague-drivers'));
const isVague = (word: string): boolean => isStopWord(word) || vagueWords().has(word);

export const sideOf = (label: string): Side | undefined =>
  label === 'positive' ? POSITIVE : label === 'negative' ? NEGATIVE : undefined;

/** A word or an emoji, and not a mention, a hashtag, a link or bare punctuation. */
function isTelling(term: string): boolean {
  if (term.length > MAX_WORD_LENGTH || /^[@#]|:\/\/|^[\d\s.,!?'"…-]*$|^[a-z]$/.test(term)) return false;
  return !(term.includes(' ') ? term.split(' ').every(isVague) : isVague(term));
}

/** The words that pushed it furthest towards this side of a topic. */
export function driversOf(drivers: Analysis['drivers'], side: Side, topic: string): string[] {
  const sign = side === POSITIVE ? 1 : -1;
  const words: string[] = [];
  let least = 0;
  for (const { term, share } of driversFor(drivers, topic).sort((a, b) => sign * (b.share - a.share))) {
    if (share * sign <= least) break;
    least ||= share * sign * LEAST_SHARE;
    const word = term.toLowerCase();
    if (isTelling(word) && !words.includes(word) && words.push(word) === MOST_DRIVERS) break;
  }
  return words;
}

export function hashtagsOf({ hashtags }: Analysis): string[] {
  const tags = hashtags?.slice(0, MOST_HASHTAGS).filter((tag) => tag.length <= MAX_WORD_LENGTH);
  return tags ? [...new Set(tags.map((tag) => `#${tag.toLowerCase()}`))] : [];
}

/** What it praises and blames in this topic, each once. */
export function aspectsOf({ aspects }: Analysis, topic: string): [aspect: string, side: Side][] {
  const found: [string, Side][] = [];
  for (const { aspect, label, topics } of aspects ?? []) {
    const side = sideOf(label);
    if (!side || aspect.length > MAX_WORD_LENGTH || (topic !== ALL_POSTS && topics?.includes(topic) === false))
      continue;
    const isNew = !found.some((other) => other[0] === aspect && other[1] === side);
    if (isNew && found.push([aspect, side]) === MOST_ASPECTS) break;
  }
  return found;
}
