import type { Tokens } from '../text/tokens.js';
import type { Basis } from './bases.js';
import type { Marks } from './marks.js';
import type { Target } from './readings.js';
import type { Driver, Probabilities } from './scorer.js';
import type { Verdict } from './verdict.js';

/** A model proper. Every method but `read` is about the English post that it read last, so only EngineScorer holds one. */
export interface Engine {
  read(tokens: Tokens, marks: Marks): Verdict;
  /** `target` is named. */
  towardsTopic(target: Target): Verdict;
  towardsSpan(first: number, end: number): Verdict;
  /** Those behind the post's verdict, or behind that of a named target. */
  logits(target?: Target): Basis['logits'];
  probabilities(): Probabilities | null;
  /** Each token's share in the post's verdict, or in that of a named target. */
  shares(target?: Target): Float32Array;
  drivers(): Driver[];
  /** The rules that applied, by token index. */
  rules(): string[][];
}
