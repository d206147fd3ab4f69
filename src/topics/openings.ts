import { Ascii, CharClass, CLASS_OF, Letter } from '../text/characters.js';
import { TokenKind, type Tokens } from '../text/tokens.js';

const OPENING_LENGTH = 8;
/** Few enough for a handful of topics to stay in the processor's cache, and enough to be seldom set by chance. */
const BITS_PER_TOPIC = 512;
const MOST_BITS = 1 << 22;
const LAST_ASCII = 0x7f;

const extend = (hash: number, code: number): number => Math.imul(hash + (code | Letter.CaseBit), 0x2f0b4c47);

/**
 * How the words of terms begin. Most handles and rare words are seen once, and working out the keys of each would cost more than
 * the rest of matching.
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
    const bit = hash >>> this.shift;
    this.bits[bit >> 3] |= 1 << (bit & 7);
  }

  /** False only if this token is part of no term. */
  mayMatch({ kind, codes, plainStart, plainEnd }: Tokens, index: number): boolean {
    const hasSign = kind[index] === TokenKind.Mention || kind[index] === TokenKind.Hashtag;
    if (!hasSign && kind[index] !== TokenKind.Word) return true;
    const start = plainStart[index] + (hasSign ? 1 : 0);
    const end = Math.min(plainEnd[index], start + OPENING_LENGTH);
    for (let at = start, hash = 0; ; hash = extend(hash, codes[at++])) {
      const bit = hash >>> this.shift;
      const mayEnd = at === end || this.prefixLengths & (1 << (at - start));
      if (mayEnd && this.bits[bit >> 3] & (1 << (bit & 7))) return true;
      if (at === end) return false;
      // Accents and apostrophes are folded away in keys, and a handle's server is cut off.
      if (codes[at] > LAST_ASCII || (CLASS_OF[codes[at]] < CharClass.Digit && codes[at] !== Ascii.Underscore))
        return true;
    }
  }
}
