import type { Tokens } from '../../text/tokens.js';
import type { Basis } from '../bases.js';
import type { Engine } from '../engine.js';
import type { Marks } from '../marks.js';
import type { Target } from '../readings.js';
import type { Driver, Probabilities } from '../scorer.js';
import type { Verdict } from '../verdict.js';
import { Embedding } from './embedding.js';
import { driversOf, rulesByToken, sharesByToken } from './explanation.js';
import { probabilitiesOf, verdictOf } from './logits.js';
import { Channel, type LearnedModel, Rule } from './model.js';
import { SequenceBuilder } from './sequence-builder.js';
import { NOTHING_SAID, TargetJudge } from './target-judge.js';
import type { UnitSequence } from './unit-sequence.js';

export class LearnedEngine implements Engine {
  private readonly builder: SequenceBuilder;
  private readonly post: Embedding;
  private readonly targets: TargetJudge;
  private isShown = false;
  private tokens!: Tokens;
  private marks!: Marks;
  private sequence!: UnitSequence;

  constructor(model: LearnedModel) {
    this.builder = new SequenceBuilder(model);
    this.post = new Embedding(model);
    this.targets = new TargetJudge(model, this.post);
  }

  read(tokens: Tokens, marks: Marks): Verdict {
    const sequence = this.builder.build(tokens, marks);
    this.tokens = tokens;
    this.marks = marks;
    this.sequence = sequence;
    this.isShown = false;
    this.post.weigh(sequence, 0, sequence.count, Rule.WithGain);
    if (this.post.spokenCount === 0) this.post.logits.set(NOTHING_SAID);
    return verdictOf(this.post.logits);
  }

  towardsTopic(target: Target): Verdict {
    return verdictOf(this.topicLogits(target));
  }

  logits(target?: Target): Basis['logits'] {
    const logits = target ? this.topicLogits(target) : this.post.logits;
    return [logits[Channel.Positive], logits[Channel.Negative]];
  }

  towardsSpan(first: number, end: number): Verdict {
    return verdictOf(this.post.spokenCount === 0 ? NOTHING_SAID : this.judge().spanLogits(first, end));
  }

  probabilities(): Probabilities {
    return probabilitiesOf(this.post.logits);
  }

  shares(target?: Target): Float32Array {
    const { tokens, sequence, post } = this;
    return target && post.spokenCount > 0
      ? this.judge().topicShares(target)
      : sharesByToken(tokens, sequence, post, [0, sequence.count]);
  }

  drivers(): Driver[] {
    return driversOf(this.tokens, this.sequence, this.post);
  }

  rules(): string[][] {
    return rulesByToken(this.tokens, this.sequence);
  }

  /** Most posts have no target, so the judge is shown a post only when it is asked of one. */
  private judge(): TargetJudge {
    if (!this.isShown) this.targets.begin(this.tokens, this.marks, this.sequence);
    this.isShown = true;
    return this.targets;
  }

  private topicLogits(target: Target): Float64Array {
    return this.post.spokenCount === 0 ? NOTHING_SAID : this.judge().topicLogits(target);
  }
}
