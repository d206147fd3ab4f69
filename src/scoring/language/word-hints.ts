import { CharClass, CLASS_OF } from '../../text/characters.js';
import { TokenFlag, TokenKind, type Tokens } from '../../text/tokens.js';
import { foldAccents } from '../../text/word.js';
import { WordCodes } from '../../text/word-cache.js';
import { KeyTable, keyOf, keyOfPlainWord, MISSING } from '../key-table.js';
import type { LanguageModel } from './model.js';

/** How strongly a word says that its post is not English. */
export enum Hint {
  commonEnglish = -4,
  english = -2,
  unknown = 1,
  unspacedLetter = 2,
  accented = 3,
  commonForeign = 4,
  otherScript = 5,
  /** Hindi's own grammar, which outweighs the English words that are mixed in with it. */
  hindiGrammar = 14,
}

/** No more words are read once the total is this low. */
export const SURELY_ENGLISH = -12;

/** Adds up what a post's words say of its language, at one look-up a word. */
export class WordHints {
  /** Of the post that was read last: the sum of its hints, and of those that speak against English. */
  total = 0;
  against = 0;
  /** Whether it has a word that is not English, if only a name. */
  hasStrangeWord = false;
  private readonly table: KeyTable;
  private readonly hints = new WordCodes((tokens, index) => this.hintOf(tokens, index));

  constructor(private readonly model: LanguageModel) {
    this.table = new KeyTable(model.keys);
  }

  read(tokens: Tokens): void {
    this.hints.begin(tokens);
    let total = 0;
    let against = 0;
    let isFirst = true;
    this.hasStrangeWord = false;
    for (let index = 0; index < tokens.count && total > SURELY_ENGLISH; index++) {
      if (tokens.kind[index] !== TokenKind.Word) continue;
      const hint = this.hints.of(tokens, index);
      if (hint > 0) this.hasStrangeWord = true;
      // Names belong to no language: Los Angeles, Beyoncé. The commonest words count at the start and in capitals.
      const style = tokens.flags[index] & (TokenFlag.Capitalized | TokenFlag.AllCaps);
      const isCommon = hint >= Hint.commonForeign && (isFirst || style !== TokenFlag.Capitalized);
      isFirst = false;
      if (style !== 0 && !isCommon && hint !== Hint.commonEnglish && hint !== Hint.otherScript) continue;
      total += hint;
      if (hint > 0) against += hint;
    }
    this.total = total;
    this.against = against;
  }

  private hintOf(tokens: Tokens, index: number): number {
    const plainKey = keyOfPlainWord(tokens, index);
    const text = plainKey === 0 ? tokens.table.textOf(tokens.wordId[index]) : '';
    const slot = this.table.slotOf(plainKey || keyOf(text.endsWith("'s") ? text.slice(0, -2) : text));
    if (slot !== MISSING) return this.model.values[slot];
    if (plainKey !== 0) return tokens.plainEnd[index] - tokens.plainStart[index] > 2 ? Hint.unknown : 0;
    const folded = foldAccents(text);
    if (text.length === 1 && CLASS_OF[text.charCodeAt(0)] === CharClass.Unspaced) return Hint.unspacedLetter;
    // A lone Greek or phonetic letter is a symbol, or part of a drawn face.
    if (/^[\0-\x7f]*$/.test(text) || (folded.length < 2 && !/[a-z]/.test(folded))) return 0;
    return /^[\0-\u024f]*$/.test(folded) ? Hint.accented : Hint.otherScript;
  }
}
