import { probability } from '../../aspects/statistics.js';
import { seededRandom, shuffled } from './random.js';

export interface Example {
  values: ArrayLike<number>;
  isPositive: boolean;
}

export class AdaGrad {
  readonly weights: Float64Array;
  private readonly squares: Float64Array;

  constructor(
    size: number,
    private readonly rate: number,
    caution = 1,
  ) {
    this.weights = new Float64Array(size);
    this.squares = new Float64Array(size).fill(caution);
  }

  descend(at: number, gradient: number): void {
    this.squares[at] += gradient * gradient;
    this.weights[at] -= (this.rate * gradient) / Math.sqrt(this.squares[at]);
  }
}

/** Logistic regression by AdaGrad, in a fixed order. Returns a weight for each value, then the bias. */
export function fitLogistic(examples: readonly Example[], epochs: number, decay: number, rate = 0.5): number[] {
  const size = examples[0].values.length;
  const model = new AdaGrad(size + 1, rate, 1e-3);
  const { weights } = model;
  const random = seededRandom();
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { values, isPositive } of shuffled(examples, random)) {
      const error = probability(weights, values) - Number(isPositive);
      for (let i = 0; i <= size; i++) model.descend(i, i < size ? error * values[i] + decay * weights[i] : error);
    }
  }
  return [...weights];
}
