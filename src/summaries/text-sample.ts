import { fingerprintOf } from '../text/fingerprint.js';
import { HASH_RANGE, MOST_AUTHORS } from './author-sample.js';
import type { HeldText } from './post-words.js';

/** One post: its author's hash (or its id's), its label's place in LABELS, and its fingerprint if it has one. */
export type SampledText = [who: number, labelIndex: number, ...fingerprint: number[]];

/** Rules compare a few hundred posts at a time, for which shorter keys do. */
const KEY_RANGE = 2 ** 23;

/** One post for each of the authors with the smallest hashes, in order: the same people as an author sample's. */
export function sampleOf<Entry extends [who: number, ...unknown[]]>(entries: readonly Entry[]): Entry[] {
  const sample: Entry[] = [];
  for (const entry of entries.toSorted((a, b) => a[0] - b[0]))
    if (entry[0] !== sample.at(-1)?.[0] && sample.push(entry) === MOST_AUTHORS) break;
  return sample;
}

/** The share of all authors that are in the sample. */
export const sampledShareOf = (texts: readonly SampledText[]): number =>
  texts.length < MOST_AUTHORS ? 1 : texts[MOST_AUTHORS - 1][0] / HASH_RANGE;

/** Builds a sample a post at a time. Only the posts that stay in it are fingerprinted. */
export class TextSampler {
  private entries: [who: number, labelIndex: number, text: HeldText][] = [];
  private cutoff = HASH_RANGE;

  /** Whether the sample grew. */
  add(text: HeldText, labelIndex: number): boolean {
    if (text.who > this.cutoff) return false;
    if (this.entries.push([text.who, labelIndex, text]) < 2 * MOST_AUTHORS) return this.cutoff === HASH_RANGE;
    this.entries = sampleOf(this.entries);
    this.cutoff = this.entries[MOST_AUTHORS - 1]?.[0] ?? HASH_RANGE;
    return false;
  }

  /** Those that have a place beside the `earlier` ones. */
  take(earlier: readonly SampledText[] = []): SampledText[] {
    const texts: SampledText[] = [];
    for (const [who, labelIndex, held] of sampleOf([...earlier, ...this.entries])) {
      if (typeof held !== 'object') continue;
      held.fingerprint ??= fingerprintOf(held.text);
      const text: SampledText = [who, labelIndex];
      for (const key of held.fingerprint) text.push(key % KEY_RANGE);
      texts.push(text);
    }
    return texts;
  }
}
