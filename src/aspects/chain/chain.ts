import { grown } from '../../text/grown.js';
import type { Lexeme } from '../lexeme.js';
import { MAX_SENTENCE_TOKENS, type Sentence } from '../syntax/sentence.js';
import type { ChainWeights } from './features.js';
import { type FeatureSet, MAX_CONTEXT_FEATURES, rowOf, visitTraits } from './features.js';

/** Room for every label, and one more for the start of a sentence. */
const LABEL_BITS = 4;
const LAST_LABEL = (1 << LABEL_BITS) - 1;
const LOWEST_SCORE = -(2 ** 29);

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Math.max is a branch, and here one that the processor cannot foresee. */
const larger = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));

/** A score and its label as one number, so that the largest is the best, and of equals, the first label. */
const ranked = (score: number, label: number): number => (score << LABEL_BITS) | (LAST_LABEL - label);
const labelOf = (rank: number): number => LAST_LABEL - (rank & LAST_LABEL);

/** Labels sentences with a linear-chain conditional random field. All scores are in the weights' steps. */
export class Chain {
  private readonly transitions: Int32Array;
  private readonly labelCount: number;
  private readonly reach: number;
  /**
   * A record for each word: what it adds to each label of the tokens from
   * `reach` before it to `reach` after it. The first record, the sentence edge's, stays zero.
   */
  private records: Int16Array;
  private readonly recordSize: number;
  /** For each word, the serial of the lexeme whose record it is, and a bit for each label worth trying. */
  private headers = new Int32Array(0);
  private readonly choicesAt = new Int32Array(MAX_SENTENCE_TOKENS);
  /** Where each token's record begins, with `reach` edges to either side. */
  private readonly recordAt: Int32Array;
  private readonly scores = new Int32Array(LAST_LABEL);
  /** For the start and each token, by label: the best path that ends there, ranked with the label before. */
  private readonly paths = new Int32Array((MAX_SENTENCE_TOKENS + 1) << LABEL_BITS);
  private readonly beam: number;
  private readonly rows = new Int32Array(MAX_CONTEXT_FEATURES);

  constructor(
    private readonly features: FeatureSet,
    private readonly weights: ChainWeights,
  ) {
    this.labelCount = features.labelCount;
    this.reach = features.reach;
    this.beam = Math.round(features.beamNats / weights.step);
    this.transitions = Int32Array.from(weights.transitions, (weight) => Math.round(weight / weights.step));
    this.recordSize = (2 * this.reach + 1) * this.labelCount;
    this.records = new Int16Array(this.recordSize);
    this.recordAt = new Int32Array(MAX_SENTENCE_TOKENS + 2 * this.reach);
  }

  /** A bit for each label that the word could get. */
  choicesOf(word: Lexeme): number {
    if (2 * word.id >= this.headers.length || this.headers[2 * word.id] !== word.serial) this.learnWord(word);
    return this.headers[2 * word.id + 1];
  }

  /** Viterbi's search, among the labels that are worth trying. */
  label(sentence: Sentence, labels: Uint8Array): void {
    const { recordAt, choicesAt, reach, labelCount, transitions, paths, scores } = this;
    const { length } = sentence;
    for (let index = 0; index < length; index++) {
      const word = sentence.word(index);
      choicesAt[index] = this.choicesOf(word);
      recordAt[reach + index] = word.id * this.recordSize;
    }
    for (let index = length; index < length + reach; index++) recordAt[reach + index] = 0;
    this.features.prepare?.(sentence);
    let earlier = 1 << labelCount;
    for (let index = 0; index < length; index++) {
      let choices = choicesAt[index];
      if (choices & (choices - 1)) choices = this.scoreChoices(sentence, index, choices);
      else scores[lowestBit(choices)] = 0;
      for (let left = choices; left !== 0; left &= left - 1) {
        const label = lowestBit(left);
        let best = LOWEST_SCORE;
        for (let others = earlier; others !== 0; others &= others - 1) {
          const before = lowestBit(others);
          const score = paths[(index << LABEL_BITS) + before] >> LABEL_BITS;
          best = larger(best, ranked(score + transitions[before * labelCount + label], before));
        }
        paths[((index + 1) << LABEL_BITS) + label] = best + (scores[label] << LABEL_BITS);
      }
      earlier = choices;
    }
    let best = LOWEST_SCORE;
    for (; earlier !== 0; earlier &= earlier - 1)
      best = larger(best, ranked(paths[(length << LABEL_BITS) + lowestBit(earlier)] >> LABEL_BITS, lowestBit(earlier)));
    for (let index = length; index > 0; best = paths[(index-- << LABEL_BITS) + labelOf(best)])
      labels[index - 1] = labelOf(best);
  }

  /** Fills `scores`, and gives the choices that are still within the beam. */
  private scoreChoices(sentence: Sentence, index: number, choices: number): number {
    const { features, rows, records, recordAt, labelCount, scores } = this;
    const { emissions } = this.weights;
    const furthest = 2 * this.reach;
    const rowCount = features.inContext(sentence, index, rows);
    for (let place = 0; place < rowCount; place++) rows[place] = rowOf(features, rows[place], place);
    let best = LOWEST_SCORE;
    for (let left = choices; left !== 0; left &= left - 1) {
      const label = lowestBit(left);
      let score = 0;
      for (let i = 0; i <= furthest; i++) score += records[recordAt[index + i] + (furthest - i) * labelCount + label];
      for (let place = 0; place < rowCount; place++) score += emissions[rows[place] + label];
      scores[label] = score;
      best = larger(best, score);
    }
    let kept = 0;
    for (let left = choices; left !== 0; left &= left - 1)
      kept |= Number(scores[lowestBit(left)] >= best - this.beam) << lowestBit(left);
    return kept;
  }

  private learnWord(word: Lexeme): void {
    const { features, labelCount, reach, recordSize } = this;
    const { emissions } = this.weights;
    const start = word.id * recordSize;
    if (2 * word.id >= this.headers.length) this.headers = grown(this.headers, 2 * word.id + 2);
    if (start + recordSize > this.records.length)
      this.records = new Int16Array(grown(new Uint16Array(this.records.buffer), start + recordSize).buffer);
    const { records } = this;
    const own = start + reach * labelCount;
    records.fill(0, start, start + recordSize);
    visitTraits(features, word, (distance, row) => {
      const at = own + distance * labelCount;
      for (let label = 0; label < labelCount; label++) records[at + label] += emissions[row + label];
    });
    let best = records[own];
    for (let label = 1; label < labelCount; label++) best = Math.max(best, records[own + label]);
    let choices = 0;
    for (let label = 0; label < labelCount; label++)
      if (records[own + label] >= best - this.beam) choices |= 1 << label;
    this.headers[2 * word.id] = word.serial;
    this.headers[2 * word.id + 1] = choices;
  }
}
