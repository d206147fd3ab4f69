// What one mention says for or against its noun being an aspect.
import { Grammar } from '../../text/grammar.js';
import { TokenFlag } from '../../text/tokens.js';
import { isPossessive } from '../opinion/links.js';
import type { Mention } from '../syntax/phrase.js';
import { type Sentence, Tag } from '../syntax/sentence.js';

export const Cue = {
  /** The CRF marked it. */
  Target: 0,
  /** Yi's definite base noun phrase, and the same at the start of a sentence. */
  Definite: 1,
  Opening: 2,
  /** OPINE's part-of patterns: "has a X", "comes with X", "its X", "X of this". */
  PartOf: 3,
  /** Khan's cue: an auxiliary verb follows. */
  Auxiliary: 4,
  /** A pattern ties a polar word to it. */
  Linked: 5,
  /** Hu and Liu's infrequent features: it is the noun phrase nearest to an opinion adjective. */
  NearestToOpinion: 6,
  Subjective: 7,
  /** Kovelamudi's surrounding window: a likely aspect is beside it. */
  BesideAspect: 8,
  /** Kovelamudi's association with the product: the sentence has a name in it. */
  WithProduct: 9,
  Capitalized: 10,
} as const;
export const CUE_COUNT = Object.keys(Cue).length;

const WINDOW_TOKENS = 3;
const LIKELY_ASPECTNESS = 7;

/** The cues that every mention in a sentence shares, as a set of bits. */
export function sentenceCues(sentence: Sentence, isSubjective: boolean): number {
  const hasName = sentence.tags.subarray(0, sentence.length).includes(Tag.PROPN);
  return (Number(isSubjective) << Cue.Subjective) | (Number(hasName) << Cue.WithProduct);
}

/** A mention's own cues, as a set of bits. */
export function mentionCues(sentence: Sentence, { source, phrase, end }: Mention): number {
  if (!phrase) return 0;
  const isDefinite = sentence.is(phrase.first - 1, Grammar.definite);
  const hasDeterminer = sentence.tag(phrase.first - 1) === Tag.DET || isPossessive(sentence, phrase.first - 1);
  const isPart =
    sentence.is(phrase.first - 1, Grammar.owner | Grammar.owning) ||
    sentence.word(phrase.first - 1).text.endsWith("'s") ||
    (hasDeterminer && sentence.is(phrase.first - 2, Grammar.owning)) ||
    (sentence.is(phrase.end, Grammar.partOf) && sentence.is(phrase.end + 1, Grammar.beforeWhole));
  const opensSentence = phrase.first === 1 || (phrase.first === 2 && sentence.word(0).isStandIn);
  // An abbreviation in capitals may well be a part, such as an LCD.
  const isAbbreviatedPart = sentence.shape(end - 1) & TokenFlag.AllCaps && isLikelyAspect(sentence, end - 1);
  const isCapitalized = end > 1 && sentence.hasCapital(end - 1) && !isAbbreviatedPart;
  const isNearest =
    isNearestToOpinion(sentence, phrase.firstNoun, -1) || isNearestToOpinion(sentence, phrase.end - 1, 1);
  const isBeside = isBesideAspect(sentence, phrase.firstNoun, -1) || isBesideAspect(sentence, phrase.end - 1, 1);
  return (
    (Number(source === 'target') << Cue.Target) |
    (Number(isDefinite) << Cue.Definite) |
    (Number(isDefinite && opensSentence) << Cue.Opening) |
    (Number(isPart) << Cue.PartOf) |
    (Number(sentence.tag(phrase.end) === Tag.AUX) << Cue.Auxiliary) |
    (Number(Boolean(phrase.link?.polarity)) << Cue.Linked) |
    (Number(isNearest) << Cue.NearestToOpinion) |
    (Number(isBeside) << Cue.BesideAspect) |
    (Number(isCapitalized) << Cue.Capitalized)
  );
}

function isNearestToOpinion(sentence: Sentence, edge: number, step: number): boolean {
  const rival = nextNoun(sentence, edge, step);
  for (let at = edge + step; at !== rival; at += step) {
    if (sentence.tag(at) === Tag.ADJ && sentence.word(at).polarity !== 0)
      return sentence.tag(rival) === Tag.Edge || Math.abs(rival - at) >= Math.abs(at - edge);
  }
  return false;
}

function nextNoun(sentence: Sentence, from: number, step: number): number {
  let at = from + step;
  while (sentence.tag(at) !== Tag.Edge && sentence.tag(at) !== Tag.NOUN) at += step;
  return at;
}

function isBesideAspect(sentence: Sentence, edge: number, step: number): boolean {
  const noun = nextNoun(sentence, edge, step);
  return Math.abs(noun - edge) <= WINDOW_TOKENS && isLikelyAspect(sentence, noun);
}

function isLikelyAspect(sentence: Sentence, index: number): boolean {
  return (sentence.word(index).entry?.aspectness ?? 0) >= LIKELY_ASPECTNESS;
}
