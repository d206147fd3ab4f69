import { joinKeys, keyOf } from '../key-table.js';

export type LanguageModel = {
  kind: 'language';
  /** Words, and the Clue of each. */
  keys: Int32Array;
  values: Int16Array;
  /** ISO 639-1 codes, with a space between. */
  languages: string;
  /** Runs of up to four bytes of a word, and some whole words. Slot `n` has the pairs from `runStarts[n]` to `runStarts[n + 1]`. */
  runKeys: Int32Array;
  runStarts: Int32Array;
  /** Pairs of bytes: a language's number, and how typical of it the run is. */
  runScores: Uint8Array;
};

/** What every run that a language has at all scores for it, on top of its stored byte. */
export const LEAST_RUN_SCORE = 53;

const WHOLE_WORD_SALT = 3;

/** A word that tells its language shares the table of runs, so its key is made to differ. */
export const wholeWordKey = (word: string): number => joinKeys(keyOf(word), WHOLE_WORD_SALT);
