export const POSITIVE = 1;
export const NEGATIVE = 2;
/** Where a side's count stands in a WordCount. */
export type Side = typeof POSITIVE | typeof NEGATIVE;

/** How many posts of each side used a word. Words that have no side are counted in the first. */
export type WordCount = [word: string, positive: number, negative: number];

/** Adds up counts, in which a word may come many times. */
export class WordSums {
  private readonly sums = new Map<string, WordCount>();

  add(word: string, side: Side, posts: number): void {
    const sum = this.sums.get(word);
    if (sum) sum[side] += posts;
    else this.sums.set(word, side === POSITIVE ? [word, posts, 0] : [word, 0, posts]);
  }

  addAll(counts: readonly WordCount[]): void {
    for (const count of counts) {
      this.add(count[0], POSITIVE, count[POSITIVE]);
      if (count[NEGATIVE] !== 0) this.add(count[0], NEGATIVE, count[NEGATIVE]);
    }
  }

  /** Each side's leaders. */
  kept(perSide = 20): WordCount[] {
    const all = [...this.sums.values()];
    if (all.length <= 2 * perSide) return all;
    return [...new Set([...leaders(all, POSITIVE, perSide), ...leaders(all, NEGATIVE, perSide)])];
  }
}

export function leaders(counts: readonly WordCount[], side: Side, limit: number): WordCount[] {
  return counts
    .filter((count) => count[side] > 0)
    .sort((a, b) => b[side] - a[side])
    .slice(0, limit);
}

/** Takes one post's words back out. */
export function withoutPostWords(counts: readonly WordCount[], words: readonly string[], side: Side): WordCount[] {
  return counts.flatMap((count): WordCount[] => {
    if (!words.includes(count[0])) return [count];
    const less: WordCount = [...count];
    // An aspect can count against a post's own side.
    const otherSide = side === POSITIVE ? NEGATIVE : POSITIVE;
    less[less[side] > 0 ? side : otherSide]--;
    return less[POSITIVE] + less[NEGATIVE] > 0 ? [less] : [];
  });
}
