// Proposes a domain's opinion words: Hu and Liu's walk through WordNet, and Peng and Shih's nearby known words.
import { isNegated } from '../../aspects/opinion/negation.js';
import { ShallowParser } from '../../aspects/syntax/parser.js';
import { type Sentence, Tag } from '../../aspects/syntax/sentence.js';
import { WordNet } from '../../formats/wordnet.js';
import { Grammar, grammarOf } from '../../text/grammar.js';
import { readLexicon, readStrengths } from '../../text/lexicon.js';
import { Tokenizer } from '../../text/tokenizer.js';

const WORDNET_STEPS = 3;
const NEAR_TOKENS = 4;
/** Uses that a word is taken to have had with no known word near. */
const PRIOR_USES = 3;
const PRIOR_CORPUS_USES = 100;
const LEAST_SCORE = 0.35;
const NAME_PERCENT = 50;
const CAPACITY_WORDS = 100_000;

export interface Proposal {
  word: string;
  uses: number;
  /** What each method says, from -1 to 1. */
  byWordNet: number;
  byNeighbours: number;
}

export const seedAdjectives = (): Map<string, number> =>
  new Map(Array.from(readLexicon('aspects/seed-adjectives'), ([word, side]) => [word, side === 'positive' ? 1 : -1]));

/** Each adjective's polarity, halved at every step from the seeds through synonyms and antonyms. */
function spreadThroughWordNet(seeds: ReadonlyMap<string, number>): Map<string, number> {
  const wordNet = new WordNet();
  const known = new Map(seeds);
  let frontier = seeds;
  for (let step = 0; step < WORDNET_STEPS; step++) {
    const votes = new Map<string, number>();
    for (const [word, polarity] of frontier) {
      for (const other of wordNet.related(word, 'synonyms')) votes.set(other, (votes.get(other) ?? 0) + polarity);
      for (const other of wordNet.related(word, 'antonyms')) votes.set(other, (votes.get(other) ?? 0) - polarity);
    }
    frontier = new Map(
      [...votes].filter(([word]) => !known.has(word)).map(([word, sum]) => [word, Math.sign(sum) / 2 ** (step + 1)]),
    );
    for (const [word, polarity] of frontier) known.set(word, polarity);
  }
  return known;
}

export class LexiconGrower {
  private readonly tokenizer = new Tokenizer();
  private readonly parser = new ShallowParser();
  private readonly listed = readStrengths('words');
  private readonly adjectives = new Map<string, { uses: number; evidence: number }>();

  /** `seeds` gives 1 or -1 for each word. */
  constructor(private readonly seeds: ReadonlyMap<string, number>) {}

  add(text: string): void {
    this.parser.parse(this.tokenizer.tokenize(text), (sentence) => {
      for (let index = 0; index < sentence.length; index++) {
        const { text: word, entry } = sentence.word(index);
        if (grammarOf(word) & Grammar.notDescribing || (entry?.namePercent ?? 0) >= NAME_PERCENT) continue;
        if (sentence.tag(index) !== Tag.ADJ || this.polarityOf(word) !== 0 || !/^\p{L}{3,}$/u.test(word)) continue;
        const { uses = 0, evidence = 0 } = this.adjectives.get(word) ?? {};
        if (uses === 0 && this.adjectives.size >= CAPACITY_WORDS) continue;
        this.adjectives.set(word, {
          uses: uses + 1,
          evidence: evidence + this.nearby(sentence, index, -1) + this.nearby(sentence, index, 1),
        });
      }
    });
  }

  /** Adjectives of the posts that lexicons/words.txt lacks, most used first.  */
  proposals(): Proposal[] {
    const spread = spreadThroughWordNet(this.seeds);
    // In a collection of rave reviews every word has good company, so only what exceeds the mean counts.
    const all = [...this.adjectives.values()];
    const mean =
      all.reduce((sum, { evidence }) => sum + evidence, 0) /
      all.reduce((sum, { uses }) => sum + uses, PRIOR_CORPUS_USES);
    return Array.from(this.adjectives, ([word, { uses, evidence }]) => ({
      word,
      uses,
      byWordNet: spread.get(word) ?? 0,
      byNeighbours: Math.max(-1, Math.min(1, (evidence && evidence - mean * uses) / (uses + PRIOR_USES))),
    }))
      .filter(({ byWordNet, byNeighbours }) => Math.abs(byWordNet + byNeighbours) > LEAST_SCORE)
      .sort((a, b) => b.uses - a.uses || (a.word < b.word ? -1 : 1));
  }

  private polarityOf(word: string): number {
    return Math.sign(this.seeds.get(word) ?? this.listed.get(word) ?? 0);
  }

  /** The side of the nearest known word in one direction, turned by a "but" or a negation. */
  private nearby(sentence: Sentence, index: number, step: number): number {
    let sign = 1;
    for (let at = index + step; Math.abs(at - index) <= NEAR_TOKENS; at += step) {
      const { text } = sentence.word(at);
      if (text === 'but') sign = -sign;
      const polarity = this.polarityOf(text);
      if (polarity !== 0) return sign * polarity * (isNegated(sentence, at) === isNegated(sentence, index) ? 1 : -1);
    }
    return 0;
  }
}
