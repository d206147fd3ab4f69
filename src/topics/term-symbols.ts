import { Openings } from './openings.js';

/** The symbol of every hashtag whose words must be looked for inside it. */
export const HASHTAG_OF_WORDS = 0;

/** No key starts with it. */
const EXACT_MARK = ' ';

/** How a query's word is to be found. */
export interface Manner {
  /** The word may go on. */
  isPrefix: boolean;
  /** Only as it is written, and in none of its other forms. */
  isExact?: boolean;
}

/** Numbers the words and prefixes that terms are made of. */
export class TermSymbols {
  readonly openings: Openings;
  private readonly numbers = new Map<string, number>();
  /** By key. `Müller` and `Muller` share one, and yet only the first finds Mueller. */
  private readonly words = new Map<string, number[]>();
  private readonly prefixes = new Map<string, number[]>();
  private longestPrefix = 0;
  private hasExact = false;

  constructor(topicCount: number) {
    this.openings = new Openings(topicCount);
  }

  add(spellings: string[], { isPrefix, isExact = false }: Manner): number {
    const keys = isExact ? [EXACT_MARK + spellings[0]] : spellings;
    const name = `${isPrefix}\n${keys.join('\n')}`;
    const known = this.numbers.get(name);
    if (known !== undefined) return known;
    const symbol = HASHTAG_OF_WORDS + 1 + this.numbers.size;
    const symbols = isPrefix ? this.prefixes : this.words;
    this.numbers.set(name, symbol);
    for (const key of keys) {
      symbols.set(key, [...(symbols.get(key) ?? []), symbol]);
      if (isPrefix) this.longestPrefix = Math.max(this.longestPrefix, key.length);
    }
    this.hasExact ||= isExact;
    for (const word of spellings) this.openings.add(word, isPrefix);
    return symbol;
  }

  /** Gives `take` the symbols that a word answers to as it is written. */
  ofWritten(key: string, mayHavePrefix: boolean, take: (symbol: number) => void): void {
    this.ofForm(key, mayHavePrefix, take);
    if (this.hasExact) this.ofForm(EXACT_MARK + key, mayHavePrefix, take);
  }

  /** The same for a word that it is a form of. */
  ofForm(key: string, mayHavePrefix: boolean, take: (symbol: number) => void): void {
    this.words.get(key)?.forEach(take);
    if (!mayHavePrefix) this.prefixes.get(key)?.forEach(take);
    else
      for (let length = Math.min(key.length, this.longestPrefix); length > 0; length--)
        this.prefixes.get(key.slice(0, length))?.forEach(take);
  }
}
