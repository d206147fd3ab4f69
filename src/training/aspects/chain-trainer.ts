import type { ChainWeights } from '../../aspects/chain/features.js';
import { type FeatureSet, MAX_CONTEXT_FEATURES, rowOf, visitTraits } from '../../aspects/chain/features.js';
import type { Sentence } from '../../aspects/syntax/sentence.js';
import { chainGradient } from './forward-backward.js';
import { AdaGrad } from './logistic.js';
import { seededRandom, shuffled } from './random.js';

const INT8_MAX = 127;
/** Gradients smaller than this are not worth applying. */
const NEGLIGIBLE = 2e-3;

export interface Schedule {
  epochs: number;
  rate: number;
  /** The share of features hidden at each step, which keeps the chain from leaning on any one. */
  dropout: number;
}

/** A sentence's features: for each, its token and its row of weights. */
interface Sample {
  gold: Uint8Array;
  tokens: Uint8Array;
  rows: Int32Array;
}

/** Trains a linear-chain conditional random field by AdaGrad. The same sentences always give the same weights. */
export class ChainTrainer {
  private readonly samples: Sample[] = [];

  constructor(private readonly features: FeatureSet) {}

  add(sentence: Sentence, gold: Uint8Array): void {
    const { features } = this;
    const [tokens, rows]: number[][] = [[], []];
    const note = (token: number, row: number): void => {
      if (token < 0 || token >= sentence.length) return;
      tokens.push(token);
      rows.push(row);
    };
    const hashes = new Int32Array(MAX_CONTEXT_FEATURES);
    features.prepare?.(sentence);
    for (let index = 0; index < sentence.length; index++) {
      visitTraits(features, sentence.word(index), (distance, row) => note(index + distance, row));
      const count = features.inContext(sentence, index, hashes);
      for (let place = 0; place < count; place++) note(index, rowOf(features, hashes[place], place));
    }
    this.samples.push({ gold, tokens: Uint8Array.from(tokens), rows: Int32Array.from(rows) });
  }

  train({ epochs, rate, dropout }: Schedule, start?: ChainWeights): ChainWeights {
    const { kind, labelCount, bucketCount } = this.features;
    const emissions = new AdaGrad(bucketCount * labelCount, rate);
    const transitions = new AdaGrad((labelCount + 1) * labelCount, rate);
    if (start) {
      emissions.weights.set(Float64Array.from(start.emissions, (weight) => weight * start.step));
      transitions.weights.set(start.transitions);
    }
    const random = seededRandom();
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (const sample of shuffled(this.samples, random)) {
        const values = new Float32Array(sample.rows.length);
        for (let i = 0; i < values.length; i++) if (random() >= dropout) values[i] = 1 / (1 - dropout);
        this.learn(sample, values, emissions, transitions);
      }
    }
    const step = emissions.weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1) / INT8_MAX;
    return {
      kind,
      step,
      transitions: transitions.weights.map((weight) => Number(weight.toFixed(3))),
      emissions: new Int8Array(emissions.weights.map((weight) => Math.round(weight / step))),
    };
  }

  private learn({ gold, tokens, rows }: Sample, values: Float32Array, emissions: AdaGrad, transitions: AdaGrad): void {
    const { labelCount } = this.features;
    const { weights } = emissions;
    const scores = new Float64Array(gold.length * labelCount);
    for (let i = 0; i < rows.length; i++) {
      if (values[i] === 0) continue;
      for (let label = 0; label < labelCount; label++)
        scores[tokens[i] * labelCount + label] += values[i] * weights[rows[i] + label];
    }
    const gradients = chainGradient(scores, gold, transitions.weights, labelCount);
    for (let at = 0; at < gradients.length; at++) transitions.descend(at, gradients[at]);
    for (let i = 0; i < rows.length; i++) {
      if (values[i] === 0) continue;
      for (let label = 0; label < labelCount; label++) {
        const gradient = scores[tokens[i] * labelCount + label];
        if (Math.abs(gradient) > NEGLIGIBLE) emissions.descend(rows[i] + label, gradient * values[i]);
      }
    }
  }
}
