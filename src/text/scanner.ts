import { Ascii, CharClass, CLASS_OF, LOWER_OF } from './characters.js';
import { emojiPattern } from './libraries.js';
import { BARE_ADDRESS, EMOTICON, HANDLE_DOMAIN, matchEnd, URL_AFTER_SCHEME } from './patterns.js';
import { NOT_INTERNED, TokenFlag, TokenKind, type Tokens } from './tokens.js';

function asciiSet(characters: string): Uint8Array {
  const set = new Uint8Array(0x80);
  for (const character of characters) set[character.charCodeAt(0)] = 1;
  return set;
}
const STARTS_EMOTICON = asciiSet(':;=<>()^-*@\\');
const JOINS_NUMBER = asciiSet('.,:/');
const JOINS_ADDRESS = asciiSet('.@-_+');

/** A number starts with a digit, and has no letter unless, like `10:30pm`, it has a mark and more digits. */
function kindOfWord(codes: Uint16Array, start: number, end: number): TokenKind {
  let digits = 0;
  let joints = 0;
  for (let at = start; at < end; at++) {
    if (CLASS_OF[codes[at]] === CharClass.Digit) digits++;
    else if (CLASS_OF[codes[at]] < CharClass.Digit) joints++;
  }
  const isNumber = CLASS_OF[codes[start]] === CharClass.Digit && (digits === end - start || (joints > 0 && digits > 1));
  return isNumber ? TokenKind.Number : TokenKind.Word;
}

/** Reads a token of any shape. Each `scan` method adds it to the tokens, and returns where it ends. */
export class Scanner {
  /** The text in `tokens.codes`. */
  plain = '';

  constructor(private readonly tokens: Tokens) {}

  scan(start: number, flags: number): number {
    const code = this.tokens.codes[start];
    if (CLASS_OF[code] >= CharClass.Digit) return this.scanWord(start, flags);
    return code < 0x80 ? this.scanMark(start, flags) : this.scanSymbol(start, flags);
  }

  private scanWord(start: number, flags: number): number {
    const { tokens } = this;
    const { codes } = tokens;
    const firstClass = CLASS_OF[codes[start]];
    let capitals = 0;
    let digits = 0;
    let joints = 0;
    let end = start;
    for (; ; end++) {
      const charClass = CLASS_OF[codes[end]];
      if (charClass !== CharClass.Lower) {
        if (charClass === CharClass.Upper) capitals++;
        else if (charClass === CharClass.Digit) digits++;
        else if (charClass !== CharClass.Space && this.joinsWord(end, digits + joints === end - start)) joints++;
        else break;
      }
    }
    if (CLASS_OF[codes[end]] !== CharClass.Space) {
      const longerEnd = this.scanBeyondWord(start, end, flags);
      if (longerEnd > 0) return longerEnd;
    }
    if (firstClass === CharClass.Upper) flags |= TokenFlag.Capitalized;
    if (capitals > 1 && capitals + digits + joints === end - start) flags |= TokenFlag.AllCaps;
    const kind = firstClass === CharClass.Digit ? kindOfWord(codes, start, end) : TokenKind.Word;
    tokens.push(kind, start, end, flags, tokens.table.intern(codes, start, end));
    return end;
  }

  /** Whether the mark at `at` is inside a word or number: `don't`, `f**k`, `10:30`. */
  private joinsWord(at: number, isInNumber: boolean): boolean {
    const { codes } = this.tokens;
    const code = codes[at];
    const nextClass = CLASS_OF[codes[at + 1]];
    if (LOWER_OF[code] === Ascii.Apostrophe) return nextClass >= CharClass.Lower;
    if (isInNumber) return nextClass === CharClass.Digit && code < 0x80 && JOINS_NUMBER[code] === 1;
    return (
      code === Ascii.Star &&
      (nextClass >= CharClass.Lower || (codes[at + 1] === Ascii.Star && CLASS_OF[codes[at + 2]] >= CharClass.Lower))
    );
  }

  /** Takes the link or emoticon that a word turns out to begin, and returns its end, or 0. */
  private scanBeyondWord(start: number, end: number, flags: number): number {
    const { codes } = this.tokens;
    const code = codes[end];
    if (code === Ascii.Colon && codes[end + 1] === Ascii.Slash && codes[end + 2] === Ascii.Slash) {
      const scheme = start + Math.max(0, this.plain.slice(start, end).search(/https?$/i));
      // What is known of a word is kept by its text, so one text must always be of one kind.
      if (scheme > start) this.add(kindOfWord(codes, start, scheme), start, scheme, flags);
      const urlEnd = matchEnd(URL_AFTER_SCHEME, this.plain, end);
      return this.add(TokenKind.Url, scheme, urlEnd, scheme > start ? TokenFlag.Glued : flags);
    }
    if (code === Ascii.Underscore && end - start === 1) {
      const emoticonEnd = matchEnd(EMOTICON, this.plain, start);
      if (emoticonEnd > 0) return this.add(TokenKind.Emoticon, start, emoticonEnd, flags);
    }
    if (code >= 0x80 || JOINS_ADDRESS[code] === 0 || CLASS_OF[codes[end + 1]] < CharClass.Digit) return 0;
    const addressEnd = matchEnd(BARE_ADDRESS, this.plain, start);
    return addressEnd > 0 ? this.add(TokenKind.Url, start, addressEnd, flags) : 0;
  }

