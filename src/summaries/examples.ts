import type { ScoredPost } from '../analysis/scored-post.js';
import type { Verdict } from '../scoring/verdict.js';
import { mixedHash } from '../text/mixed-hash.js';
import { LEAST_ENGAGEMENT, LEAST_FOLLOWERS } from '../topics/alert-rules.js';

export const EXAMPLES_PER_SIDE = 3;
/** Reposts may be cut short, so only the start of a text is compared. */
const COMPARED_CHARACTERS = 80;

export interface Sides<T> {
  positive: T[];
  negative: T[];
}

/** A post that a summary names. Its text is in `scored` alone, where a delete reaches it at any age. */
export interface KeptExample {
  id: string;
  atMs: number;
  score: number;
  textKey: number;
  /** What it added to the summary's drivers, hashtags and aspects, which a delete takes back out. */
  words: string[];
}

/** The same for a post and its reposts. */
export const textKeyOf = (text: string): number =>
  mixedHash(text.replace(/^RT @[\w.]+:? /, '').slice(0, COMPARED_CHARACTERS)) >>> 2;

/** Newest first. A post and its reposts take one place. */
export function latestExamples(examples: readonly KeptExample[], count = EXAMPLES_PER_SIDE): KeptExample[] {
  const latest: KeptExample[] = [];
  for (const example of examples.toSorted((a, b) => b.atMs - a.atMs)) {
    if (latest.length < count && !latest.some(({ textKey }) => textKey === example.textKey)) latest.push(example);
  }
  return latest;
}

/** Beyond any real id, name or link, and keeps a summary small whatever the input. */
export const LONGEST_NAME = 256;

/** A negative post with an audience that some rule might call large. */
export interface BigPost {
  id: string;
  author?: string;
  url?: string;
  followers?: number;
  engagement?: number;
  textKey: number;
}

/** Milder ones are mostly news that names a topic beside something bad. */
const PLAINLY_NEGATIVE = -0.75;

export const isPlainlyNegative = ({ label, score }: Verdict): boolean =>
  label === 'negative' && (score ?? 0) <= PLAINLY_NEGATIVE;

export const isBig = ({ id, post: { followers = 0, engagement = 0 } }: ScoredPost): boolean =>
  (followers >= LEAST_FOLLOWERS || engagement >= LEAST_ENGAGEMENT) && id.length <= LONGEST_NAME;

export function bigPostOf({ id, post: { author, url, followers, engagement, text } }: ScoredPost): BigPost {
  const short = (name: string | undefined): string | undefined =>
    name && name.length <= LONGEST_NAME ? name : undefined;
  return { id, author: short(author), url: short(url), followers, engagement, textKey: textKeyOf(text) };
}

/** The one with the most followers, and the one with the most engagement. */
export function biggestPosts(posts: readonly BigPost[]): BigPost[] {
  if (posts.length === 0) return [];
  const top = (measure: 'followers' | 'engagement'): BigPost =>
    posts.reduce((best, post) => ((post[measure] ?? 0) > (best[measure] ?? 0) ? post : best));
  return [...new Set([top('followers'), top('engagement')])];
}
