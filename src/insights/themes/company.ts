/** Chance passes this log-likelihood ratio one time in twenty. */
const LEAST_TIE = 3.84;
/** A fixed phrase ties two words very strongly, and says no more of their subject than a good tie does. */
const MOST_TIE = 50;

/** The words that one word is seen with, more than chance would have it. */
export class Company {
  /** By word, and of length 1 together. */
  private readonly weights = new Map<number, number>();
  /** How far its company is from everyone's: high for "luggage", low for "thing". */
  readonly focus: number = 0;
  /** The most posts that it shares with any one word. */
  readonly mostShared: number = 0;

  /** `pairsByWord` counts, for each word, the other words in all of its posts, and `pairs` is their sum. */
  constructor(word: number, posts: readonly number[][], pairsByWord: readonly number[], pairs: number) {
    const shared = new Map<number, number>();
    for (const post of posts)
      for (const other of post) if (other !== word) shared.set(other, (shared.get(other) ?? 0) + 1);
    for (const [other, seen] of shared) {
      this.mostShared = Math.max(this.mostShared, seen);
      const expected = (pairsByWord[word] * pairsByWord[other]) / pairs;
      const tie = 2 * (seen * Math.log(seen / expected) - (seen - expected));
      if (seen < 2 || seen <= expected || tie <= LEAST_TIE) continue;
      this.weights.set(other, Math.sqrt(tie));
      this.focus += Math.min(tie, MOST_TIE);
    }
    this.weights.set(word, Math.max(1, ...this.weights.values()));
    const length = Math.hypot(...this.weights.values());
    for (const [other, weight] of this.weights) this.weights.set(other, weight / length);
  }

  weightOf(word: number): number {
    return this.weights.get(word) ?? 0;
  }

  /** From 0 to 1. "Bag" and "luggage" seldom share a post, but keep the same company. */
  likeness(other: Company): number {
    let sum = 0;
    for (const [word, weight] of this.weights) sum += weight * other.weightOf(word);
    return sum;
  }
}
