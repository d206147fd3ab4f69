import { Channel, type Context, type LearnedModel, LOGITS, Row, WEIGHT_STEP } from '../../scoring/learned/model.js';
import { pairCell, weightIn } from '../../scoring/learned/pairs.js';
import { quantised } from '../learned/draft.js';
import { cellOf, KEY_BITS } from '../learned/pair-weights.js';

const ROOMY_PAIR_CELLS = 2 ** 19;

/** The same pairs in a table with room for new ones. A cell holds the bits of its key that a larger table needs. */
export function roomyPairs(pairs: Int32Array): Int32Array {
  const roomy = new Int32Array(Math.max(pairs.length, ROOMY_PAIR_CELLS));
  pairs.forEach((cell, place) => {
    if (cell !== 0) roomy[((cell & KEY_BITS) | place) & (roomy.length - 1)] = cell;
  });
  return roomy;
}

/** A lever is the two logits that one word in one context, or one pair of words, adds to a post. It is known by its number. */
export class Levers {
  /** How freely each moves. The more other posts it would reach, the less. */
  readonly freedoms: number[] = [];
  /** Unrounded, LOGITS for each. */
  private readonly weights: number[] = [];
  /** Where its weights are in the model's rows, or for a pair, its key. */
  private readonly places: number[] = [];
  private readonly byWord = new Map<number, number>();
  private readonly byPair = new Map<number, number>();

  constructor(private readonly model: LearnedModel) {}

  ofWord(entry: number, context: Context, freedomOf: (entry: number) => number): number {
    const at = entry * Row.Size + Row.Weights + context * Channel.Count;
    const { rows } = this.model;
    return this.byWord.get(at) ?? this.add(this.byWord, at, freedomOf(entry), (logit) => rows[at + logit]);
  }

  /** Nothing if another pair has its place. */
  ofPair(key: number, freedomOf: (isKnown: boolean) => number): number | undefined {
    if (this.byPair.has(key)) return this.byPair.get(key);
    const { pairs } = this.model;
    const place = key & (pairs.length - 1);
    const cell = pairCell(pairs, key);
    if (cell === 0 && pairs[place] !== 0) return undefined;
    pairs[place] ||= key & KEY_BITS;
    return this.add(this.byPair, key, freedomOf(cell !== 0), (logit) => weightIn(cell, logit));
  }

  /** Writes it into the model, and says whether that shows there, where weights are rounded. */
  move(lever: number, positiveBy: number, negativeBy: number): boolean {
    const { weights, model } = this;
    const [place, at] = [this.places[lever], lever * LOGITS];
    const before = cellOf(place, weights[at], weights[at + 1]);
    weights[at] += positiveBy;
    weights[at + 1] += negativeBy;
    const cell = cellOf(place, weights[at], weights[at + 1]);
    if (cell === before) return false;
    if (this.byPair.get(place) === lever) model.pairs[place & (model.pairs.length - 1)] = cell;
    else model.rows.set([quantised(weights[at]), quantised(weights[at + 1])], place);
    return true;
  }

  private add(known: Map<number, number>, place: number, freedom: number, stepsOf: (logit: number) => number): number {
    known.set(place, this.places.length);
    this.freedoms.push(freedom);
    this.weights.push(stepsOf(Channel.Positive) * WEIGHT_STEP, stepsOf(Channel.Negative) * WEIGHT_STEP);
    return this.places.push(place) - 1;
  }
}
