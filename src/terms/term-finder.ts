import { secondTokenizer } from '../text/fingerprint.js';
import { TokenFlag, TokenKind, type Tokens } from '../text/tokens.js';
import { goesOn, isUnspaced, lettersBetween } from '../text/unspaced.js';
import { foldAccents, MAX_WORD_LENGTH, type Word } from '../text/word.js';
import { WordCodes } from '../text/word-cache.js';
import { afterElision, beforeApostrophe } from '../topics/word-forms.js';
import { fillerOf } from './filler.js';
import { unspacedWords } from './unspaced-words.js';

const MOST_PHRASE_WORDS = 3;
/** A long post says what it is about early, and must not cost more than many short ones. */
const MOST_TOKENS = 200;

enum Lone {
  NoTerm = 0,
  Term = 1,
  Other = 2,
}

/** A word as a later part of a phrase, as its start, and by itself. Filler has only the first. */
interface Piece {
  written: string;
  opening?: string;
  alone?: string;
}

function pieceOf({ text, folded }: Word, lang: string, filler: ReadonlySet<string>): Piece {
  const written = ` ${text}`;
  if (filler.has(folded)) return { written };
  if (!text.includes("'")) return { written, opening: text, alone: text };
  const opening = lang !== 'en' && afterElision(folded) ? text.slice(text.indexOf("'") + 1) : text;
  const hasEnding = opening.endsWith("'s") || beforeApostrophe(foldAccents(opening), lang).length > 0;
  const alone = hasEnding ? opening.slice(0, opening.lastIndexOf("'")) : opening;
  // "c'est" and "j'ai" are filler, and so is the "n'y" that is too short to count as elided.
  const last = foldAccents(lang === 'fr' ? text.slice(text.lastIndexOf("'") + 1) : alone);
  return lang !== 'en' && filler.has(last) ? { written } : { written, opening, alone };
}

/** Adds the terms of words that stand side by side, and empties their list. */
function addTerms(pieces: Piece[], mostWords: number, terms: Set<string>): void {
  for (let first = 0; first < pieces.length; first++) {
    const { opening, alone = '' } = pieces[first];
    if (opening === undefined) continue;
    if (alone.length > 1) terms.add(alone);
    let phrase = opening;
    for (let last = first + 1; last < Math.min(pieces.length, first + mostWords); last++) {
      phrase += pieces[last].written;
      if ((pieces[last].alone?.length ?? 0) > 1) terms.add(phrase);
    }
  }
  if (pieces.length > 0) pieces.length = 0;
}

/** Finds what a post is about: its words, hashtags and short phrases, in lower case, each as a query would find it. */
export class TermFinder {
  /** Alerts ask for the single words of posts as they stream by, and most of those need no piece. */
  private readonly inEnglish = new WordCodes((tokens, index) => {
    const word = tokens.word(index);
    if (!isWord(tokens, index) || isUnspaced(tokens, index)) return Lone.Other;
    const { alone = '' } = pieceOf(word, 'en', fillerOf('en'));
    if (alone.length < 2) return Lone.NoTerm;
    return alone === word.text ? Lone.Term : Lone.Other;
  });

  /** Each term once. With `mostWords` of 1 there are no phrases. */
  termsOf(text: string, lang = 'en', mostWords = MOST_PHRASE_WORDS): Set<string> {
    const tokens = secondTokenizer().tokenize(text);
    const filler = fillerOf(lang);
    const terms = new Set<string>();
    const pieces: Piece[] = [];
    const count = Math.min(tokens.count, MOST_TOKENS);
    const isPlain = mostWords === 1 && lang === 'en';
    if (isPlain) this.inEnglish.begin(tokens);
    for (let index = 0; index < count; index++) {
      const lone = isPlain && tokens.kind[index] === TokenKind.Word ? this.inEnglish.of(tokens, index) : Lone.Other;
      if (lone === Lone.Term) terms.add(tokens.word(index).text);
      if (lone !== Lone.Other) continue;
      const isInPhrase = isWord(tokens, index);
      if (!isInPhrase || tokens.flags[index] & TokenFlag.AfterLineBreak) addTerms(pieces, mostWords, terms);
      if (tokens.kind[index] === TokenKind.Hashtag) terms.add(tokens.word(index).text);
      if (!isInPhrase) continue;
      if (!isUnspaced(tokens, index)) {
        pieces.push(pieceOf(tokens.word(index), lang, filler));
        continue;
      }
      const first = index;
      while (index + 1 < count && goesOn(tokens, index + 1)) index++;
      for (const [place, word] of unspacedWords(lettersBetween(tokens, first, index + 1), filler).entries()) {
        const written = place > 0 || tokens.flags[first] & TokenFlag.Glued ? word.text : ` ${word.text}`;
        pieces.push(word.isFiller ? { written } : { written, opening: word.text, alone: word.text });
      }
    }
    addTerms(pieces, mostWords, terms);
    return terms;
  }
}

function isWord(tokens: Tokens, index: number): boolean {
  return tokens.kind[index] === TokenKind.Word && tokens.plainEnd[index] - tokens.plainStart[index] <= MAX_WORD_LENGTH;
}
