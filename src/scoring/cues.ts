import { lookUp, OFTEN_A_NAME_PERCENT, SURE_ASPECTNESS } from '../text/dictionary.js';
import { lexiconEntries } from '../text/lexicon.js';
import { lazy } from '../text/libraries.js';
import { TokenFlag, TokenKind, type Tokens } from '../text/tokens.js';
import { goesOn, isUnspaced, lettersBetween } from '../text/unspaced.js';
import { isStretched } from '../text/word.js';
import { WordCodes } from '../text/word-cache.js';
import type { Span } from './spans.js';

/** What a word tells of the parties to a post. Those in lower case are the sections of lexicons/parties.txt. */
export enum Cue {
  contrast = 1 << 0,
  link = 1 << 1,
  verb = 1 << 2,
  mine = 1 << 3,
  attaches = 1 << 4,
  Pause = 1 << 5,
  Stop = 1 << 6,
  /** Love, hate, thanks. */
  Feeling = 1 << 7,
  /** It may be a name: when it has a capital, or however it is written. */
  NameIfCapital = 1 << 8,
  Name = 1 << 9,
  Possessive = 1 << 10,
  Polar = 1 << 11,
  /** Service, staff, coffee. */
  Aspect = 1 << 12,
}

/** What ends a clause. */
export const BREAKS = Cue.Stop | Cue.Pause | Cue.contrast;

const MOSTLY_A_NAME_PERCENT = 50;
const LONGEST_CONTRAST = 3;
/** WordNet's places and times. */
const SETTINGS = [15, 28];

const listed = lazy(() => {
  const cues = new Map<string, number>();
  for (const [word, section] of lexiconEntries('parties'))
    cues.set(word, (cues.get(word) ?? 0) | Cue[section as keyof typeof Cue]);
  return cues;
});

function cuesOfWord(word: string): number {
  const entry = lookUp(word);
  if (!entry) return /^\p{L}{3,}(?<!ing|ed|ly)$/u.test(word) && !isStretched(word) ? Cue.Name : 0;
  const isFeeling = entry.classes.includes('v') && entry.polarity !== 0;
  const isVerb = (isFeeling || entry.classes.startsWith('v')) && /(s|ed)$/.test(word);
  const cues = (isVerb ? Cue.verb : 0) | (isFeeling ? Cue.Feeling : 0) | (entry.polarity !== 0 ? Cue.Polar : 0);
  if (entry.aspectness === SURE_ASPECTNESS) return cues | Cue.Aspect;
  if (SETTINGS.includes(entry.category)) return cues;
  if (entry.namePercent >= MOSTLY_A_NAME_PERCENT) return cues | Cue.Name;
  return entry.namePercent >= OFTEN_A_NAME_PERCENT ? cues | Cue.NameIfCapital : cues;
}

function workOut(tokens: Tokens, index: number): number {
  const kind = tokens.kind[index];
  if (kind === TokenKind.Emoji || kind === TokenKind.Emoticon) return Cue.Pause;
  const { folded, base } = tokens.word(index);
  if (kind === TokenKind.Punctuation)
    return /^[.!?。؟]/.test(folded) ? Cue.Stop : /^[,;:—–、،]/.test(folded) ? Cue.Pause : 0;
  if (kind !== TokenKind.Word) return 0;
  return listed().get(folded) ?? cuesOfWord(base) | (base === folded ? 0 : Cue.Possessive);
}

const codes = new WordCodes(workOut);

/** Nothing for a place outside the post. */
export function cuesAt(tokens: Tokens, index: number): number {
  if (index < 0 || index >= tokens.count) return 0;
  if (tokens.kind[index] === TokenKind.Mention || tokens.kind[index] === TokenKind.Url) return 0;
  codes.begin(tokens);
  return codes.of(tokens, index);
}

/** The cues by which a word, written as it is here, may name a party. */
export const nameCuesAt = ({ flags }: Tokens, index: number): number =>
  flags[index] & TokenFlag.Capitalized ? Cue.Name | Cue.NameIfCapital : Cue.Name;

/** As `cuesAt`. A contrast in a script without spaces is several tokens, and each of them has its cue. */
export function cuesAmongLetters(tokens: Tokens, index: number): number {
  if (!isUnspaced(tokens, index)) return cuesAt(tokens, index);
  for (let first = index; first > index - LONGEST_CONTRAST; first--) {
    for (let end = index + 1; end <= first + LONGEST_CONTRAST; end++) {
      if ((listed().get(lettersBetween(tokens, first, end)) ?? 0) & Cue.contrast) return Cue.contrast;
      if (!goesOn(tokens, end)) break;
    }
    if (!goesOn(tokens, first)) break;
  }
  return 0;
}

/** Whether a token is a handle, or a word that may name a party. */
export function mayBeName(tokens: Tokens, index: number): boolean {
  return tokens.kind[index] === TokenKind.Mention || (cuesAt(tokens, index) & nameCuesAt(tokens, index)) !== 0;
}

export function isPolar(tokens: Tokens, { first, end }: Span): boolean {
  for (let index = first; index < end; index++) if (cuesAt(tokens, index) & Cue.Polar) return true;
  return false;
}
