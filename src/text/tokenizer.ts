import { Ascii, CharClass, CLASS_OF, isLetter, Letter } from './characters.js';
import { isPlain, Normalizer } from './normalize.js';
import { Scanner } from './scanner.js';
import { TokenFlag, TokenKind, Tokens } from './tokens.js';
import { Packs, WordTable } from './word-table.js';

const DEFAULT_CAPACITY_WORDS = 64_000;
/** Spaces after the text let every scan look ahead without checking for the end. */
const PADDING = 4;

/** Whether a mark after a word cannot be more of it, as in a link, a handle or `f**k`. */
function endsWord(classOf: Uint8Array, code: number, next: number): boolean {
  if (classOf[code] !== CharClass.Punctuation) return false;
  return (
    next === Ascii.Space ||
    (classOf[next] === CharClass.Punctuation &&
      code !== Ascii.Colon &&
      code !== Ascii.Star &&
      code !== Ascii.Underscore)
  );
}

/** Splits posts into tokens. A word that it has seen before costs no allocation. */
export class Tokenizer {
  private readonly tokens: Tokens;
  private readonly scanner: Scanner;
  private readonly normalizer = new Normalizer();
  private bytes: Buffer = Buffer.alloc(0);

  constructor(capacityWords = DEFAULT_CAPACITY_WORDS) {
    this.tokens = new Tokens(new WordTable(capacityWords));
    this.scanner = new Scanner(this.tokens);
  }

  /** The result is good until the next call. */
  tokenize(text: string): Tokens {
    const { tokens } = this;
    const needsNormalizing = !isPlain(text);
    const plain = needsNormalizing ? this.normalizer.normalize(text) : text;
    tokens.table.evictIfFull();
    tokens.reset(text, plain.length);
    this.load(plain);
    this.scan(plain.length);
    if (needsNormalizing) tokens.trace(this.normalizer.origins);
    return tokens;
  }

  /** A typed array is quicker to read than a string, whose layout the engine checks at every character. */
  private load(plain: string): void {
    const { tokens } = this;
    if (plain.length + PADDING > tokens.codes.length) {
      tokens.codes = new Uint16Array(2 * (plain.length + PADDING));
      this.bytes = Buffer.from(tokens.codes.buffer);
    }
    this.scanner.plain = plain;
    this.bytes.write(plain, 'utf16le');
    for (let at = plain.length; at < plain.length + PADDING; at++) tokens.codes[at] = Ascii.Space;
  }

  /** Most tokens are words of plain letters or lone marks. This loop takes those itself, and the scanner the rest. */
  private scan(length: number): void {
    const { tokens } = this;
    const { codes, table } = tokens;
    const classOf = CLASS_OF;
    let flags = 0;
    for (let start = 0; start < length; ) {
      let end = start;
      let code = codes[start];
      let middle = 0;
      let low = 0;
      let cases = 0;
      while (isLetter(code) || (code === Ascii.Apostrophe && end > start && isLetter(codes[end + 1]))) {
        middle = (middle << 8) | (low >>> 24);
        low = (low << 8) | code | Letter.CaseBit;
        // Gathers the case bits of letters alone: an apostrophe lacks the bit above.
        cases |= code & (code >> 1);
        code = codes[++end];
      }
      if (end > start && (code === Ascii.Space || endsWord(classOf, code, codes[end + 1]))) {
        if (!(codes[start] & Letter.CaseBit))
          flags |=
            cases & Letter.CaseBit || end - start === 1
              ? TokenFlag.Capitalized
              : TokenFlag.Capitalized | TokenFlag.AllCaps;
        const isShort = end - start <= Packs.InTwo;
        const id = isShort ? table.internPacked(0, middle, low, codes, start, end) : table.intern(codes, start, end);
        tokens.push(TokenKind.Word, start, end, flags, id);
      } else if (
        end === start &&
        codes[end + 1] === Ascii.Space &&
        code < Ascii.Colon &&
        classOf[code] === CharClass.Punctuation
      ) {
        tokens.push(TokenKind.Punctuation, start, ++end, flags, table.internPacked(0, 0, code, codes, start, end));
      } else if (classOf[codes[start]] > CharClass.LineBreak) end = this.scanner.scan(start, flags);
      else {
        flags = classOf[codes[start++]] === CharClass.LineBreak ? TokenFlag.AfterLineBreak : flags & ~TokenFlag.Glued;
        continue;
      }
      const isSpaced = codes[end] === Ascii.Space;
      flags = isSpaced ? 0 : TokenFlag.Glued;
      start = isSpaced ? end + 1 : end;
    }
  }
}