  private scanMark(start: number, flags: number): number {
    const { codes } = this.tokens;
    const code = codes[start];
    const next = codes[start + 1];
    const nextClass = CLASS_OF[next];
    if (
      code === Ascii.At &&
      (nextClass >= CharClass.Digit || (next === Ascii.Underscore && codes[start + 2] !== Ascii.At))
    )
      return this.scanMention(start, flags);
    if (code === Ascii.Hash && nextClass >= CharClass.Unspaced) {
      const end = this.nameEnd(start + 1, CharClass.Unspaced);
      if (nextClass !== CharClass.Digit || /\D/.test(this.plain.slice(start + 1, end)))
        return this.skipClosingSign(start, this.skipPossessive(this.add(TokenKind.Hashtag, start, end, flags)));
    }
    if (
      code === Ascii.Dollar &&
      nextClass >= CharClass.Lower &&
      (start === 0 || CLASS_OF[codes[start - 1]] <= CharClass.Symbol)
    )
      return this.skipPossessive(this.add(TokenKind.Cashtag, start, this.nameEnd(start + 1, CharClass.Digit), flags));
    if (
      STARTS_EMOTICON[code] === 1 &&
      (next !== Ascii.Space || (code === Ascii.Colon && CLASS_OF[codes[start + 2]] < CharClass.Digit))
    ) {
      const end = matchEnd(EMOTICON, this.plain, start);
      if (end > 0) return this.add(TokenKind.Emoticon, start, end, flags);
    }
    let end = start + 1;
    if (code === Ascii.Exclamation || code === Ascii.Question)
      while (codes[end] === Ascii.Exclamation || codes[end] === Ascii.Question) end++;
    else if (code !== Ascii.At && code !== Ascii.Hash && code !== Ascii.Colon) while (codes[end] === code) end++;
    return this.add(TokenKind.Punctuation, start, end, flags);
  }

  private scanMention(start: number, flags: number): number {
    const { codes } = this.tokens;
    let end = this.nameEnd(start + 1, CharClass.Digit);
    if (CLASS_OF[codes[end]] === CharClass.Punctuation && CLASS_OF[codes[end + 1]] >= CharClass.Digit)
      end = matchEnd(HANDLE_DOMAIN, this.plain, end) || end;
    return this.skipPossessive(this.add(TokenKind.Mention, start, end, flags));
  }

  private scanSymbol(start: number, flags: number): number {
    const code = this.tokens.codes[start];
    if (CLASS_OF[code] === CharClass.Unspaced) return this.add(TokenKind.Word, start, start + 1, flags);
    const emojiEnd = CLASS_OF[code] === CharClass.Symbol ? matchEnd(emojiPattern(), this.plain, start) : 0;
    if (emojiEnd > 0) return this.add(TokenKind.Emoji, start, emojiEnd, flags);
    const width = (this.plain.codePointAt(start) as number) > 0xffff ? 2 : 1;
    return this.add(TokenKind.Punctuation, start, start + width, flags);
  }

  private nameEnd(start: number, lowestClass: number): number {
    const { codes } = this.tokens;
    let end = start;
    while (CLASS_OF[codes[end]] >= lowestClass || codes[end] === Ascii.Underscore) end++;
    return end;
  }

  /** Weibo's `#name#` has text after it, where Japanese and Korean posts would have a second hashtag. */
  private skipClosingSign(start: number, at: number): number {
    if (this.tokens.codes[at] !== Ascii.Hash) return at;
    const both = this.plain.slice(start, this.nameEnd(at + 1, CharClass.Unspaced));
    return /[\u4e00-\u9fff]/.test(both) && !/[\u3041-\u30ff\uac00-\ud7a3]/.test(both) ? at + 1 : at;
  }

  private skipPossessive(at: number): number {
    const { codes } = this.tokens;
    const isPossessive =
      LOWER_OF[codes[at]] === Ascii.Apostrophe &&
      LOWER_OF[codes[at + 1]] === Ascii.SmallS &&
      CLASS_OF[codes[at + 2]] < CharClass.Digit;
    return isPossessive ? at + 2 : at;
  }

  private add(kind: number, start: number, end: number, flags: number): number {
    const isRare = kind === TokenKind.Mention || kind === TokenKind.Url;
    this.tokens.push(
      kind,
      start,
      end,
      flags,
      isRare ? NOT_INTERNED : this.tokens.table.intern(this.tokens.codes, start, end),
    );
    return end;
  }
}
