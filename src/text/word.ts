import { isLetter } from './characters.js';
import { lazy, stopWordLists } from './libraries.js';

/** No real word is longer, and the stemmer's patterns are slow on what is. */
export const MAX_WORD_LENGTH = 40;
const MAX_STRETCHED_RUNS = 3;
const UNACCENTED: Record<string, string> = {
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' },
  // Letters that Arabic writers, and Persian keyboards, put for one another.
  ...{ ٱ: 'ا', ى: 'ي', ی: 'ي', ة: 'ه', ک: 'ك' },
};
const LOOSE_LETTERS = new RegExp(`[${Object.keys(UNACCENTED).join('')}]`, 'g');
/** Accents, Hebrew's and Arabic's vowel marks, the hamza, and the stroke that stretches an Arabic word. */
const MARKS = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]|\u0640/g;

/** Unicode's own bound for safe text. Normalizing sorts each run of marks, at a cost that is its length squared. */
const MOST_MARKS = 30;

const excessMarks = lazy(() => new RegExp(`(\\p{M}{${MOST_MARKS}})\\p{M}+`, 'gu'));
const englishStopWords = lazy(() => new Set(stopWordLists().eng));

/** Takes the accents off lower-case text. Marks that are letters in their own script, as in Hindi, stay. */
export function foldAccents(text: string): string {
  if (!/[\u00c0-\ud7ff]/.test(text)) return text;
  return (text.length > MOST_MARKS ? text.replace(excessMarks(), '$1') : text)
    .normalize('NFD')
    .replace(MARKS, '')
    .replace(LOOSE_LETTERS, (letter) => UNACCENTED[letter])
    .normalize('NFC');
}

export function isStopWord(word: string): boolean {
  return englishStopWords().has(word);
}

export function isStretched(word: string): boolean {
  for (let at = 2; at < word.length; at++) {
    const code = word.charCodeAt(at);
    if (code === word.charCodeAt(at - 1) && code === word.charCodeAt(at - 2) && isLetter(code)) return true;
  }
  return false;
}

/**
 * What a stretched word may stand for, longest first: each run of three or more equal letters becomes two or one
 * (Bora 2012). A word with no such run gives none.
 */
export function spellingsOf(word: string): string[] {
  if (word.length > 4 * MAX_WORD_LENGTH || !isStretched(word)) return [];
  let spellings = [''];
  let runs = 0;
  let copiedTo = 0;
  for (let start = 0, end = 1; start < word.length; start = end++) {
    while (end < word.length && word.charCodeAt(end) === word.charCodeAt(start)) end++;
    if (end - start < 3 || !isLetter(word.charCodeAt(start))) continue;
    const single = word.slice(copiedTo, start + 1);
    const longer: string[] = [];
    runs++;
    for (const spelling of spellings) {
      if (runs <= MAX_STRETCHED_RUNS) longer.push(spelling + single + word[start]);
      longer.push(spelling + single);
    }
    spellings = longer;
    copiedTo = end;
  }
  return spellings.map((spelling) => spelling + word.slice(copiedTo));
}

/** The word table, as far as a cache needs to know it. */
export interface WordIds {
  /** Changes whenever ids are given out afresh, and is never shared by two tables. */
  readonly generation: number;
  readonly size: number;
}

/** A distinct token, shared by all its uses. Hashtags, mentions and cashtags keep their sign: `#acme`. */
export class Word {
  /** `text` without accents: `nestle's`. */
  readonly folded: string;

  constructor(
    readonly table: WordIds,
    /** Its place in the word table. Another word gets the same id after an eviction. */
    readonly id: number,
    /** In lower case and plain spelling: `nestlé's`. */
    readonly text: string,
  ) {
    this.folded = foldAccents(text);
  }

  /** `folded` without a possessive ending: `nestle`. */
  get base(): string {
    return this.folded.length > 2 && this.folded.endsWith("'s") ? this.folded.slice(0, -2) : this.folded;
  }
}
