import { grown } from '../../text/grown.js';
import { toPostLogits } from './logits.js';
import { Channel, Context, type LearnedModel, LOGITS, Rule, WEIGHT_STEP } from './model.js';
import { EDGE_KEY, pairCell, pairKey, weightIn } from './pairs.js';
import { State, Unit, type UnitSequence } from './unit-sequence.js';

/** The gain of every set of rules, by its bits. */
export function tabulateGains(logGains: Float32Array, gains = new Float64Array(Rule.WithGain + 1)): Float64Array {
  gains[0] = 1;
  logGains.forEach((logGain, rule) => {
    const gain = Math.exp(logGain);
    for (let others = 0; others < 1 << rule; others++) gains[(1 << rule) + others] = gains[others] * gain;
  });
  return gains;
}

/** What some units weigh: the logits that they come to and, on request, Channel.Count numbers for each. */
export class Embedding {
  readonly logits = new Float64Array(LOGITS);
  spokenCount = 0;
  private readonly gains: Float64Array;
  private units: Int32Array = new Int32Array(0);
  /** By unit. A silent one has no gain. */
  private unitGains = new Float64Array(64);
  private unitPairs = new Uint16Array(64);
  private vectors = new Float64Array(64 * Channel.Count);

  constructor(private readonly model: LearnedModel) {
    this.gains = tabulateGains(model.logGains).map((gain) => gain * WEIGHT_STEP);
  }

  /** Weighs the units from `from` to the one before `to`, under the rules in `ruleMask`. */
  weigh({ units }: UnitSequence, from: number, to: number, ruleMask: number): void {
    if (to > this.unitGains.length) {
      this.unitGains = grown(this.unitGains, to);
      this.unitPairs = grown(this.unitPairs, to);
      this.vectors = grown(this.vectors, to * Channel.Count);
    }
    const { gains, unitGains, unitPairs } = this;
    const { pairs } = this.model;
    let previousKey = EDGE_KEY;
    let positiveSum = 0;
    let negativeSum = 0;
    let silentCount = 0;
    for (let unit = from, at = from * Unit.Size; unit < to; unit++, at += Unit.Size) {
      const state = units[at + Unit.State];
      const context = (state >> State.ContextShift) & 3;
      if (context === Context.Silent) {
        unitGains[unit] = 0;
        silentCount++;
        continue;
      }
      const key = units[at + Unit.Key];
      const weights = units[at + Unit.Weights];
      const pair = pairCell(pairs, pairKey(previousKey, key, context));
      const gain = gains[state & ruleMask];
      positiveSum += gain * (weightIn(weights, Channel.Positive) + weightIn(pair, Channel.Positive));
      negativeSum += gain * (weightIn(weights, Channel.Negative) + weightIn(pair, Channel.Negative));
      previousKey = key;
      unitGains[unit] = gain;
      unitPairs[unit] = pair;
    }
    this.units = units;
    this.spokenCount = to - from - silentCount;
    this.logits[Channel.Positive] = positiveSum;
    this.logits[Channel.Negative] = negativeSum;
    toPostLogits(this.logits, this.spokenCount, this.model.postBias);
  }

  weightOf(unit: number, channel: Channel): number {
    const own = weightIn(this.units[unit * Unit.Size + Unit.Weights], channel);
    return this.unitGains[unit] * (own + weightIn(this.unitPairs[unit], channel));
  }

  /** All channels of these units, by unit. */
  vectorsOf(from: number, to: number): Float64Array {
    const { vectors } = this;
    for (let unit = from; unit < to; unit++)
      for (let channel = 0; channel < Channel.Count; channel++)
        vectors[unit * Channel.Count + channel] = this.weightOf(unit, channel);
    return vectors;
  }
}
