import { probabilitiesOf } from '../../scoring/learned/logits.js';
import type { Logits } from './classifier.js';

/** The probability of the likeliest label. */
export function likeliestShare(logits: Logits): number {
  const { positive, neutral, negative } = probabilitiesOf(Float64Array.from(logits));
  return Math.max(positive, neutral, negative);
}
