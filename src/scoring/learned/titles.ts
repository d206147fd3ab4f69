import { TokenFlag, TokenKind, type Tokens } from '../../text/tokens.js';
import { Cue, cuesAt } from '../cues.js';
import { Mark, type Marks } from '../marks.js';
import type { Entries } from './entries.js';
import { Role } from './model.js';
import { Unit, type UnitSequence } from './unit-sequence.js';

const CASE = TokenFlag.Capitalized | TokenFlag.AllCaps;
/** A name is the subject of one of these, or follows one of those. A wish follows neither: "have a Great Day". */
const VERB =
  /^(?!(?:this|his|its|yes|plus|always|sometimes|thanks|cheers|guys|folks)$)(?:\w{2,}[^s]s|is|was|has|had|will)$/;
const PREPOSITION = /^(?:at|to|from|in|on|of|for|with|by|about|near|outside|inside|into|than|via|vs|the)$/;

const hasCase = ({ kind, flags, count }: Tokens, index: number, wanted: number): boolean =>
  index >= 0 && index < count && kind[index] === TokenKind.Word && (flags[index] & CASE) === wanted;

function isTitle(tokens: Tokens, first: number, end: number): boolean {
  // The capitals of "the Worst Customer Service" are for emphasis.
  if (cuesAt(tokens, end - 1) & Cue.Aspect) return false;
  const isPlain = (index: number, pattern: RegExp): boolean =>
    hasCase(tokens, index, 0) && pattern.test(tokens.word(index).text);
  return isPlain(first - 1, PREPOSITION) || isPlain(end, VERB);
}

/** Makes names of Best Buy and Breaking Bad: words with capitals among words without, whose praise or blame nobody means. */
export function silenceTitles(tokens: Tokens, marks: Marks, sequence: UnitSequence, entries: Entries): void {
  const { flags, count } = tokens;
  for (let first = 0; first < count - 1; first++) {
    if (!(flags[first] & flags[first + 1] & TokenFlag.Capitalized)) continue;
    let [end, isPolar] = [first, false];
    while (hasCase(tokens, end, TokenFlag.Capitalized) && marks.kind[end] === Mark.None) end++;
    if (end - first < 2) continue;
    const [from, to] = sequence.unitsOf(first, end);
    for (let unit = from; unit < to; unit++) isPolar ||= sequence.valence(unit) !== 0;
    for (let unit = from; unit < to; unit++) isPolar &&= sequence.role(unit) === Role.none;
    if (isPolar && sequence.token(from) === first && isTitle(tokens, first, end))
      for (let unit = from; unit < to; unit++) entries.write(entries.name, 0, sequence.units, unit * Unit.Size);
    first = end - 1;
  }
}
