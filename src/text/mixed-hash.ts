import { fnvHash } from './hash.js';

/** Spreads 32 bits, so that numbers which differ in one bit land far apart. */
export function mixBits(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

export const mixedHash = (text: string): number => mixBits(fnvHash(text));
