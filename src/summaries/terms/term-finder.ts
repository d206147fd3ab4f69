import { secondTokenizer } from '../../text/fingerprint.js';
import { readLexicon } from '../../text/lexicon.js';
import { lazy, stopWordLists } from '../../text/libraries.js';
import { TokenFlag, TokenKind, type Tokens } from '../../text/tokens.js';
import { foldAccents, MAX_WORD_LENGTH } from '../../text/word.js';

const MOST_PHRASE_WORDS = 3;
/** A long post says what it is about early, and must not cost more than many short ones. */
const MOST_TOKENS = 200;

const englishFiller = lazy(() => [...stopWordLists().eng, ...readLexicon('filler').keys()]);
const fillerByLanguage = new Map<string, Set<string>>();

/** English filler is in every language's set, as posts mix English in. */
function fillerOf(lang: string): Set<string> {
  let filler = fillerByLanguage.get(lang);
  if (filler) return filler;
  const lists = stopWordLists();
  const code = Object.keys(lists).find((name) => name.length === 3 && new Intl.Locale(name).language === lang);
  filler = new Set([...englishFiller(), ...(code ? lists[code].map(foldAccents) : [])]);
  fillerByLanguage.set(lang, filler);
  return filler;
}

/** Finds what a post is about: its words, hashtags and short phrases, each spelt as a query would find it. */
export class TermFinder {
  /** Each term once. With `mostWords` of 1 there are no phrases. */
  termsOf(text: string, lang = 'en', mostWords = MOST_PHRASE_WORDS): Set<string> {
    const tokens = secondTokenizer().tokenize(text);
    const filler = fillerOf(lang);
    const terms = new Set<string>();
    const count = Math.min(tokens.count, MOST_TOKENS);
    for (let first = 0; first < count; first++) {
      if (tokens.kind[first] === TokenKind.Hashtag) terms.add(tokens.word(first).folded);
      if (!isWord(tokens, first) || filler.has(tokens.word(first).folded)) continue;
      const { base, folded } = tokens.word(first);
      if (base.length > 1) terms.add(base);
      let phrase = folded;
      for (let last = first + 1; last < Math.min(count, first + mostWords) && isWord(tokens, last); last++) {
        if (tokens.flags[last] & TokenFlag.AfterLineBreak) break;
        // Chinese and Japanese letters are tokens of their own, with no spaces between.
        const isGlued = (tokens.flags[last] & TokenFlag.Glued) !== 0;
        const word = tokens.word(last).folded;
        phrase += isGlued ? word : ` ${word}`;
        if (isGlued || (word.length > 1 && !filler.has(word))) terms.add(phrase);
      }
    }
    return terms;
  }
}

function isWord(tokens: Tokens, index: number): boolean {
  return tokens.kind[index] === TokenKind.Word && tokens.end[index] - tokens.start[index] <= MAX_WORD_LENGTH;
}
