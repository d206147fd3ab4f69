import { Ascii, Letter } from '../text/characters.js';
import { TokenKind, type Tokens } from '../text/tokens.js';
import { Cue, cuesAt } from './cues.js';
import { endOfMarked, isGlued, markAt, opensQuote } from './quote-marks.js';
import type { Span } from './spans.js';

/** Another's words within a post, with the marks and the handle that introduce them. */
export interface Quote extends Span {
  /** The token of the account that is quoted. */
  speaker: number;
  /** Its name, without the `@`. */
  author: string;
}

/** As `scored` gives it. `start` and `end` are UTF-16 offsets into the post's text. */
export interface Quoted {
  start: number;
  end: number;
  author: string;
}

const LEAD = /^#?(?:rt|mt|qt|mrt|rp|repost|retweet|рт)$/;
const BARE_LEAD = /^(?:rt|mt|qt|mrt|#repost)$/;
const BEFORE_NO_LEAD = /^(?:please|pls|plz|kindly|the|a|your|for)$/;
const LONGEST_NAME = 30;
const [COLON, DOT, SLASH, T] = Array.from(':./t', (character) => character.charCodeAt(0));
/** People add their own words after a quote with one of these. */
const COMMENT_MARK = /^(?:<[-=<~]|\/\/|\|\||[←⬅])/;
const WE = /\b(?:we|our|nous|notre|wir|unser\w*|nuestr[oa]s?|nostr[oaie]|noss[oa]s?)\b/i;
const I = /\b(?:i|im|me|my|je|mon|ich|mein\w*|yo|mi|meu|minha)\b/i;

const isColon = ({ codes, plainStart, count }: Tokens, index: number): boolean =>
  index < count && codes[plainStart[index]] === COLON;

const isWordOf = (words: RegExp, tokens: Tokens, index: number): boolean =>
  (tokens.kind[index] === TokenKind.Word || tokens.kind[index] === TokenKind.Hashtag) &&
  words.test(tokens.word(index).text);

/** With no colon, "please RT @acme lost my bag" and "stuck in Bozeman MT. @acme is no help" quote nobody. */
function isLead(tokens: Tokens, index: number, speaker: number): boolean {
  if (index < 0) return false;
  if (isColon(tokens, speaker + 1) || isColon(tokens, index + 1)) return isWordOf(LEAD, tokens, index);
  // Its last letter rules out most words.
  if ((tokens.codes[tokens.plainEnd[index] - 1] | Letter.CaseBit) !== T || !isWordOf(BARE_LEAD, tokens, index))
    return false;
  return !isWordOf(BEFORE_NO_LEAD, tokens, index - 1) && (isGlued(tokens, speaker) || !endsSentence(tokens, index + 1));
}

const endsSentence = (tokens: Tokens, index: number): boolean => (cuesAt(tokens, index) & Cue.Stop) !== 0;

function endOfLed(tokens: Tokens, speaker: number): number {
  const { codes, plainStart, kind, count } = tokens;
  for (let index = speaker + 2; index < count - 1; index++) {
    if (kind[index] !== TokenKind.Punctuation && kind[index] !== TokenKind.Emoji) continue;
    if (COMMENT_MARK.test(String.fromCharCode(codes[plainStart[index]], codes[plainStart[index] + 1]))) return index;
  }
  return count;
}

function quoteBy(tokens: Tokens, speaker: number): Quote | undefined {
  const before = markAt(tokens, speaker - 1) === DOT && isGlued(tokens, speaker) ? speaker - 2 : speaker - 1;
  const lead = markAt(tokens, before) ? before - 1 : before;
  const isLed = isLead(tokens, lead, speaker);
  const quote = (first: number, end: number): Quote => ({
    first,
    end,
    speaker,
    author: tokens.slice(speaker).slice(1),
  });
  if ((isLed || isColon(tokens, speaker + 1)) && opensQuote(tokens, before))
    return quote(isLed ? lead : before, endOfMarked(tokens, before));
  if (!isLed || speaker + 1 === tokens.count) return undefined;
  return opensQuote(tokens, lead - 1)
    ? quote(lead - 1, endOfMarked(tokens, lead - 1))
    : quote(lead, endOfLed(tokens, speaker));
}

/** Weibo's `//@name:`. A name in Chinese is several tokens. */
function forwardedBy(tokens: Tokens, speaker: number): Quote | undefined {
  const first = speaker - 1;
  if (markAt(tokens, first) !== SLASH || tokens.plainEnd[first] - tokens.plainStart[first] !== 2) return undefined;
  for (let end = speaker + 1; end <= speaker + LONGEST_NAME && isGlued(tokens, end); end++)
    if (isColon(tokens, end)) return { first, end: tokens.count, speaker, author: tokens.slice(speaker, end).slice(1) };
  return undefined;
}

/** Finds `RT @acme: …`, `“@acme: …”` and `//@acme: …`. Given a quote, it finds the one within that. */
export function quoteIn(tokens: Tokens, outer?: Quote): Quote | undefined {
  const { kind, codes, plainStart } = tokens;
  for (let index = (outer?.speaker ?? 0) + 1, end = outer?.end ?? tokens.count; index < end; index++) {
    if (codes[plainStart[index]] !== Ascii.At) continue;
    const quote = forwardedBy(tokens, index) ?? (kind[index] === TokenKind.Mention && quoteBy(tokens, index));
    if (quote) return quote;
  }
  return undefined;
}

export function quotedOf(tokens: Tokens, { first, end, author }: Quote): Quoted {
  return { start: tokens.start[first], end: tokens.end[end - 1], author };
}

/** Whether the author adds any word or emoji. With none, the post is a repost. */
export function hasComment({ kind, count }: Tokens, { first, end }: Quote): boolean {
  const speaks = (each: number): boolean =>
    each !== TokenKind.Mention && each !== TokenKind.Url && each !== TokenKind.Punctuation;
  return kind.subarray(0, first).some(speaks) || kind.subarray(end, count).some(speaks);
}

/** An organisation speaks of "we" and "our", and a customer of "I" and "my". */
export function isAnnouncement(tokens: Tokens, { speaker, end }: Quote): boolean {
  const words = end > speaker + 1 ? tokens.slice(speaker + 1, end) : '';
  return WE.test(words) && !I.test(words);
}

/** Whether the author's own words name the account that is quoted. */
export function isAddressed(tokens: Tokens, { first, end, speaker }: Quote): boolean {
  for (let index = 0; index < tokens.count; index++) {
    const isOwnHandle = tokens.kind[index] === TokenKind.Mention && (index < first || index >= end);
    if (isOwnHandle && tokens.word(index).text === tokens.word(speaker).text) return true;
  }
  return false;
}
