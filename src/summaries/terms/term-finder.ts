import { secondTokenizer } from '../../text/fingerprint.js';
import { TokenFlag, TokenKind, type Tokens } from '../../text/tokens.js';
import { goesOn, isUnspaced, lettersBetween } from '../../text/unspaced.js';
import { foldAccents, MAX_WORD_LENGTH, type Word } from '../../text/word.js';
import { afterElision, beforeApostrophe } from '../../topics/word-forms.js';
import { fillerOf } from './filler.js';
import { unspacedWords } from './unspaced-words.js';

const MOST_PHRASE_WORDS = 3;
/** A long post says what it is about early, and must not cost more than many short ones. */
const MOST_TOKENS = 200;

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
  /** Each term once. With `mostWords` of 1 there are no phrases. */
  termsOf(text: string, lang = 'en', mostWords = MOST_PHRASE_WORDS): Set<string> {
    const tokens = secondTokenizer().tokenize(text);
    const filler = fillerOf(lang);
    const terms = new Set<string>();
    const pieces: Piece[] = [];
    const count = Math.min(tokens.count, MOST_TOKENS);
    for (let index = 0; index < count; index++) {
      const isInPhrase = isWord(tokens, index);
      if (!isInPhrase || tokens.flags[index] & TokenFlag.AfterLineBreak) addTerms(pieces, mostWords, terms);
      if (tokens.kind[index] === TokenKind.Hashtag) terms.add(tokens.word(index).text);
      if (!isInPhrase) continue;
      if (!isUnspaced(tokens, index)) {
        const word = tokens.word(index);
        if (mostWords > 1) pieces.push(pieceOf(word, lang, filler));
        // Alerts ask this of posts as they stream by, so a plain word costs no piece.
        else if (filler.has(word.folded) || word.text.length < 2) continue;
        else if (word.text.includes("'")) pieces.push(pieceOf(word, lang, filler));
        else terms.add(word.text);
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
  return tokens.kind[index] === TokenKind.Word && tokens.end[index] - tokens.start[index] <= MAX_WORD_LENGTH;
}
