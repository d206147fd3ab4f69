import { Ascii, CharClass, CLASS_OF, Letter } from '../text/characters.js';
import { TokenKind, type Tokens } from '../text/tokens.js';

const OPENING_LENGTH = 8;
/** Few enough for a handful of topics to stay in the processor's cache, and enough to be seldom set by chance. */
const BITS_PER_TOPIC = 512;
const MOST_BITS = 1 << 22;
const LAST_ASCII = 0x7f;

export enum Opening {
  None = 0,
  WholeWord = 1,
  Any = 2,
}

const extend = (hash: number, code: number): number => Math.imul(hash + (code | Letter.CaseBit), 0x2f0b4c47);

/**
 * How the words of terms begin. Most handles and rare words are seen once, and working out the keys of each would cost
 * more than the rest of matching.
 */
export class Openings {
  private readonly bits: Uint8Array;
  /** Leaves a hash's top bits. */
  private readonly shift: number;
  /** A bit for each length at which a prefix ends. */
  private prefixLengths = 0;

  constructor(topicCount: number) {
    this.shift = Math.clz32(Math.min(MOST_BITS, BITS_PER_TOPIC * (topicCount + 32)) - 1);
    this.bits = new Uint8Array(2 ** (32 - this.shift) / 8);
  }

  add(key: string, isPrefix: boolean): void {
    const name = key.replace(/^[@#$]/, '');
    if (isPrefix) this.prefixLengths |= 1 << Math.min(name.length, OPENING_LENGTH);
    let hash = 0;
    for (let at = 0; at < Math.min(name.length, OPENING_LENGTH); at++) hash = extend(hash, name.charCodeAt(at));
    const bit = (isPrefix ? ~hash : hash) >>> this.shift;
    this.bits[bit >> 3] |= 1 << (bit & 7);
  }

  /** What kind of key this token may answer to. */
  of({ kind, codes, plainStart, plainEnd }: Tokens, index: number): Opening {
    const hasSign = kind[index] === TokenKind.Mention || kind[index] === TokenKind.Hashtag;
    if (!hasSign && kind[index] !== TokenKind.Word) return Opening.Any;
    const start = plainStart[index] + (hasSign ? 1 : 0);
    const end = Math.min(plainEnd[index], start + OPENING_LENGTH);
    for (let at = start, hash = 0; ; hash = extend(hash, codes[at++])) {
      if (this.prefixLengths & (1 << (at - start)) && this.has(~hash)) return Opening.Any;
      if (at === end) return this.has(hash) ? Opening.WholeWord : Opening.None;
      // Accents and apostrophes are folded away in keys, and a handle's server is cut off.
      if (codes[at] > LAST_ASCII || (CLASS_OF[codes[at]] < CharClass.Digit && codes[at] !== Ascii.Underscore))
        return Opening.Any;
    }
  }

  private has(hash: number): boolean {
    const bit = hash >>> this.shift;
    return (this.bits[bit >> 3] & (1 << (bit & 7))) !== 0;
  }
}
