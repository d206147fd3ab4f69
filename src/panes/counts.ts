import { type Label, SCORE_SCALE, type Verdict } from '../scoring/verdict.js';

/** The published figures of a pane or a window. */
export interface Figures {
  positive: number;
  neutral: number;
  negative: number;
  unscored: number;
  /** Null where no post is scored, or most are not. */
  net: number | null;
  /** The 95% interval of `net`, taking the posts as independent draws. */
  net_low: number | null;
  net_high: number | null;
  mean: number | null;
}

/** The few scored posts are then no sample of the rest, and give no net. */
export const isMostlyUnscored = (counts: Record<Label, number | null>): boolean =>
  (counts.unscored ?? 0) > (counts.positive ?? 0) + (counts.neutral ?? 0) + (counts.negative ?? 0);

export const NO_NET = 'Where most posts are unscored there is no net. --model deep reads more languages.';

export const Z_95 = 1.96;

/** Whole numbers only, so that totals do not depend on the order of addition. */
export class Counts {
  constructor(
    public positive = 0,
    public neutral = 0,
    public negative = 0,
    public unscored = 0,
    /** In units of 1 / SCORE_SCALE. */
    public scoreSum = 0,
  ) {}

  get scored(): number {
    return this.positive + this.neutral + this.negative;
  }

  get posts(): number {
    return this.scored + this.unscored;
  }

  get isEmpty(): boolean {
    return this.posts === 0;
  }

  count({ label, score }: Verdict, sign: 1 | -1): void {
    if (label === 'neutral') this.neutral += sign;
    else if (label === 'positive') this.positive += sign;
    else if (label === 'negative') this.negative += sign;
    else this.unscored += sign;
    if (score) this.scoreSum += sign * Math.round(score * SCORE_SCALE);
  }

  add(other: Counts, sign: 1 | -1 = 1): void {
    this.positive += sign * other.positive;
    this.neutral += sign * other.neutral;
    this.negative += sign * other.negative;
    this.unscored += sign * other.unscored;
    this.scoreSum += sign * other.scoreSum;
  }

  get net(): number | null {
    return this.scored && !isMostlyUnscored(this) ? (this.positive - this.negative) / this.scored : null;
  }

  figures(): Figures {
    const { positive, neutral, negative, unscored, scored, net } = this;
    if (net === null) return { positive, neutral, negative, unscored, net, net_low: null, net_high: null, mean: null };
    // One imagined post on each side (Bonett and Price's interval) keeps a few posts that agree from looking certain.
    const size = scored + 2;
    const centre = (positive - negative) / size;
    const margin = Z_95 * Math.sqrt(((positive + negative + 2) / size - centre ** 2) / size);
    const [net_low, net_high] = [Math.max(-1, centre - margin), Math.min(1, centre + margin)];
    return {
      positive,
      neutral,
      negative,
      unscored,
      net,
      net_low,
      net_high,
      mean: this.scoreSum / SCORE_SCALE / scored,
    };
  }
}

export const postsIn = (counts: Record<'positive' | 'neutral' | 'negative' | 'unscored', number | null>): number =>
  (counts.positive ?? 0) + (counts.neutral ?? 0) + (counts.negative ?? 0) + (counts.unscored ?? 0);
