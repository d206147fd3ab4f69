// The published measures of whether a noun is an aspect. Kovelamudi's classifier weighs them together.

import { lookUp } from '../../text/dictionary.js';
import { KNOWN_ASPECT } from '../lexeme.js';
import { likelihoodRatio } from '../statistics.js';
import type { Candidate } from './candidate.js';
import type { Collection } from './collection.js';
import { Cue } from './cues.js';
import { itemsetOf, LEAST_SUPPORT } from './itemsets.js';

const BACKGROUND_WORDS = 1e7;
/** Other topics serve as off-topic text once they have this many tokens. */
const LEAST_OFF_TOPIC_TOKENS = 20_000;
/** Chi-squared at p = 0.001, and the most that the ratio counts for, so that sheer size does not make every noun an aspect. */
const SIGNIFICANT_RATIO = 10.83;
const CAPPED_RATIO = 10 * SIGNIFICANT_RATIO;

export interface Setting {
  collection: Collection;
  /** The collection of all posts, when `collection` is one topic's. */
  whole?: Collection;
  /** Stands in for Wikipedia's titles. */
  isTitle(name: string): boolean;
}

type Signal = (candidate: Candidate, setting: Setting) => number;

const share =
  (cue: number): Signal =>
  ({ cues, mentions }) =>
    cues[cue] / (mentions + 1);
const supportOf = ({ key }: Candidate, { support }: Collection): number => support.get(itemsetOf(key.split(' '))) ?? 0;

/** By method. The order is that of the weights in models/aspects/discovery.json. */
export const SIGNALS = {
  frequency: [
    ({ mentions }) => 1 - 1 / mentions,
    ({ mentions }, { collection }) => Math.log1p((100 * mentions) / collection.sentences),
  ],
  itemsets: [
    (candidate, { collection }) =>
      Number(supportOf(candidate, collection) > Math.max(1, LEAST_SUPPORT * collection.sentences)),
  ],
  infrequentFeatures: [share(Cue.NearestToOpinion)],
  likelihoodRatio: [likelihoodSignal, share(Cue.Definite), share(Cue.Opening)],
  partOf: [partOfPmi],
  auxiliary: [share(Cue.Auxiliary)],
  tfIdf: [tfIdf, share(Cue.Subjective)],
  titles: [
    ({ name }, { isTitle }) => Number(isTitle(name)),
    ({ key }) => Number(key.includes(' ')),
    share(Cue.BesideAspect),
    share(Cue.WithProduct),
  ],
  opinionPatterns: [share(Cue.Linked)],
  crf: [({ cues, mentions }) => cues[Cue.Target] / mentions],
  aspectness: [({ aspectness }) => aspectness / KNOWN_ASPECT, ({ aspectness }) => Number(aspectness === KNOWN_ASPECT)],
} satisfies Record<string, Signal[]>;

const ALL_SIGNALS: Signal[] = Object.values(SIGNALS).flat();

export function signalsOf(candidate: Candidate, setting: Setting): number[] {
  return ALL_SIGNALS.map((signal) => signal(candidate, setting));
}

/** A compound is no commoner than its rarest word, and is taken to be a tenth as common. */
function backgroundUses(name: string): number {
  const uses = name.split(' ').map((word) => lookUp(word)?.usesPer10Million ?? 0);
  return 1 + Math.min(...uses) / (uses.length > 1 ? 10 : 1);
}

/** Rivals share their aspects, so standing out against either the other topics or the background is enough. */
function likelihoodSignal({ key, name, mentions }: Candidate, { collection, whole }: Setting): number {
  let ratio = likelihoodRatio(mentions, collection.tokens, backgroundUses(name), BACKGROUND_WORDS);
  const offTopicTokens = (whole?.tokens ?? 0) - collection.tokens;
  if (whole && offTopicTokens >= LEAST_OFF_TOPIC_TOKENS) {
    const [all, own] = [whole, collection].map(({ candidates }) => candidates.get(key)?.mentions ?? 0);
    ratio = Math.max(ratio, likelihoodRatio(own, collection.tokens, Math.max(0, all - own), offTopicTokens));
  }
  return Math.log1p(Math.min(ratio, CAPPED_RATIO) / SIGNIFICANT_RATIO);
}

/** Smoothed towards 0, as if two more mentions had shown no association. */
function partOfPmi({ cues, mentions }: Candidate, { collection }: Setting): number {
  const baseRate = (collection.partOfMentions + 1) / (collection.mentions + 1);
  return Math.log((cues[Cue.PartOf] + 2 * baseRate) / ((mentions + 2) * baseRate));
}

/** Frequency per 100 sentences, counting subjective ones only, by rarity in the background. */
function tfIdf({ cues, name }: Candidate, { collection }: Setting): number {
  return Math.log1p(
    (100 * cues[Cue.Subjective] * Math.log(BACKGROUND_WORDS / backgroundUses(name))) / collection.sentences / 10,
  );
}
