import { lazy } from '../text/libraries.js';
import { Tokenizer } from '../text/tokenizer.js';
import { TokenFlag, TokenKind, type Tokens } from '../text/tokens.js';
import { Word } from '../text/word.js';

const [HYPHEN, KATAKANA_DOT] = [0x2d, 0x30fb];
const BARE_DOMAIN = /^(?:www\.)?(([a-z\d-]+)\.(?:co\.)?[a-z]+)$/;

/** How German and Nordic names are spelt where their letters are lacking. */
const SPELT_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };
const SPELT_OUT_LETTERS = new RegExp(`[${Object.keys(SPELT_OUT).join('')}]`, 'g');

const termTokenizer = lazy(() => new Tokenizer());

/** "McDonald's" and "McDonalds" are one name. */
const plainKey = ({ folded, base }: Word): string => (base === folded ? folded : `${base}s`);

export const isSpeltOut = (letters: string): boolean => Object.values(SPELT_OUT).includes(letters);

/** The word, and its other spelling if it has one: Müller, then Mueller. */
export function withOtherSpelling(word: Word): Word[] {
  const other = word.text.replace(SPELT_OUT_LETTERS, (letter) => SPELT_OUT[letter]);
  return other === word.text ? [word] : [word, new Word(word.table, word.id, other)];
}

/** The hyphen of "Coca-Cola" or the dot of コカ・コーラ, which a phrase passes over as it does a space. */
export function isInnerHyphen(tokens: Tokens, index: number): boolean {
  return (
    tokens.kind[index] === TokenKind.Punctuation &&
    (tokens.codes[tokens.plainStart[index]] === HYPHEN || tokens.codes[tokens.plainStart[index]] === KATAKANA_DOT) &&
    tokens.plainEnd[index] - tokens.plainStart[index] === 1 &&
    index + 1 < tokens.count &&
    (tokens.flags[index] & tokens.flags[index + 1] & TokenFlag.Glued) !== 0
  );
}

/** To match a term, a post's tokens must each have one of these keys in turn. The first of each is as it is written. */
export function keysOfTerm(text: string): string[][] {
  const tokens = termTokenizer().tokenize(text);
  const keys: string[][] = [];
  for (let index = 0; index < tokens.count; index++)
    if (!isInnerHyphen(tokens, index)) keys.push(withOtherSpelling(tokens.word(index)).map(plainKey));
  return keys;
}

/** Every key that a word of a post answers to: `#acme`, `@acme.bsky.social`, `acme.com` and `acme's` all to `acme`. */
export function keysOfWord(word: Word): string[] {
  const { folded, base } = word;
  if (base !== folded) return [base, plainKey(word)];
  const sign = folded[0];
  if (folded.length > 1 && (sign === '#' || sign === '$' || sign === '@')) {
    const name = folded.slice(1);
    const serverAt = sign === '@' ? name.search(/[.@]/) : -1;
    return serverAt > 0 ? [folded, name, sign + name.slice(0, serverAt), name.slice(0, serverAt)] : [folded, name];
  }
  const domain = folded.includes('.') && /[a-z]$/.test(folded) ? BARE_DOMAIN.exec(folded) : null;
  return domain ? [folded, domain[1], domain[2]] : [folded];
}
