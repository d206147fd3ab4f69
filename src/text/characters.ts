/** What a UTF-16 code unit is to the tokenizer. Everything from Digit up can be part of a word. */
export enum CharClass {
  /** Not looked at yet, or something that `normalize` must rewrite first. */
  Unknown = 0,
  Space = 1,
  LineBreak = 2,
  Punctuation = 3,
  Symbol = 4,
  /** A letter of a script that puts no spaces round names: each is a token. */
  Unspaced = 5,
  Digit = 6,
  Lower = 7,
  Upper = 8,
}

export enum Ascii {
  Space = 0x20,
  Exclamation = 0x21,
  Hash = 0x23,
  Dollar = 0x24,
  Ampersand = 0x26,
  Apostrophe = 0x27,
  Star = 0x2a,
  Slash = 0x2f,
  Colon = 0x3a,
  Question = 0x3f,
  At = 0x40,
  Underscore = 0x5f,
  SmallS = 0x73,
}

export enum Letter {
  First = 0x61,
  Count = 26,
  /** The bit that a small letter has and its capital lacks. */
  CaseBit = 0x20,
}

/**
 * For a loop that meets strings from many sources. V8 has over four layouts of string, and once a `text.charCodeAt` or a
 * `text.length` has seen them, it is looked up afresh at each character.
 */
export const codeAt = (text: string, at: number): number => String.prototype.charCodeAt.call(text, at);

/** Of the ASCII alphabet. */
export function isLetter(code: number): boolean {
  return ((code | Letter.CaseBit) - Letter.First) >>> 0 < Letter.Count;
}

/** Both are filled in as code units are first seen, which costs nothing at start-up. */
export const CLASS_OF = new Uint8Array(0x10000);
export const LOWER_OF = new Uint16Array(0x10000);

const UNSPACED = '[\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Hang}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmr}\\p{sc=Mymr}]';

function classOfAscii(character: string): number {
  if (character >= 'a' && character <= 'z') return CharClass.Lower;
  if (character >= 'A' && character <= 'Z') return CharClass.Upper;
  if (character >= '0' && character <= '9') return CharClass.Digit;
  if (character === '\n' || character === '\r') return CharClass.LineBreak;
  return character <= ' ' || character === '\x7f' ? CharClass.Space : CharClass.Punctuation;
}

// Patterns with Unicode properties are built from strings: as literals they would be parsed at every start.
function classOfOther(character: string): number {
  const is = (pattern: string): boolean => new RegExp(pattern, 'u').test(character);
  if (is('[\\s\\p{Cc}]')) return CharClass.Space;
  if (is('\\p{P}')) return CharClass.Punctuation;
  if (!is('[\\p{L}\\p{M}\\p{Nd}]')) return CharClass.Symbol;
  if (character > '\u0dff' && is(UNSPACED)) return CharClass.Unspaced;
  return character === character.toLowerCase() ? CharClass.Lower : CharClass.Upper;
}

export function learnCharacter(code: number): void {
  const character = String.fromCharCode(code);
  CLASS_OF[code] = code < 0x80 ? classOfAscii(character) : classOfOther(character);
  LOWER_OF[code] = character === '`' ? Ascii.Apostrophe : character.toLowerCase().charCodeAt(0);
}

for (let code = 0; code < 0x80; code++) learnCharacter(code);
