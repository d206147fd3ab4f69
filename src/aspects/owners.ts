import type { Target } from '../scoring/readings.js';
import { placeFrom, type Span, touches } from '../scoring/spans.js';
import { Grammar, grammarOf } from '../text/grammar.js';
import { readLexicon } from '../text/lexicon.js';
import { lazy } from '../text/libraries.js';
import type { Tokens } from '../text/tokens.js';
import type { Mention } from './syntax/phrase.js';
import type { Sentence } from './syntax/sentence.js';

/** Greater than any distance within a post. */
const RANK_STEP = 2 ** 32;
/** Names this close are one list, as in "@acme @globex" or "Acme and Globex". */
const LIST_GAP_TOKENS = 1;
/** How many names on each side of an aspect may claim it. */
const NEAREST = 2;
const PRONOUN_REACH_TOKENS = 4;

/** The strongest claim to an aspect first. Of equal claims, the nearer name has it. */
enum Claim {
  /** the screen on my Acme */
  Attached,
  /** I bought an Acme. Its screen … */
  Antecedent,
  EarlierInSentence,
  LaterInSentence,
  Earlier,
  Later,
  /** … unlike my Globex */
  Foil,
}

const FOIL_ROLES = ['foil', 'beats', 'leaves'];
const shifters = lazy(() => readLexicon('shifters'));
const isFoilCue = (words: string): boolean => FOIL_ROLES.includes(shifters().get(words) ?? '');

/** Whether the name at `first` is only what something else is measured against, or was given up. */
function isFoil(tokens: Tokens, first: number): boolean {
  const textAt = (index: number): string => (index < 0 ? '' : tokens.word(index).text);
  const pairAt = (index: number): string => `${textAt(index - 1)} ${textAt(index)}`;
  const cue = grammarOf(textAt(first - 1)) & Grammar.filler && !isFoilCue(pairAt(first - 1)) ? first - 2 : first - 1;
  return isFoilCue(textAt(cue)) || isFoilCue(pairAt(cue));
}

/** "its screen", "it has a great screen", "they are too heavy" */
function followsPronoun(sentence: Sentence, { first, phrase }: Mention): boolean {
  const start = phrase?.first ?? first;
  for (let at = start - 1; at >= start - PRONOUN_REACH_TOKENS; at--)
    if (sentence.is(at, Grammar.refersBack)) return true;
  return false;
}

function claimOf(sentence: Sentence, mention: Mention, name: number): Claim {
  const first = name - sentence.offset;
  const isEarlier = first < mention.first;
  if (!isEarlier && first <= mention.end + 2 && sentence.is(mention.end, Grammar.attaches)) return Claim.Attached;
  // In "better than Globex's screen" the foil has the aspect after all.
  if (first !== mention.first - 1 && isFoil(sentence.tokens, name)) return Claim.Foil;
  if (isEarlier && followsPronoun(sentence, mention)) return Claim.Antecedent;
  if (first >= 0 && first < sentence.length) return isEarlier ? Claim.EarlierInSentence : Claim.LaterInSentence;
  return isEarlier ? Claim.Earlier : Claim.Later;
}

/** Whether a mention is about this topic, and not about another party. A topic that the post does not name shares everything. */
export function isAbout(sentence: Sentence, mention: Mention, { topic, own, names, others }: Target): boolean {
  if (mention.topic !== undefined) return mention.topic === topic;
  if (touches(names, sentence.offset + mention.first, sentence.offset + mention.end)) return false;
  if (own.length === 0 || others.length === 0) return true;
  const at = sentence.offset + mention.first;
  const rank = ({ first }: Span): number => claimOf(sentence, mention, first) * RANK_STEP + Math.abs(first - at);
  const strongest = (names: readonly Span[]): Span => {
    const after = placeFrom(names, at);
    return names.slice(Math.max(0, after - NEAREST), after + NEAREST).reduce((a, b) => (rank(a) <= rank(b) ? a : b));
  };
  const [name, other] = [strongest(own), strongest(others)];
  const gap = Math.max(name.first - other.end, other.first - name.end);
  if (rank(name) <= rank(other) || gap <= 0) return true;
  return gap <= LIST_GAP_TOKENS && sentence.is(Math.min(name.end, other.end) - sentence.offset, Grammar.listing);
}
