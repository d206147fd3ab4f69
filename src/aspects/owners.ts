import { Grammar, grammarOf } from '../text/grammar.js';
import { readLexicon } from '../text/lexicon.js';
import { lazy } from '../text/libraries.js';
import type { Tokens } from '../text/tokens.js';
import type { TopicHit } from '../topics/topic.js';
import type { Mention } from './syntax/phrase.js';
import type { Sentence } from './syntax/sentence.js';

/** Greater than any distance within a post. */
const RANK_STEP = 2 ** 32;
/** Names this close are one list, as in "@acme @globex" or "Acme and Globex". */
const LIST_GAP_TOKENS = 1;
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

/** The topics that a mention is about, of those that its post matches. A topic that the post does not name shares everything. */
export function ownersOf(sentence: Sentence, mention: Mention, hits: readonly TopicHit[]): string[] {
  if (mention.topic !== undefined) return [mention.topic];
  if (hits.length < 2) return hits.map(({ topic }) => topic);
  const at = sentence.offset + mention.first;
  const rank = (first: number): number => claimOf(sentence, mention, first) * RANK_STEP + Math.abs(first - at);
  const nearest = hits.map(({ spans }) => {
    const after = firstSpanFrom(spans, at);
    const [pair] = [after - 2, after]
      .filter((i) => i >= 0 && i < spans.length)
      .sort((a, b) => rank(spans[a]) - rank(spans[b]));
    return pair === undefined ? undefined : { first: spans[pair], end: spans[pair + 1], rank: rank(spans[pair]) };
  });
  const best = nearest.reduce((a, b) => (a && (!b || a.rank <= b.rank) ? a : b));
  const isListed = (name: { first: number; end: number }): boolean => {
    const gap = best ? Math.max(name.first - best.end, best.first - name.end) : 0;
    const between = Math.min(name.end, best?.end ?? 0) - sentence.offset;
    return gap <= 0 || (gap <= LIST_GAP_TOKENS && sentence.is(between, Grammar.listing));
  };
  return hits.filter((_, i) => !nearest[i] || isListed(nearest[i])).map(({ topic }) => topic);
}

function firstSpanFrom(spans: readonly number[], token: number): number {
  let [low, high] = [0, spans.length / 2];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[2 * middle] < token) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}
