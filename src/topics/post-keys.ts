// What an index of posts goes by: the keys under which the matcher would look their words up, whatever the query.
import { grown } from '../text/grown.js';
import { Tokenizer } from '../text/tokenizer.js';
import type { Tokens } from '../text/tokens.js';
import { END_OF_LIST, SymbolReader, wordsOfHashtag } from './symbol-reader.js';
import { HASHTAG_OF_WORDS, TermSymbols } from './term-symbols.js';
import { formsLanguageOf } from './word-forms.js';

const LONGEST_KEY = 24;
const FIRST_SYMBOL = HASHTAG_OF_WORDS + 1;

/** Without its sign, and cut short. Empty for punctuation, which is in no index. */
export function indexKeyOf(key: string): string {
  const opening = key.slice(/^[#@$]/.test(key) ? 1 : 0).slice(0, LONGEST_KEY);
  return /[\p{L}\p{N}\p{So}]/u.test(opening) ? opening.replace(/[\p{Cs}\s]/gu, '') : '';
}

/** It leaves out the letters whose case JavaScript and SQL may change differently. */
export const authorIndexKey = (author: string): string => `@${author.toLowerCase().replace(/[^a-z\d]/g, '')}`;

/** Has a symbol for any key. */
class EverySymbol extends TermSymbols {
  readonly byKey = new Map<string, number>();

  constructor() {
    super(0);
    this.openings.add('', true);
  }

  override ofForm(key: string, _: boolean, take: (symbol: number) => void): void {
    const indexed = indexKeyOf(key);
    if (!indexed) return;
    if (!this.byKey.has(indexed)) this.byKey.set(indexed, FIRST_SYMBOL + this.byKey.size);
    take(this.byKey.get(indexed) as number);
  }
}

/** For each key, the places of the posts that have it. */
export class PostKeys {
  private readonly tokenizer = new Tokenizer();
  private readonly symbols = new EverySymbol();
  private readonly readers = new Map<string, SymbolReader>();
  /** A symbol and a place in turn. A list for each key would take several times the time and memory. */
  private uses = new Int32Array(0);
  private length = 0;

  get size(): number {
    return this.symbols.byKey.size;
  }

  add(place: number, text: string, lang: string | null): void {
    const tokens = this.tokenizer.tokenize(text);
    for (const words of this.read(place, tokens, formsLanguageOf(lang ?? '')))
      this.read(place, this.tokenizer.tokenize(words), '');
  }

  /** A place comes as often as its post has the key. */
  *entries(): Generator<[key: string, places: Int32Array]> {
    const { uses, length } = this;
    const starts = new Int32Array(FIRST_SYMBOL + this.size + 1);
    for (let at = 0; at < length; at += 2) starts[uses[at]]++;
    for (let symbol = 1; symbol < starts.length; symbol++) starts[symbol] += starts[symbol - 1];
    const places = new Int32Array(length / 2);
    for (let at = length - 2; at >= 0; at -= 2) places[--starts[uses[at]]] = uses[at + 1];
    for (const [key, symbol] of this.symbols.byKey) yield [key, places.subarray(starts[symbol], starts[symbol + 1])];
  }

  /** Gives the words inside its hashtags, which are yet to be read. */
  private read(place: number, tokens: Tokens, lang: string): string[] {
    const reader = this.readers.get(lang) ?? new SymbolReader(this.symbols, lang);
    this.readers.set(lang, reader);
    reader.begin(tokens);
    const { lists } = reader;
    const inHashtags: string[] = [];
    for (let index = 0; index < tokens.count; index++)
      for (let at = reader.listOf(tokens, index); lists[at] !== END_OF_LIST; at++) {
        if (lists[at] === HASHTAG_OF_WORDS) inHashtags.push(wordsOfHashtag(tokens, index));
        else this.note(lists[at], place);
      }
    return inHashtags;
  }

  private note(symbol: number, place: number): void {
    if (this.length + 2 > this.uses.length) this.uses = grown(this.uses, this.length + 2);
    this.uses[this.length++] = symbol;
    this.uses[this.length++] = place;
  }
}
