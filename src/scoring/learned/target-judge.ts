import { TokenFlag, type Tokens } from '../../text/tokens.js';
import { mayBeName } from '../cues.js';
import { Mark, type Marks } from '../marks.js';
import type { Target } from '../readings.js';
import { touches } from '../spans.js';
import { Comparisons } from './comparisons.js';
import { Embedding } from './embedding.js';
import { sharesByToken } from './explanation.js';
import { Channel, type LearnedModel, LOGITS, Role, Rule, WEIGHT_STEP } from './model.js';
import { NEIGHBOUR_KEYS, neighbourKeys, pairCell, weightIn } from './pairs.js';
import { ownRange, type UnitRange } from './rivals.js';
import { ASPECT_SALT, Surroundings, TargetNetwork, TOPIC_SALT } from './target-network.js';
import type { UnitSequence } from './unit-sequence.js';

export const NOTHING_SAID = Float64Array.of(-5, -5);
/** The logit that a comparison gives to its side, at the least. */
const COMPARISON_LOGIT = 1.2;
const MAX_MENTIONS = 4;
/** "Acme is great but Globex is awful" concedes nothing about Acme. */
const RULES_WITHIN_PART = Rule.WithGain & ~Rule.Conceded;

const strength = (logits: Float64Array): number => Math.max(logits[Channel.Positive], logits[Channel.Negative]);

/** Gives the logits towards a topic or an aspect. Call `begin` for each post. */
export class TargetJudge {
  /** For a target that only part of the post is about. */
  private readonly part: Embedding;
  private readonly topicNetwork: TargetNetwork;
  private readonly aspectNetwork: TargetNetwork;
  private readonly around = new Surroundings();
  private readonly neighbourKeys = new Int32Array(NEIGHBOUR_KEYS);
  private readonly neighbours = new Float64Array(LOGITS);
  private readonly strongest = new Float64Array(LOGITS);
  private strongestMention!: { first: number; end: number; range: UnitRange };
  private tokens!: Tokens;
  private marks!: Marks;
  private sequence!: UnitSequence;

  constructor(
    private readonly model: LearnedModel,
    private readonly post: Embedding,
  ) {
    this.part = new Embedding(model);
    this.topicNetwork = new TargetNetwork(model.topicHead, model.topicAttention, TOPIC_SALT);
    this.aspectNetwork = new TargetNetwork(model.aspectHead, model.aspectAttention, ASPECT_SALT);
  }

  /** The sequence must be weighed in `post`. */
  begin(tokens: Tokens, marks: Marks, sequence: UnitSequence): void {
    sequence.divide();
    this.tokens = tokens;
    this.marks = marks;
    this.sequence = sequence;
  }

  spanLogits(first: number, end: number): Float64Array {
    const [firstUnit, endUnit] = this.sequence.unitsOf(first, end);
    return this.runTarget(this.aspectNetwork, firstUnit, endUnit, [0, this.sequence.count]);
  }

  topicShares(target: Target): Float32Array {
    const { tokens, sequence, around } = this;
    this.topicLogits(target);
    const { first, end, range } = this.strongestMention;
    const comparison = this.comparisons().of(first, range);
    const embedding = this.embeddingAround(first, end, range);
    const shares = sharesByToken(tokens, sequence, embedding, comparison?.isFoil ? [0, 0] : [around.from, around.to]);
    // What a comparison says of a name is in no word of its own.
    shares[sequence.token(first)] += comparison?.side ?? 0;
    return shares;
  }

  /** Where a post names a topic more than once, the most opinionated mention speaks for it. */
  topicLogits({ own, others }: Target): Float64Array {
    const { strongest, sequence } = this;
    for (let mention = 0; mention < Math.min(own.length, MAX_MENTIONS); mention++) {
      const [first, end] = sequence.unitsOf(own[mention].first, own[mention].end);
      const range: UnitRange =
        others.length > 0
          ? ownRange(sequence, first, (unit) => touches(others, sequence.token(unit)))
          : [0, sequence.count];
      const logits = this.towardsMention(first, Math.min(end, range[1]), range);
      if (mention > 0 && strength(logits) <= strength(strongest)) continue;
      for (let logit = 0; logit < LOGITS; logit++) strongest[logit] = logits[logit];
      this.strongestMention = { first, end: Math.min(end, range[1]), range };
    }
    return strongest;
  }

  private towardsMention(first: number, end: number, range: UnitRange): Float64Array {
    const comparison = this.comparisons().of(first, range);
    if (!comparison) return this.runTarget(this.topicNetwork, first, end, range);
    const logits = comparison.isFoil ? NOTHING_SAID.slice() : this.runTarget(this.topicNetwork, first, end, range);
    if (comparison.side === 0) return logits;
    const [winner, loser] =
      comparison.side > 0 ? [Channel.Positive, Channel.Negative] : [Channel.Negative, Channel.Positive];
    logits[winner] = Math.max(logits[winner], COMPARISON_LOGIT);
    logits[loser] = Math.min(logits[loser], -COMPARISON_LOGIT);
    return logits;
  }

  private comparisons(): Comparisons {
    return new Comparisons(this.sequence, (unit) => this.isName(unit));
  }

  private runTarget(network: TargetNetwork, first: number, end: number, range: UnitRange): Float64Array {
    const embedding = this.embeddingAround(first, end, range);
    const vectors = embedding.vectorsOf(this.around.from, this.around.to);
    return network.run(vectors, this.around, this.weighNeighbours(first, end, network.salt), embedding.logits);
  }

  /** Also sets `around`. */
  private embeddingAround(first: number, end: number, [from, to]: UnitRange): Embedding {
    const { sequence, around, part } = this;
    around.set(sequence, first, end, from, to);
    if (around.to - around.from === sequence.count) return this.post;
    part.weigh(sequence, around.from, around.to, RULES_WITHIN_PART);
    return part;
  }

  private weighNeighbours(first: number, end: number, salt: number): Float64Array {
    const { neighbours } = this;
    neighbourKeys(this.sequence, first, end, salt, this.neighbourKeys);
    neighbours[Channel.Positive] = neighbours[Channel.Negative] = 0;
    for (let index = 0; index < NEIGHBOUR_KEYS; index++) {
      const cell = pairCell(this.model.neighbours, this.neighbourKeys[index]);
      for (let logit = 0; logit < LOGITS; logit++) neighbours[logit] += weightIn(cell, logit) * WEIGHT_STEP;
    }
    return neighbours;
  }

  private isName(unit: number): boolean {
    const token = this.sequence.token(unit);
    if (this.marks.kind[token] === Mark.Name || mayBeName(this.tokens, token)) return true;
    return (this.tokens.flags[token] & TokenFlag.Capitalized) !== 0 && this.sequence.role(unit) === Role.none;
  }
}
