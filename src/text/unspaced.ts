// Words in the scripts whose letters are tokens of their own.
import { CharClass, CLASS_OF } from './characters.js';
import { lazy } from './libraries.js';
import { TokenFlag, TokenKind, type Tokens } from './tokens.js';

/** Finds words by ICU's dictionaries of Chinese, Japanese, Thai, Lao, Khmer and Burmese. It has none for Korean. */
export const segmenter = lazy(() => new Intl.Segmenter('und', { granularity: 'word' }));

export const isHangul = (code: number): boolean => code >= 0xac00 && code <= 0xd7a3;

export const isUnspaced = ({ kind, codes, plainStart }: Tokens, index: number): boolean =>
  kind[index] === TokenKind.Word && CLASS_OF[codes[plainStart[index]]] === CharClass.Unspaced;

/** Whether a token is such a letter, and follows another with nothing between. */
export const goesOn = (tokens: Tokens, index: number): boolean =>
  index > 0 &&
  index < tokens.count &&
  (tokens.flags[index] & TokenFlag.Glued) !== 0 &&
  isUnspaced(tokens, index) &&
  isUnspaced(tokens, index - 1);

/** Each of these tokens is one code unit. */
export const lettersBetween = ({ codes, plainStart, plainEnd }: Tokens, first: number, end: number): string =>
  end > first ? String.fromCharCode(...codes.subarray(plainStart[first], plainEnd[end - 1])) : '';
