import { InputError } from '../../errors.js';
import { readModel } from '../../scoring/model-file.js';
import { hashText, pair } from '../../text/hash.js';
import type { Lexeme } from '../lexeme.js';
import type { Sentence } from '../syntax/sentence.js';

export const MAX_CONTEXT_FEATURES = 32;

/** `reach` is how many tokens to each side the trait is also seen from. */
type AddTrait = (text: string, reach: number) => void;

/** What a chain looks at. Changing a feature needs a new model version. */
export interface FeatureSet {
  kind: string;
  labelCount: number;
  /** A power of two. */
  bucketCount: number;
  /** The furthest reach of any trait. */
  reach: number;
  /** A label is not tried where it scores this far below the best. Most words are left one label. */
  beamNats: number;
  /** Traits of a word alone. Their weights are summed once for each distinct word. A trait is known by its place. */
  ofWord(word: Lexeme, add: AddTrait): void;
  /** Called once for each sentence, before `inContext`. */
  prepare?(sentence: Sentence): void;
  /** Writes the hashes of a token's other features, and returns their number. A feature is known by its place. */
  inContext(sentence: Sentence, index: number, hashes: Int32Array): number;
}

/** Where the weights of a feature begin. */
export function rowOf({ bucketCount, labelCount }: FeatureSet, hash: number, place: number): number {
  return (pair(hash, place) & (bucketCount - 1)) * labelCount;
}

/** Visits a word's features as seen from each token near it. `distance` is that token's index less the word's. */
export function visitTraits(features: FeatureSet, word: Lexeme, visit: (distance: number, row: number) => void): void {
  let place = MAX_CONTEXT_FEATURES;
  features.ofWord(word, (text, reach) => {
    const hash = pair(hashText(text), place++);
    for (let distance = -reach; distance <= reach; distance++) visit(distance, rowOf(features, hash, distance));
  });
}

/** The weights of a linear-chain conditional random field, with hashed features. */
export type ChainWeights = {
  /** What the chain labels, so that one kind of model is never taken for another. */
  kind: string;
  /** A row for each previous label, then one for the start of a sentence. */
  transitions: Float64Array;
  /** A row of one weight per label for each feature bucket, in units of `step`. */
  emissions: Int8Array;
  step: number;
};

export function readWeights(path: string, kind: string): ChainWeights {
  const model = readModel(path);
  if (model.kind === kind) return model as ChainWeights;
  throw new InputError(`${path} is a model of kind ${model.kind}, not one of ${kind}`);
}
