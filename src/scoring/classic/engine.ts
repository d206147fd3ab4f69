import { Grammar, grammarOf } from '../../text/grammar.js';
import { TokenKind, type Tokens } from '../../text/tokens.js';
import { spellingsOf } from '../../text/word.js';
import { WordCodes } from '../../text/word-cache.js';
import { driverOf, LEAST_DRIVER_SHARE } from '../driver.js';
import type { Engine } from '../engine.js';
import { Mark, type Marks } from '../marks.js';
import type { Target } from '../readings.js';
import type { Driver } from '../scorer.js';
import { roundScore, SCORE_SCALE, type Verdict } from '../verdict.js';
import type { ClassicModel } from './model.js';
import { WordScores } from './word-scores.js';

/** Plain praise, an override of 0.7, then weighs as much as a listed word. */
const OVERRIDE_SCALE = SCORE_SCALE / 0.7;
const CLAUSE_REACH_TOKENS = 20;
const CLAUSE_MARKS = /^[,;.!?—]+$/;

/** A post's score is the sum of its tokens' scores. */
export class ClassicEngine implements Engine {
  private readonly scores: WordCodes;
  private tokens!: Tokens;
  private marks!: Marks;
  private sum = 0;

  constructor(private readonly model: ClassicModel) {
    const wordScores = new WordScores(model);
    this.scores = new WordCodes((tokens, index) => wordScores.ofToken(tokens, index));
  }

  read(tokens: Tokens, marks: Marks): Verdict {
    this.tokens = tokens;
    this.marks = marks;
    this.scores.begin(tokens);
    let sum = 0;
    const marked = marks.firstFrom(0, tokens.count);
    for (let index = 0; index < marked; index++) sum += this.ownScoreAt(tokens, index);
    for (let index = marked; index < tokens.count; index++) sum += this.scoreAt(index);
    this.sum = sum;
    return this.verdictOf(sum);
  }

  towardsTopic({ own, others }: Target): Verdict {
    return others.length > 0 ? this.towardsSpan(own[0].first, own[0].end) : this.verdictOf(this.sum);
  }

  /** The verdict of the clause round the span, or of the post where the clause is neutral. */
  towardsSpan(first: number, end: number): Verdict {
    return this.verdictOf(this.clauseAround(first, end)?.sum ?? this.sum);
  }

  probabilities(): null {
    return null;
  }

  logits(): undefined {
    return undefined;
  }

  shares(target?: Target): Float32Array {
    const { count } = this.tokens;
    const clause = target?.others.length ? this.clauseAround(target.own[0].first, target.own[0].end) : undefined;
    const shares = new Float32Array(count);
    for (let index = clause?.from ?? 0; index < (clause?.to ?? count); index++)
      shares[index] = this.scoreAt(index) / SCORE_SCALE;
    return shares;
  }

  drivers(): Driver[] {
    const { tokens } = this;
    const drivers: Driver[] = [];
    for (let first = 0; first < tokens.count; first++) {
      const share = this.scoreAt(first) / SCORE_SCALE;
      if (Math.abs(share) < LEAST_DRIVER_SHARE || tokens.kind[first] === TokenKind.Punctuation) continue;
      let end = first + 1;
      while (end < tokens.count && this.marks.kind[end] === Mark.RestOfOverride) end++;
      drivers.push(driverOf(tokens, first, end, share));
    }
    return drivers;
  }

  rules(): string[][] {
    const { tokens } = this;
    return Array.from({ length: tokens.count }, (_, index) => {
      const kind = tokens.kind[index];
      if (this.marks.kind[index] !== Mark.None || this.scoreAt(index) === 0) return [];
      if (kind !== TokenKind.Word) return [kind === TokenKind.Punctuation ? 'punctuation' : 'emoticon'];
      if (spellingsOf(tokens.word(index).folded).length > 0) return ['spell correction'];
      return Math.abs(this.scoreAt(index)) === SCORE_SCALE ? ['word list'] : [];
    });
  }

  /** Nothing where it is neutral. Its sum leaves the span out. */
  private clauseAround(first: number, end: number): { from: number; to: number; sum: number } | undefined {
    let [from, to, sum] = [first, end, 0];
    while (from > Math.max(0, first - CLAUSE_REACH_TOKENS) && !this.breaksClause(from - 1)) sum += this.scoreAt(--from);
    while (to < Math.min(this.tokens.count, end + CLAUSE_REACH_TOKENS) && !this.breaksClause(to))
      sum += this.scoreAt(to++);
    return this.verdictOf(sum).label === 'neutral' ? undefined : { from, to, sum };
  }

  private scoreAt(index: number): number {
    const mark = this.marks.kind[index];
    if (mark !== Mark.None) return mark === Mark.Override ? Math.round(this.marks.score[index] * OVERRIDE_SCALE) : 0;
    return this.ownScoreAt(this.tokens, index);
  }

  private ownScoreAt(tokens: Tokens, index: number): number {
    const kind = tokens.kind[index];
    return kind === TokenKind.Mention || kind === TokenKind.Url ? 0 : this.scores.of(tokens, index);
  }

  private breaksClause(index: number): boolean {
    const { text } = this.tokens.word(index);
    return CLAUSE_MARKS.test(text) || (grammarOf(text) & Grammar.clauseBreak) !== 0;
  }

  private verdictOf(scaledSum: number): Verdict {
    const sum = scaledSum / SCORE_SCALE;
    const label = Math.abs(sum) <= this.model.neutralBand ? 'neutral' : sum > 0 ? 'positive' : 'negative';
    return { label, score: roundScore(sum / (1 + Math.abs(sum))) };
  }
}
