// Tells "Best Buy" from "lost luggage" by the query's own words. What a topic is called plays no part.
import { lookUp, OFTEN_A_NAME_PERCENT, SURE_ASPECTNESS } from '../text/dictionary.js';
import { readLexicon } from '../text/lexicon.js';
import { lazy } from '../text/libraries.js';
import { foldAccents } from '../text/word.js';
import type { Term } from './query.js';

export enum Likeness {
  /** Praise, blame or an aspect: it keeps its sentiment. */
  NoName = 0,
  /** An everyday word, such as "target", which is a name where nothing likelier stands beside it. */
  MaybeName = 1,
  Name = 2,
}

const FUNCTION_WORD_USES = 5000;
const PREFIX_ENDINGS = ['', 'e', 'ed', 'ing'];
const SHORTEST_PIECE = 2;

const listed = lazy(() => readLexicon('query-words'));

const wordsOf = (text: string): string[] => foldAccents(text.toLowerCase()).match(/[\p{L}\p{N}']+/gu) ?? [];

/** The same for `@BestBuy`, `#bestbuy` and "Best Buy". */
export const lettersOf = ({ text }: Term): string => wordsOf(text).join('');

const isComplaint = (word: string): boolean => listed().get(word) === 'complaint';

/** Without one of these, a phrase in title case is a name, however harsh its words. */
const isEverydayMatter = (word: string): boolean =>
  lookUp(word)?.aspectness === SURE_ASPECTNESS || listed().get(word) === 'describing';

/** A capital makes a name of praise or an aspect (Joy, Mouse), but not of blame, which people do write as "Delayed OR Lost". */
function describes(word: string, hasCapital = false): boolean {
  const section = listed().get(word);
  const entry = lookUp(word);
  if (section) return section !== 'name';
  if (!entry) return !hasCapital && /..[^e]ed$/.test(word);
  if (entry.aspectness === SURE_ASPECTNESS) return !hasCapital || entry.polarity < 0;
  if (entry.namePercent >= OFTEN_A_NAME_PERCENT) return false;
  const isParticiple = entry.lemma !== word && /(ed|ing)$/.test(word);
  return entry.polarity < 0 || isParticiple || (entry.polarity > 0 && !hasCapital);
}

function isPlainPhrase(words: string[]): boolean {
  return words.every((word) => describes(word) || (lookUp(word)?.usesPer10Million ?? 0) >= FUNCTION_WORD_USES);
}

/** `#neveragain` and `#acmefail`. */
function isRunTogetherComplaint(tag: string): boolean {
  for (let cut = SHORTEST_PIECE; cut <= tag.length - SHORTEST_PIECE; cut++) {
    const pieces = [tag.slice(0, cut), tag.slice(cut)];
    if (pieces.some((piece) => piece.length > 3 && isComplaint(piece)) || isPlainPhrase(pieces)) return true;
  }
  return false;
}

export function likenessOf({ text, isPrefix }: Term): Likeness {
  if (/^[@$]/.test(text)) return Likeness.Name;
  const words = wordsOf(text);
  if (words.length === 0) return Likeness.NoName;
  if (words.length > 1) {
    const isTitle = !/(?:^| )\p{Ll}/u.test(text);
    if (isTitle && !words.some(isEverydayMatter) && !isComplaint(words[words.length - 1])) return Likeness.Name;
    return words.some(isComplaint) || isPlainPhrase(words) ? Likeness.NoName : Likeness.Name;
  }
  const [word] = words;
  const entry = lookUp(word);
  const hasCapital = /^#?\p{Lu}/u.test(text);
  const isOftenName = (entry?.namePercent ?? 0) >= OFTEN_A_NAME_PERCENT;
  const endings = isPrefix && !isOftenName ? PREFIX_ENDINGS : [''];
  if (endings.some((ending) => describes(word + ending, hasCapital))) return Likeness.NoName;
  if (!entry && text.startsWith('#') && isRunTogetherComplaint(word)) return Likeness.NoName;
  return !entry || hasCapital || isOftenName || listed().has(word) ? Likeness.Name : Likeness.MaybeName;
}
