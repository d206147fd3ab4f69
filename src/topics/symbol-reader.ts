import { Ascii, CharClass, CLASS_OF } from '../text/characters.js';
import { NOT_INTERNED, TokenKind, type Tokens } from '../text/tokens.js';
import type { Word } from '../text/word.js';
import { WordCache } from '../text/word-cache.js';
import { Opening } from './openings.js';
import { HASHTAG_OF_WORDS, type TermSymbols } from './term-symbols.js';
import { withoutEndings, withoutFronts } from './word-forms.js';
import { keysOfWord, withOtherSpelling } from './word-keys.js';

const [COLON, SLASH] = [0x3a, 0x2f];
export const END_OF_LIST = -1;

const EMPTY_LIST = 1;

/** Further spellings that a word of a post answers to. */
export type Respelling = (word: Word) => string[];

const isBeyondLatin = (code: number): boolean => code >= 0x370 && code < 0x1e00;

/** A link names nothing, though a bare domain such as acme.com does. */
function isLink(tokens: Tokens, index: number): boolean {
  for (let at = tokens.plainStart[index]; at < tokens.plainEnd[index]; at++)
    if (tokens.codes[at] === COLON || tokens.codes[at] === SLASH) return true;
  return false;
}

/** In a script without spaces, or in one that parts a hashtag's words with `_`, as Arabic, Hebrew and Cyrillic do. */
export function isHashtagOfWords({ kind, codes, plainStart, plainEnd }: Tokens, index: number): boolean {
  if (kind[index] !== TokenKind.Hashtag) return false;
  for (let at = plainStart[index]; at < plainEnd[index]; at++) {
    if (CLASS_OF[codes[at]] === CharClass.Unspaced) return true;
    if (codes[at] === Ascii.Underscore && (isBeyondLatin(codes[at - 1]) || isBeyondLatin(codes[at + 1]))) return true;
  }
  return false;
}

export const wordsOfHashtag = (tokens: Tokens, index: number): string =>
  tokens.word(index).text.slice(1).replaceAll('_', ' ');

/** Finds the symbols that a token answers to, in the posts of one language. */
export class SymbolReader {
  /** Lists of symbols, one after another. */
  lists = [END_OF_LIST, END_OF_LIST];
  /** By word id, where its list starts. Most words cost only this look-up. */
  private readonly places = new WordCache(1, () => {
    this.lists = [END_OF_LIST, END_OF_LIST];
  });
  /** Whether a word's first letters can rule it out, which they cannot if it has endings in Latin letters. */
  private readonly trustsOpenings: boolean;

  constructor(
    private readonly symbols: TermSymbols,
    private readonly lang: string,
    private readonly respell?: Respelling,
  ) {
    this.trustsOpenings = (lang === 'en' || lang === '') && !respell;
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
    if (this.isRuledOut(tokens, index)) return EMPTY_LIST;
    return this.places.values[tokens.word(index).id] || this.workOut(tokens, index);
  }

  private isRuledOut(tokens: Tokens, index: number): boolean {
    if (tokens.kind[index] === TokenKind.Url) return isLink(tokens, index);
    return this.symbols.openings.of(tokens, index) === Opening.None;
  }

  private workOut(tokens: Tokens, index: number): number {
    const { lists } = this;
    const start = lists.length;
    const opening = this.trustsOpenings ? this.symbols.openings.of(tokens, index) : Opening.Any;
    if (isHashtagOfWords(tokens, index)) lists.push(HASHTAG_OF_WORDS);
    // Another stage may have given a link an id.
    if (opening !== Opening.None && !(tokens.kind[index] === TokenKind.Url && isLink(tokens, index)))
      this.list(tokens.word(index), tokens.kind[index], opening === Opening.Any, start);
    const place = lists.length > start ? start : EMPTY_LIST;
    if (place === start) lists.push(END_OF_LIST);
    this.places.values[tokens.wordId[index]] = place;
    return place;
  }

  /** Adds a word's symbols to the list that begins at `start`. */
  private list(word: Word, kind: TokenKind, mayHavePrefix: boolean, start: number): void {
    const { lists, symbols, lang } = this;
    const add = (symbol: number): unknown => lists.includes(symbol, start) || lists.push(symbol);
    for (const key of keysOfWord(word)) symbols.ofWritten(key, mayHavePrefix, add);
    if (kind !== TokenKind.Word && kind !== TokenKind.Hashtag) return;
    for (const key of this.respell?.(word) ?? []) symbols.ofForm(key, false, add);
    for (const spelling of withOtherSpelling(word)) {
      if (spelling !== word) for (const key of keysOfWord(spelling)) symbols.ofForm(key, true, add);
      const written = kind === TokenKind.Hashtag ? spelling.base.slice(1) : spelling.base;
      const frontless = withoutFronts(written, lang);
      for (const key of frontless) symbols.ofForm(key, true, add);
      for (const form of [written, ...frontless])
        for (const key of withoutEndings(form, lang)) symbols.ofForm(key, false, add);
    }
  }
}
