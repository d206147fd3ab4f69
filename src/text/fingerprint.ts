import { lazy } from './libraries.js';
import { mixBits, mixedHash } from './mixed-hash.js';
import { Tokenizer } from './tokenizer.js';
import { TokenKind } from './tokens.js';
import { foldAccents } from './word.js';
import { WordCache } from './word-cache.js';

/** Two posts that share any key are copies or near-copies of one text. Keys are whole numbers below 2^30. */
export type Fingerprint = readonly number[];

/** How many hashes go into each key. With fewer, a stock phrase such as "on hold for an hour" joins strangers' posts. */
const KEY_SIZES = [5, 5, 5, 5, 5, 5];
/** One word is a large part of a short text, so that gets looser keys too. */
const SHORT_KEY_SIZES = [...KEY_SIZES, 4, 4, 4, 4];
const MOST_SHORT_WORDS = 10;
/** Anyone may come up with the same few words. */
const LEAST_WORDS = 4;
const LEAST_LETTERS = 20;
const MOST_CHARACTERS = 1000;
/** Where a post starts to quote another, as in `RT @acme: ...` and `“@acme: ...”`. */
const QUOTATION = /\b[RM]T\W{0,3}@\w|["“]@\w+:/;

/** For texts that are read again after their analysis. They share a word table, small enough to stay in the cache. */
export const secondTokenizer = lazy(() => new Tokenizer(16_000));
/** For each word, its hash and its length, or -1 if it has a digit. */
const known = new WordCache(2);
/** The hashes of a text's pairs of words. */
let pairs = new Int32Array(0);

/** Fills `pairs`, and gives how many words there are, or 0 for a short text. */
function readPairs(text: string): number {
  const opening = text.slice(0, MOST_CHARACTERS);
  const quotedAt = opening.includes('@') ? QUOTATION.exec(opening)?.index : undefined;
  const tokens = secondTokenizer().tokenize(opening.slice(0, quotedAt));
  if (pairs.length < tokens.count) pairs = new Int32Array(2 * tokens.count);
  known.begin(tokens.table);
  const { values } = known;
  let [words, letters, previous] = [0, 0, 0];
  for (let index = 0; index < tokens.count; index++) {
    if (tokens.kind[index] !== TokenKind.Word) continue;
    const at = 2 * tokens.wordId[index];
    if (values[at + 1] === 0) {
      const word = foldAccents(tokens.table.textOf(tokens.wordId[index]));
      values[at] = mixedHash(word);
      values[at + 1] = /\d/.test(word) ? -1 : word.length;
    }
    if (values[at + 1] < 0) continue;
    if (words > 0) pairs[words - 1] = mixBits(mixBits(previous) ^ values[at]);
    previous = values[at];
    letters += values[at + 1];
    words++;
  }
  return words >= LEAST_WORDS && letters >= LEAST_LETTERS ? words : 0;
}

function leastHash(pairCount: number, salt: number): number {
  let least = 2 ** 31 - 1;
  for (let index = 0; index < pairCount; index++) {
    const hash = mixBits((pairs[index] + salt) | 0);
    // Math.min is a branch, and one that the processor cannot foresee.
    least ^= (least ^ hash) & (0 - Number(hash < least));
  }
  return least;
}

/**
 * A MinHash of a post's pairs of words (Broder 1997), in bands. Links, mentions, hashtags, numbers, emoji,
 * case and what the post quotes count for nothing. Empty for a short text. A repost is no copy: leave those out.
 */
export function fingerprintOf(text: string): Fingerprint {
  const words = readPairs(text);
  if (words === 0) return [];
  let salt = 0;
  return (words <= MOST_SHORT_WORDS ? SHORT_KEY_SIZES : KEY_SIZES).map((size) => {
    let key = 0;
    for (const end = salt + size; salt < end; salt++) key = mixBits(key ^ leastHash(words - 1, salt));
    return key >>> 2;
  });
}
