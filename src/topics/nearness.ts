import { TokenKind, type Tokens } from '../text/tokens.js';
import { goesOn, lettersBetween, segmenter } from '../text/unspaced.js';
import { Find, type Finds } from './finds.js';

/** Two sets of terms by number, and how many words may stand between one of each. */
export interface Nearness {
  sides: [Set<number>, Set<number>];
  mostBetween: number;
}

/** The segmenter's time grows with the square of its text. */
const MOST_LETTERS = 200;

/** By token, how many words begin before it. Punctuation is no word, and letters written without spaces make up words. */
export function wordsBefore(tokens: Tokens): Int32Array {
  const counts = new Int32Array(tokens.count + 1);
  for (let first = 0, end = 1; first < tokens.count; first = end++) {
    while (end - first < MOST_LETTERS && goesOn(tokens, end)) end++;
    if (end - first === 1) counts[end] = tokens.kind[first] === TokenKind.Punctuation ? 0 : 1;
    else for (const { index } of segmenter().segment(lettersBetween(tokens, first, end))) counts[first + index + 1] = 1;
  }
  for (let index = 0; index < tokens.count; index++) counts[index + 1] += counts[index];
  return counts;
}

/** In either order. One word cannot serve both sides. */
export function areNear({ sides, mostBetween }: Nearness, { list, length }: Finds, words: Int32Array): boolean {
  const ends: [number[], number[]] = [[], []];
  for (let at = 0; at < length; at += Find.Size) {
    const first = list[at + Find.First];
    for (const side of [0, 1]) {
      if (!sides[side].has(list[at])) continue;
      const end = ends[1 - side].findLast((each) => each <= first);
      if (end !== undefined && words[first] - words[end] <= mostBetween) return true;
      ends[side].push(list[at + Find.End]);
    }
  }
  return false;
}
