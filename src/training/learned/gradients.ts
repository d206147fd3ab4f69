// The backward passes of the networks in src/scoring/learned. Each follows the forward pass that ran last.

import type { Head } from '../../scoring/learned/head.js';
import { lengthScale } from '../../scoring/learned/logits.js';
import { Channel, LOGITS } from '../../scoring/learned/model.js';
import { RELATIONS, type Surroundings, TargetInput, type TargetNetwork } from '../../scoring/learned/target-network.js';
import { DenseWeights } from './parameters.js';

export class TargetTrainer {
  readonly weights: DenseWeights;
  readonly attention: DenseWeights;
  /** The slope of the loss at each of the head's values. */
  readonly slopes: Float64Array;
  private readonly head: Head;

  constructor(readonly network: TargetNetwork) {
    this.head = network.head;
    this.weights = new DenseWeights(this.head.weights);
    this.attention = new DenseWeights(network.attention);
    this.slopes = new Float64Array(this.head.values.length);
  }

  /** Where an output's row of weights starts. */
  private outputRow(output: number): number {
    const { inputCount, hiddenCount, values } = this.head;
    return hiddenCount * (inputCount + 1) + output * (values.length + 1);
  }

  back(errors: Float64Array): void {
    const { inputCount, values } = this.head;
    this.slopes.fill(0);
    for (let output = 0; output < LOGITS; output++) this.backRow(this.outputRow(output), values.length, errors[output]);
    for (let hidden = inputCount; hidden < values.length; hidden++)
      if (values[hidden] > 0) this.backRow((hidden - inputCount) * (inputCount + 1), inputCount, this.slopes[hidden]);
  }

  private backRow(row: number, width: number, slope: number): void {
    const { weights, values } = this.head;
    const { gradient } = this.weights;
    for (let input = 0; input < width; input++) {
      gradient[row + input] += slope * values[input];
      this.slopes[input] += slope * weights[row + input];
    }
    gradient[row + width] += slope;
  }

  /** The post's logits are taken as given: labels about a target must not move them. */
  backToUnits(vectors: Float64Array, around: Surroundings, out: Float64Array): void {
    const { values: attention, gradient } = this.attention;
    const scale = lengthScale(around.to - around.from);
    for (let unit = around.from; unit < around.to; unit++) {
      const relation = around.relation[unit - around.from];
      for (let channel = 0; channel < Channel.Count; channel++) {
        const value = vectors[unit * Channel.Count + channel];
        const near = this.slopes[TargetInput.Near + channel];
        const wide = this.slopes[TargetInput.Wide + channel] * scale;
        const isPeak = value > 0 && value === this.head.values[TargetInput.Peaks + channel];
        gradient[relation] += near * value;
        gradient[RELATIONS + relation] += wide * value;
        out[unit * Channel.Count + channel] =
          near * attention[relation] +
          wide * attention[RELATIONS + relation] +
          (isPeak ? this.slopes[TargetInput.Peaks + channel] : 0);
      }
    }
  }
}
