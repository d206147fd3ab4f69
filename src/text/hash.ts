// Trained weights and summaries are stored under these hashes, so a change needs a new version of their formats.
import { codeAt } from './characters.js';

export const FIRST_HASH = 0x811c9dc5 | 0;

/** One step of FNV-1a. */
export const extendHash = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);

export function fnvHash(text: string, start = 0, end = text.length): number {
  let hash = FIRST_HASH;
  for (let at = start; at < end; at++) hash = extendHash(hash, codeAt(text, at));
  return hash;
}

/** Thirty bits stay a small integer in V8, and are never boxed. */
export const hashText = (text: string, start?: number, end?: number): number => fnvHash(text, start, end) >> 2;

/** The hash of two things together, in order. */
export function pair(first: number, second: number): number {
  const hash = Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + second;
  return Math.imul(hash ^ (hash >>> 13), 0x297a2d39) >> 2;
}
