import { readFileSync } from 'node:fs';
import { InputError } from '../../errors.js';
import { packagePath } from '../../package-path.js';
import { clustersOf, lookUp } from '../../text/dictionary.js';
import { KNOWN_ASPECT } from '../lexeme.js';
import { probability } from '../statistics.js';
import type { Candidate } from './candidate.js';
import { Cue } from './cues.js';
import { prunedCandidates } from './prune.js';
import { type Setting, signalsOf } from './signals.js';

export const CLASSIFIER_PATH = packagePath('models/aspects/discovery.json');
export const CLASSIFIER_VERSION = 1;

export function loadClassifier(): number[] {
  const { version, weights } = JSON.parse(readFileSync(CLASSIFIER_PATH, 'utf8'));
  if (version === CLASSIFIER_VERSION) return weights;
  throw new InputError(`${CLASSIFIER_PATH} belongs to another version of moodwire; install the package again`);
}

/** The collection's aspects. The collection is left as it was. */
export function selectAspects(setting: Setting, weights: readonly number[], trustsTargets = false): Candidate[] {
  const isAspect = (candidate: Candidate): boolean => {
    const { listedCount, cues, counts, mentions, aspectness } = candidate;
    if (2 * (listedCount + (trustsTargets ? cues[Cue.Target] : 0)) >= mentions) return true;
    // An everyday word such as "price" stands out from no background, and needs only to be judged.
    if (aspectness === KNOWN_ASPECT && 2 * counts.neutral < mentions) return true;
    return probability(weights, signalsOf(candidate, setting)) >= 0.5;
  };
  return withinDomains(prunedCandidates(setting.collection).filter(isAspect));
}

// Angioni and Tuveri's filter. The dictionary's clusters of like meaning stand in for WordNet Domains.

/** The leading domains are those that hold this share of the subjective mentions. */
const LEADING_SHARE = 0.95;
/** With fewer subjective mentions than this, a collection's domains cannot be told. */
const LEAST_MENTIONS = 300;

const domainOf = ({ key }: Candidate): string | undefined => clustersOf(lookUp(key.slice(key.lastIndexOf(' ') + 1)))[0];

/** The candidates that belong to what the collection is about: "legroom" among airline posts, but not "sauce". */
function withinDomains(candidates: Candidate[]): Candidate[] {
  const weights = new Map<string | undefined, number>();
  for (const each of candidates)
    weights.set(domainOf(each), (weights.get(domainOf(each)) ?? 0) + each.cues[Cue.Subjective]);
  const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  if (total < LEAST_MENTIONS) return candidates;
  const heaviestFirst = [...weights.values()].sort((a, b) => b - a);
  let least = 0;
  for (let sum = 0, at = 0; sum < LEADING_SHARE * total; sum += least) least = heaviestFirst[at++];
  return candidates.filter(
    (each) => 2 * each.listedCount >= each.mentions || (weights.get(domainOf(each)) ?? 0) >= least,
  );
}
