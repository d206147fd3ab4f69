// Whom else a post speaks of, by the post alone: what is watched plays no part.
import { TokenFlag, TokenKind, type Tokens } from '../text/tokens.js';
import { accountKey } from '../topics/accounts.js';
import { BREAKS, Cue, cuesAmongLetters, cuesAt, nameCuesAt } from './cues.js';
import { merged, type Span, touches } from './spans.js';

const SHORTEST_STEM = 4;
/** Each is compared with each topic that the post names. */
const MOST_PARTIES = 100;

const isHandle = (tokens: Tokens, index: number): boolean => tokens.kind[index] === TokenKind.Mention;
const isCapitalized = (tokens: Tokens, index: number): boolean =>
  index < tokens.count && tokens.kind[index] === TokenKind.Word && (tokens.flags[index] & TokenFlag.Capitalized) !== 0;

const opensSentence = (tokens: Tokens, index: number): boolean =>
  index === 0 || (tokens.flags[index] & TokenFlag.AfterLineBreak) !== 0 || (cuesAt(tokens, index - 1) & Cue.Stop) !== 0;

const opensClause = (tokens: Tokens, index: number): boolean =>
  opensSentence(tokens, index) || (cuesAt(tokens, index - 1) & (BREAKS | Cue.link)) !== 0;

const isSubject = (tokens: Tokens, { first, end }: Span): boolean =>
  opensClause(tokens, first) && end < tokens.count && tokens.kind[end] === TokenKind.Word;

/** A name counts where something is said of it: "Globex is …", "Globex's …", "hate Globex", "but the screen on my Globex". */
function isSpokenOf(tokens: Tokens, { first, end }: Span, isContrasted: boolean): boolean {
  const before = cuesAt(tokens, first - 1);
  if (before & Cue.Feeling) return end === tokens.count || (cuesAt(tokens, end) & BREAKS) !== 0;
  const lead = before & Cue.mine ? cuesAt(tokens, first - 2) : before;
  if (isContrasted && lead & Cue.attaches) return isCapitalized(tokens, first) || isHandle(tokens, first);
  const hasPredicate = cuesAt(tokens, end) & Cue.verb || cuesAt(tokens, end - 1) & Cue.Possessive;
  return Boolean(hasPredicate) && opensClause(tokens, before & Cue.mine && isContrasted ? first - 1 : first);
}

export interface Parties {
  spans: Span[];
  /** How many handles the post opens with. */
  addressees: number;
}

/** The handles and names in a post. The dictionary is English, so a foreign name is known only by following a contrast. */
export function partiesIn(tokens: Tokens, isForeign: boolean): Parties {
  const parties: Span[] = [];
  let isContrasted = false;
  for (let first = 0; first < tokens.count && parties.length < MOST_PARTIES; first++) {
    const cues = cuesAt(tokens, first);
    if (cues & BREAKS) isContrasted = (cues & Cue.contrast) !== 0;
    if (isHandle(tokens, first)) parties.push({ first, end: first + 1 });
    else if (cues & nameCuesAt(tokens, first) || (isCapitalized(tokens, first) && isCapitalized(tokens, first + 1))) {
      const name = { first, end: first + 1 };
      while (isCapitalized(tokens, first) && isCapitalized(tokens, name.end)) name.end++;
      const followsContrast = (cuesAt(tokens, first - 1) & Cue.contrast) !== 0;
      if (isForeign ? followsContrast && isCapitalized(tokens, first) : isSpokenOf(tokens, name, isContrasted))
        parties.push(name);
      first = name.end - 1;
    }
  }
  let addressees = 0;
  while (addressees < tokens.count && isHandle(tokens, addressees)) addressees++;
  return { spans: parties, addressees };
}

/** Those of the parties that are not the topic at `own`, nor called after it as @acme_help is. */
export function othersAmong(
  tokens: Tokens,
  { spans, addressees }: Parties,
  own: readonly Span[],
  accounts: readonly string[] = [],
): Span[] {
  // What is said to a brand is about it, whichever of its people and products a sentence starts with.
  const isAddressed = own[0].first < addressees && !(cuesAt(tokens, own[0].end) & Cue.verb);
  const counts = (party: Span): boolean => {
    if (!isHandle(tokens, party.first)) return !(isAddressed && opensSentence(tokens, party.first));
    if (party.first >= addressees) return isSubject(tokens, party) || isSpokenOf(tokens, party, false);
    return own[0].first >= addressees && (isHandle(tokens, own[0].first) || isSpokenOf(tokens, party, false));
  };
  return spans.filter((party) => {
    const { first, end } = party;
    if (touches(own, first, end) || !counts(party)) return false;
    const key = accountKey(tokens.slice(first, end).replace(/['’]s$/, ''));
    return !accounts.some((account) => (account.length < SHORTEST_STEM ? key === account : key.startsWith(account)));
  });
}

/** Where a contrast or a mark turns from one party to another, the stretches that are not about the topic at `own`. */
export function stretchesOfOthers(tokens: Tokens, own: readonly Span[], others: readonly Span[]): Span[] {
  const stretches: Span[] = [];
  let [start, lastEnd] = [0, Number.POSITIVE_INFINITY];
  const close = (end: number): void => {
    if (!touches(own, start, end)) stretches.push({ first: start, end });
    start = end;
  };
  for (const party of merged([...own, ...others])) {
    // With no word before the turn, the names are a list.
    let turn = party.first - 1;
    while (turn > lastEnd && !(cuesAmongLetters(tokens, turn) & BREAKS)) turn--;
    while (turn > lastEnd + 1 && cuesAmongLetters(tokens, turn - 1) & BREAKS) turn--;
    if (turn > lastEnd && (isSubject(tokens, party) || hasContrast(tokens, turn, party.first))) close(turn);
    lastEnd = party.end;
  }
  close(tokens.count);
  return stretches;
}

function hasContrast(tokens: Tokens, first: number, end: number): boolean {
  for (let index = first; index < end; index++) if (cuesAmongLetters(tokens, index) & Cue.contrast) return true;
  return false;
}
