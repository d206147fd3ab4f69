// Quotation marks. In plain spelling, all double ones are one character, and so are all single ones.
import { TokenFlag, TokenKind, type Tokens } from '../text/tokens.js';

const CLOSERS = new Map(['""', "''", '「」', '『』'].map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]));

/** The first character of a punctuation mark, and 0 for any other token or place. */
export const markAt = ({ kind, codes, plainStart, count }: Tokens, index: number): number =>
  index >= 0 && index < count && kind[index] === TokenKind.Punctuation ? codes[plainStart[index]] : 0;

export const isGlued = ({ flags, count }: Tokens, index: number): boolean =>
  index > 0 && index < count && (flags[index] & TokenFlag.Glued) !== 0;

/** With a space after it, as French has, only a post's first mark is sure to open. */
export function opensQuote(tokens: Tokens, index: number): boolean {
  const mark = markAt(tokens, index);
  if (!CLOSERS.has(mark)) return false;
  if (isGlued(tokens, index + 1)) return true;
  for (let before = index - 1; before >= 0; before--) if (markAt(tokens, before) === mark) return false;
  return !isGlued(tokens, index);
}

/** Both the quoted words and the comment after them may hold pairs of their own. A cut post has no closing mark. */
export function endOfMarked(tokens: Tokens, opening: number): number {
  const opener = markAt(tokens, opening);
  const closer = CLOSERS.get(opener);
  let [depth, end, lastOpened] = [0, 0, 0];
  for (let index = opening + 1; index < tokens.count; index++) {
    const mark = markAt(tokens, index);
    if (mark !== opener && mark !== closer) continue;
    const marks = tokens.plainEnd[index] - tokens.plainStart[index];
    const opens = mark !== closer || (mark === opener && !isGlued(tokens, index) && isGlued(tokens, index + 1));
    depth += opens ? marks : -marks;
    if (opens) lastOpened = index;
    else if (depth < 0) [depth, end] = [0, index + 1];
  }
  return end || (depth > 0 ? lastOpened + 1 : tokens.count);
}
