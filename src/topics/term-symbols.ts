import { NOT_INTERNED, TokenKind, type Tokens } from '../text/tokens.js';
import { WordCache } from '../text/word-cache.js';
import { Opening, Openings } from './openings.js';
import { keysOfWord } from './word-keys.js';

const [COLON, SLASH] = [0x3a, 0x2f];
export const END_OF_LIST = -1;

const EMPTY_LIST = 1;

/** A link names nothing, though a bare domain such as acme.com does. */
function isLink(tokens: Tokens, index: number): boolean {
  for (let at = tokens.plainStart[index]; at < tokens.plainEnd[index]; at++)
    if (tokens.codes[at] === COLON || tokens.codes[at] === SLASH) return true;
  return false;
}

/** Numbers the words and prefixes that terms are made of, and finds those that a token answers to. */
export class TermSymbols {
  count = 0;
  /** Lists of symbols, one after another. */
  lists = [END_OF_LIST, END_OF_LIST];
  private readonly exact = new Map<string, number>();
  private readonly prefixes = new Map<string, number>();
  private longestPrefix = 0;
  private readonly openings: Openings;
  /** By word id, where its list starts. Most words cost only this look-up. */
  private readonly places = new WordCache(1, () => {
    this.lists = [END_OF_LIST, END_OF_LIST];
  });

  constructor(topicCount: number) {
    this.openings = new Openings(topicCount);
  }

  add(key: string, isPrefix: boolean): number {
    const symbols = isPrefix ? this.prefixes : this.exact;
    const symbol = symbols.get(key) ?? this.count++;
    symbols.set(key, symbol);
    if (isPrefix) this.longestPrefix = Math.max(this.longestPrefix, key.length);
    this.openings.add(key, isPrefix);
    return symbol;
  }

  /** Call before `listOf`, for each post. */
  begin({ table, count }: Tokens): void {
    // Mentions join the table as they are looked at, so there must be room for them too.
    this.places.begin(table, count);
  }

  /** Where the token's symbols start in `lists`. */
  listOf(tokens: Tokens, index: number): number {
    const id = tokens.wordId[index];
    if (id !== NOT_INTERNED) return this.places.values[id] || this.workOut(tokens, index);
    if (
      (tokens.kind[index] === TokenKind.Url && isLink(tokens, index)) ||
      this.openings.of(tokens, index) === Opening.None
    )
      return EMPTY_LIST;
    return this.places.values[tokens.word(index).id] || this.workOut(tokens, index);
  }

  private workOut(tokens: Tokens, index: number): number {
    const { lists } = this;
    const start = lists.length;
    const opening = this.openings.of(tokens, index);
    const longestPrefix = opening === Opening.Any ? this.longestPrefix : 0;
    if (opening !== Opening.None)
      for (const key of keysOfWord(tokens.word(index))) this.list(key, longestPrefix, start);
    const place = lists.length > start ? start : EMPTY_LIST;
    if (place === start) lists.push(END_OF_LIST);
    this.places.values[tokens.wordId[index]] = place;
    return place;
  }

  /** Adds a key's symbols to the list that begins at `start`. */
  private list(key: string, longestPrefix: number, start: number): void {
    const { lists } = this;
    const add = (symbol?: number): unknown =>
      symbol === undefined || lists.includes(symbol, start) || lists.push(symbol);
    add(this.exact.get(key));
    for (let length = Math.min(key.length, longestPrefix); length > 0; length--)
      add(this.prefixes.get(key.slice(0, length)));
  }
}
