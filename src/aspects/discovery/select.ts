import { readFileSync } from 'node:fs';
import { InputError } from '../../errors.js';
import { packagePath } from '../../package-path.js';
import { KNOWN_ASPECT } from '../lexeme.js';
import { probability } from '../probability.js';
import type { Candidate } from './candidate.js';
import { Cue } from './cues.js';
import { withinDomains } from './domains.js';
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
