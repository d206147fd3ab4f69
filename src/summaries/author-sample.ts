import { LABELS } from '../scoring/verdict.js';
import { mixedHash } from '../text/mixed-hash.js';

/**
 * The authors with the smallest hashes, in order, each as its hash and then its posts under each of LABELS.
 * Every partition picks the same authors, so samples merge into exactly the sample of the whole.
 */
export type AuthorSample = readonly number[];

export const ENTRY_LENGTH = 1 + LABELS.length;
export const MOST_AUTHORS = 256;
const FULL_LENGTH = MOST_AUTHORS * ENTRY_LENGTH;
/** Small enough that a hash times the number of labels is still a small integer to the engine. */
export const HASH_RANGE = 2 ** 28;

export const hashAuthor = (author: string): number => mixedHash(author) & (HASH_RANGE - 1);

const largestHash = (sample: AuthorSample): number =>
  sample.length < FULL_LENGTH ? HASH_RANGE : sample[FULL_LENGTH - ENTRY_LENGTH];

/** Exact until the sample is full, and then within about 6%. */
export function distinctAuthors(sample: AuthorSample): number {
  if (sample.length < FULL_LENGTH) return sample.length / ENTRY_LENGTH;
  return Math.round(((MOST_AUTHORS - 1) * HASH_RANGE) / largestHash(sample));
}

export function postsAt(sample: AuthorSample, entry: number): number {
  let posts = 0;
  for (let field = 1; field < ENTRY_LENGTH; field++) posts += sample[entry + field];
  return posts;
}

export function hasRepeater(sample: AuthorSample): boolean {
  for (let entry = 0; entry < sample.length; entry += ENTRY_LENGTH) if (postsAt(sample, entry) > 1) return true;
  return false;
}

/** Used again, as an array that grows leaves several times its size in garbage. */
const merged = Array.from({ length: FULL_LENGTH }, () => 0);

export function mergeAuthors(first: AuthorSample, second: AuthorSample): AuthorSample {
  if (first.length === 0) return second;
  if (second.length === 0) return first;
  let length = 0;
  for (let a = 0, b = 0; length < FULL_LENGTH && (a < first.length || b < second.length); ) {
    const isInFirst = b === second.length || (a < first.length && first[a] <= second[b]);
    const isInSecond = a === first.length || (b < second.length && second[b] <= first[a]);
    merged[length++] = isInFirst ? first[a] : second[b];
    for (let field = 1; field < ENTRY_LENGTH; field++)
      merged[length++] = (isInFirst ? first[a + field] : 0) + (isInSecond ? second[b + field] : 0);
    if (isInFirst) a += ENTRY_LENGTH;
    if (isInSecond) b += ENTRY_LENGTH;
  }
  return merged.slice(0, length);
}

/** Builds a sample a post at a time. In a busy minute nearly every post is turned away by one comparison. */
export class AuthorSampler {
  private sample: AuthorSample = [];
  private cutoff = HASH_RANGE;
  /** Each post as one number, so that a numeric sort groups them by author. */
  private posts: number[] = [];

  /** Whether the post was kept. */
  add(hash: number, labelIndex: number): boolean {
    if (hash > this.cutoff) return false;
    if (this.posts.push(hash * LABELS.length + labelIndex) >= 2 * MOST_AUTHORS) this.take();
    return true;
  }

  take(): AuthorSample {
    const fresh: number[] = [];
    for (const post of this.posts.length > 1 ? Int32Array.from(this.posts).sort() : this.posts) {
      const labelIndex = post % LABELS.length;
      const hash = (post - labelIndex) / LABELS.length;
      if (fresh.length === 0 || fresh[fresh.length - ENTRY_LENGTH] !== hash) {
        if (fresh.length === FULL_LENGTH) break;
        fresh.push(hash, 0, 0, 0, 0);
      }
      fresh[fresh.length - LABELS.length + labelIndex]++;
    }
    this.posts = [];
    this.sample = mergeAuthors(this.sample, fresh);
    this.cutoff = largestHash(this.sample);
    return this.sample;
  }
}
