import { WORD_CLASSES, WordNet } from '../../formats/wordnet.js';
import { type ClassicModel, hasStep, STEPS } from '../../scoring/classic/model.js';
import { keyOf, tabulate } from '../../scoring/key-table.js';
import { stemKey } from '../../scoring/signals.js';
import { SCORE_SCALE } from '../../scoring/verdict.js';
import { readStrengths } from '../../text/lexicon.js';
import { stemOf } from '../../text/stemmer.js';
import { isStopWord, spellingsOf } from '../../text/word.js';
import { type Count, WordCounts } from './word-counts.js';

/** The popularity factor of a word whose two counts differ by more than so many, in the paper's 1.6M tweets. */
const POPULARITY = [
  [1000, 0.9],
  [500, 0.8],
  [250, 0.7],
  [100, 0.5],
  [50, 0.3],
  [-1, 0.1],
];
const PAPER_POSTS = 1_600_000;
const LISTED_FROM_STRENGTH = 2;
/** A word is known mainly as a noun when this share of its uses in WordNet are. */
const NOUN_SHARE = 0.7;
/** Gives the best macro recall on TweetEval's training split. */
const NEUTRAL_BAND = 0.4;

function memoized<T>(workOut: (word: string) => T): (word: string) => T {
  const known = new Map<string, T>();
  return (word) => {
    if (!known.has(word)) known.set(word, workOut(word));
    return known.get(word) as T;
  };
}

function isMainlyNoun(wordNet: WordNet, word: string): boolean {
  const [noun, verb, adjective, adverb] = WORD_CLASSES.map((wordClass) => {
    const lemma = wordNet.lemma(word, wordClass);
    return lemma ? wordNet.uses(lemma, wordClass) : 0;
  });
  return noun > 0 && noun >= NOUN_SHARE * (noun + verb + adjective + adverb);
}

function listedScores(lexicon: string): Map<string, number> {
  const strong = [...readStrengths(lexicon)].filter(([, strength]) => Math.abs(strength) >= LISTED_FROM_STRENGTH);
  return new Map(strong.map(([word, strength]) => [word, Math.sign(strength)]));
}

/** Turns word counts into classic models, with as many of the paper's steps as are asked for. */
export class ClassicBuilder {
  private readonly counts: WordCounts;
  private readonly wordNet = new WordNet();
  private readonly isNoun = memoized((word) => isMainlyNoun(this.wordNet, word));
  private readonly stemOf = memoized(stemOf);

  constructor(private readonly encodedCounts: Uint8Array) {
    this.counts = WordCounts.decode(encodedCounts);
  }

  build(stepCount: number = STEPS.length): ClassicModel {
    const has = (step: (typeof STEPS)[number]): boolean => hasStep(stepCount, step);
    const termOf = has('stemming') ? this.stemOf : (word: string): string => word;
    const words = new Set<string>();
    const terms = new Map<string, Count>();
    for (const [written, [positive, negative]] of this.counts.words) {
      const spellings = has('spell correction') ? spellingsOf(written) : [];
      for (const word of spellings.length > 0 ? spellings : [written]) {
        const sofar = terms.get(termOf(word)) ?? [0, 0];
        terms.set(termOf(word), [sofar[0] + positive, sofar[1] + negative]);
        words.add(word);
      }
    }
    const isIgnored = (word: string): boolean =>
      (has('stop words') && (word.length < 3 || isStopWord(word))) || (has('nouns') && this.isNoun(word));
    const termScore = (term: string): number => this.scoreOf(terms.get(term) as Count, has('popularity factor'));
    const scores = new Map<number, number>();
    const set = (key: number, score: number): unknown => scores.set(key, Math.round(score * SCORE_SCALE));
    for (const word of words) set(keyOf(word), isIgnored(word) ? 0 : termScore(termOf(word)));
    for (const [emoji, score] of listedScores('emoji')) set(keyOf(emoji), score);
    if (has('word lists')) for (const [word, score] of listedScores('words')) set(keyOf(word), score);
    if (has('stemming')) for (const term of terms.keys()) if (term.length > 2) set(stemKey(term), termScore(term));
    return { kind: 'classic', stepCount, neutralBand: NEUTRAL_BAND, ...tabulate(scores), counts: this.encodedCounts };
  }

  private scoreOf(count: Count, isWeighted: boolean): number {
    // The paper's classes are of one size; counts are scaled as if these were.
    const [positivePosts, negativePosts] = this.counts.posts;
    const posts = positivePosts + negativePosts;
    const positive = (count[0] * posts) / (2 * positivePosts);
    const negative = (count[1] * posts) / (2 * negativePosts);
    const difference = (Math.abs(positive - negative) * PAPER_POSTS) / posts;
    const factor = isWeighted ? (POPULARITY.find(([least]) => difference > least) as number[])[1] : 1;
    return (factor * (positive - negative)) / (positive + negative);
  }
}
