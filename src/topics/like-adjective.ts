// A Slavic name such as Polska shares a form with an adjective: "dla Polski" is for Poland, and "polski film" a Polish film.
import { TokenFlag, TokenKind, type Tokens } from '../text/tokens.js';
import { isListed } from './word-forms.js';

/** With a vowel before the ending, as in `maska`, it is a plain noun. */
export const isLikeAdjective = (key: string): boolean => /[^aeiouy]ska$/.test(key);

/** The name's form depends on a word before it, and has a capital unless the writer is careless. */
export function isAdjective(tokens: Tokens, index: number): boolean {
  if (tokens.kind[index] !== TokenKind.Word || !tokens.word(index).base.endsWith('ski')) return false;
  if (index === 0 || tokens.kind[index - 1] !== TokenKind.Word) return true;
  return !(tokens.flags[index] & TokenFlag.Capitalized) && !isListed('before genitive', tokens.word(index - 1).base);
}
