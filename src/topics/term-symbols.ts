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
  private count = HASHTAG_OF_WORDS + 1;
  private readonly words = new Map<string, number>();
  private readonly prefixes = new Map<string, number>();
  private longestPrefix = 0;
  private hasExact = false;

  constructor(topicCount: number) {
    this.openings = new Openings(topicCount);
  }

  add(word: string, { isPrefix, isExact = false }: Manner): number {
    const key = isExact ? EXACT_MARK + word : word;
    const symbols = isPrefix ? this.prefixes : this.words;
    const symbol = symbols.get(key) ?? this.count++;
    symbols.set(key, symbol);
    if (isPrefix) this.longestPrefix = Math.max(this.longestPrefix, key.length);
    this.hasExact ||= isExact;
    this.openings.add(word, isPrefix);
    return symbol;
  }

  /** Gives `take` the symbols that a word answers to as it is written. */
  ofWritten(key: string, mayHavePrefix: boolean, take: (symbol?: number) => void): void {
    this.ofForm(key, mayHavePrefix, take);
    if (this.hasExact) this.ofForm(EXACT_MARK + key, mayHavePrefix, take);
  }

  /** The same for a word that it is a form of. */
  ofForm(key: string, mayHavePrefix: boolean, take: (symbol?: number) => void): void {
    take(this.words.get(key));
    if (!mayHavePrefix) take(this.prefixes.get(key));
    else
      for (let length = Math.min(key.length, this.longestPrefix); length > 0; length--)
        take(this.prefixes.get(key.slice(0, length)));
  }
}
