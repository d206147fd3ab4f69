import { Letter } from '../text/characters.js';
import { TokenFlag, TokenKind, type Tokens } from '../text/tokens.js';
import type { Span } from './spans.js';

/** Another's words within a post, with the marks and the handle that introduce them. */
export interface Quote extends Span {
  /** The token of the account that is quoted. */
  speaker: number;
}

/** As `scored` gives it. `start` and `end` are UTF-16 offsets into the post's text. */
export interface Quoted {
  start: number;
  end: number;
  author: string;
}

const LEAD = /^(?:rt|mt|qt|mrt)$/;
const [QUOTE_MARK, COLON, T] = Array.from('":t', (character) => character.charCodeAt(0));
/** People add their own words after a quote with one of these. */
const COMMENT_MARK = /^(?:<[-=<~]|\/\/|\|\||[←⬅])/;
const WE = /\b(?:we|our|nous|notre|wir|unser\w*|nuestr[oa]s?|nostr[oaie]|noss[oa]s?)\b/i;
const I = /\b(?:i|im|me|my|je|mon|ich|mein\w*|yo|mi|meu|minha)\b/i;

/** In plain spelling, every kind of double quotation mark is one. */
const isMark = ({ kind, codes, plainStart, count }: Tokens, index: number, mark: number): boolean =>
  index >= 0 && index < count && kind[index] === TokenKind.Punctuation && codes[plainStart[index]] === mark;

/** Its last letter rules out most words. */
const isLead = (tokens: Tokens, index: number): boolean =>
  index >= 0 &&
  tokens.kind[index] === TokenKind.Word &&
  (tokens.codes[tokens.plainEnd[index] - 1] | Letter.CaseBit) === T &&
  LEAD.test(tokens.word(index).text);

/** The last mark closes it, as the quoted words may hold marks of their own. A cut post has none. */
function endOfMarked(tokens: Tokens, speaker: number): number {
  for (let index = tokens.count - 1; index > speaker; index--) if (isMark(tokens, index, QUOTE_MARK)) return index + 1;
  return tokens.count;
}

function endOfLed(tokens: Tokens, speaker: number): number {
  const { codes, plainStart, kind, count } = tokens;
  for (let index = speaker + 2; index < count - 1; index++) {
    if (kind[index] !== TokenKind.Punctuation && kind[index] !== TokenKind.Emoji) continue;
    if (COMMENT_MARK.test(String.fromCharCode(codes[plainStart[index]], codes[plainStart[index] + 1]))) return index;
  }
  return count;
}

function quoteBy(tokens: Tokens, speaker: number): Quote | undefined {
  const { kind, flags } = tokens;
  const isMarked = isMark(tokens, speaker - 1, QUOTE_MARK) && (flags[speaker] & TokenFlag.Glued) !== 0;
  const lead = kind[speaker - 1] === TokenKind.Punctuation ? speaker - 2 : speaker - 1;
  const isLed = isLead(tokens, lead);
  if (isMarked && (isLed || isMark(tokens, speaker + 1, COLON)))
    return { first: isLed ? lead : speaker - 1, end: endOfMarked(tokens, speaker), speaker };
  if (!isLed || speaker + 1 === tokens.count) return undefined;
  return isMark(tokens, lead - 1, QUOTE_MARK) && flags[lead] & TokenFlag.Glued
    ? { first: lead - 1, end: endOfMarked(tokens, speaker), speaker }
    : { first: lead, end: endOfLed(tokens, speaker), speaker };
}

/** Finds `RT @acme: …` and `“@acme: …”`. Given a quote, it finds the one within that. */
export function quoteIn(tokens: Tokens, outer?: Quote): Quote | undefined {
  const { kind } = tokens;
  for (let index = (outer?.speaker ?? 0) + 1, end = outer?.end ?? tokens.count; index < end; index++) {
    const quote = kind[index] === TokenKind.Mention && quoteBy(tokens, index);
    if (quote) return quote;
  }
  return undefined;
}

export function quotedOf(tokens: Tokens, { first, end, speaker }: Quote): Quoted {
  return { start: tokens.start[first], end: tokens.end[end - 1], author: tokens.slice(speaker).slice(1) };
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
