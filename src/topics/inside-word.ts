import type { Tokens } from '../text/tokens.js';
import { goesOn, isHangul, lettersBetween, segmenter } from '../text/unspaced.js';
import { isListed } from './word-forms.js';

/** Enough on each side to tell where words end. */
const CONTEXT_LETTERS = 8;
/** A longer Korean name seldom begins another word by chance. */
const SHORT_NAME_SYLLABLES = 2;
const AFTER_KOREAN = ['korean particle', 'korean verb', 'after korean'];
const LONGEST_LISTED_SYLLABLES = 3;
/** ICU takes any run of under 20 katakana for a word. In a longer run it finds only the words that it knows. */
const KATAKANA_PADDING = 'ヲ'.repeat(20);

const isHangulAt = ({ codes, plainStart }: Tokens, index: number): boolean => isHangul(codes[plainStart[index]]);

/** Korean has spaces before its words, and particles after them. */
function isInsideKorean(tokens: Tokens, first: number, end: number, mayGoOn: boolean): boolean {
  if (goesOn(tokens, first) && isHangulAt(tokens, first - 1)) return true;
  if (mayGoOn || end - first > SHORT_NAME_SYLLABLES) return false;
  let last = end;
  for (; last < end + LONGEST_LISTED_SYLLABLES && goesOn(tokens, last) && isHangulAt(tokens, last); last++)
    if (AFTER_KOREAN.some((list) => isListed(list, lettersBetween(tokens, end, last + 1)))) return false;
  return last > end;
}

/** The longer word that holds all the letters from `start` to `end`, if there is one. */
function wordAround(text: string, start: number, end: number, mayGoOn: boolean): Intl.SegmentData | undefined {
  const word = segmenter().segment(text).containing(start);
  const beyond = word ? word.index + word.segment.length - end : -1;
  return word && beyond >= 0 && (word.index < start || (beyond > 0 && !mayGoOn)) ? word : undefined;
}

/** Whether a word that the dictionary knows takes its first letter from the word before, as 京都 does in 東京都. */
function beginsInWord(text: string, start: number, end: number): boolean {
  const name = text.slice(start, end);
  const wordAt = (letters: string, at: number): Intl.SegmentData | undefined =>
    segmenter().segment(letters).containing(at);
  return /^\p{sc=Han}{2,}$/u.test(name) && wordAt(text, start)?.index !== start && wordAt(name, 0)?.segment === name;
}

/**
 * Whether a name in a script without spaces is only part of another word, as ライン is of オンライン. The dictionary cuts a
 * name that it lacks at random, so only a known word that holds the whole name counts against it.
 */
export function isInsideWord(tokens: Tokens, first: number, end: number, mayGoOn: boolean): boolean {
  if (isHangulAt(tokens, first)) return isInsideKorean(tokens, first, end, mayGoOn);
  for (let index = first + 1; index < end; index++) if (!goesOn(tokens, index)) return false;
  let [from, to] = [first, end];
  while (from > first - CONTEXT_LETTERS && goesOn(tokens, from)) from--;
  while (to < end + CONTEXT_LETTERS && goesOn(tokens, to)) to++;
  if (to - from === end - first) return false;
  const text = lettersBetween(tokens, from, to);
  if (beginsInWord(text, first - from, end - from)) return true;
  const word = wordAround(text, first - from, end - from, mayGoOn);
  if (!word || !/^[ァ-ー]+$/.test(word.segment)) return word !== undefined;
  const start = first - from - word.index;
  return wordAround(word.segment + KATAKANA_PADDING, start, start + end - first, mayGoOn) !== undefined;
}
