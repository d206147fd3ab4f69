import { KNOWN_ASPECT } from '../lexeme.js';
import type { Candidate } from './candidate.js';
import type { Collection } from './collection.js';
import { Cue } from './cues.js';

/** Hu and Liu's compactness and redundancy thresholds, in sentences. */
const LEAST_COMPOUND_SENTENCES = 2;
const LEAST_OWN_SENTENCES = 3;
/** A compound stands apart from its last word only with this share of that word's mentions. */
const LEAST_COMPOUND_SHARE = 0.05;
/** An aspect needs a mention for every so many sentences. */
const SENTENCES_PER_MENTION = 5000;
/** A collection that is large enough to have strays needs up to this many mentions, one for every so many sentences. */
const STRAYS = { mentions: 4, sentencesPerMention: 1500 };
/** An account that this share of posts mention is taken for the brand. */
const BRAND_HANDLE_SHARE = 0.005;

const NAME_CAPITALIZED_SHARE = 0.7;

/** What is left for the classifier once rare compounds are folded in, and names and redundant words are gone. */
export function prunedCandidates(collection: Collection): Candidate[] {
  const { sentences } = collection;
  const leastMentions = Math.max(
    sentences / SENTENCES_PER_MENTION,
    Math.min(STRAYS.mentions, sentences / STRAYS.sentencesPerMention),
  );
  const leastPosts = Math.max(2, BRAND_HANDLE_SHARE * collection.posts);
  const brands = [...collection.handles].flatMap(([handle, count]) => (count >= leastPosts ? handle : []));
  const candidates = new Map(Array.from(collection.candidates, ([key, candidate]) => [key, candidate.copy()]));
  const inCompounds = new Map<string, number>();
  for (const candidate of [...candidates.values()].sort((a, b) => b.key.length - a.key.length)) {
    const { key, mentions, listedCount } = candidate;
    const words = key.split(' ');
    if (words.length === 1 || listedCount > 0) continue;
    const shorter = [words.slice(1), words.slice(-1), words.slice(0, -1)]
      .map((part) => candidates.get(part.join(' ')))
      .find(Boolean);
    const least = Math.max(LEAST_COMPOUND_SENTENCES, leastMentions, LEAST_COMPOUND_SHARE * (shorter?.mentions ?? 0));
    if (shorter && (mentions < least || isName(candidate, brands))) {
      shorter.absorb(candidate);
      candidates.delete(key);
    } else for (const word of words) inCompounds.set(word, (inCompounds.get(word) ?? 0) + mentions);
  }
  return [...candidates.values()].filter((candidate) => {
    const { key, mentions, listedCount } = candidate;
    const isRedundant = mentions < LEAST_OWN_SENTENCES && (inCompounds.get(key) ?? 0) >= LEAST_OWN_SENTENCES;
    return listedCount > 0 || (mentions >= leastMentions && !isRedundant && !isName(candidate, brands));
  });
}

/** It is mostly capitalized, or is part of a brand's handle: "acme" or "airways" beside @AcmeAirways. */
function isName({ key, cues, mentions, aspectness }: Candidate, brands: string[]): boolean {
  if (aspectness === KNOWN_ASPECT) return false;
  if (mentions >= LEAST_OWN_SENTENCES && cues[Cue.Capitalized] > NAME_CAPITALIZED_SHARE * mentions) return true;
  const isIn = (handle: string, word: string): boolean =>
    handle.startsWith(word) || (handle.endsWith(word) && 2 * word.length > handle.length);
  return key.split(' ').some((word) => word.length > 3 && brands.some((handle) => isIn(handle, word)));
}
