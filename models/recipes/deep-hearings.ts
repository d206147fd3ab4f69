// What both stages make of validation posts, at every exit, so that the cascade's settings can be tried without the network.
import { likeliestShare } from '../../src/analysis/transformer/certainty.js';
import { blended, type Logits } from '../../src/analysis/transformer/classifier.js';
import type { DeepClassifier } from '../../src/analysis/transformer/deep-classifier.js';
import type { DeepConfig } from '../../src/analysis/transformer/deep-config.js';
import { cutOf } from '../../src/analysis/transformer/names.js';
import { isKept, questionOf } from '../../src/analysis/transformer/referral.js';
import type { Basis } from '../../src/scoring/bases.js';
import { loadScorer } from '../../src/scoring/load-scorer.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import type { Example } from '../../src/training/example.js';
import { LabelledTopics } from '../../src/training/labelled-topics.js';
import { basisFor } from '../../src/training/predict.js';

export interface Hearing {
  basis: Basis;
  byExit: Logits[];
}

export async function hearings(
  classifier: DeepClassifier,
  config: DeepConfig,
  examples: Example[],
): Promise<Hearing[]> {
  const [scorer, topics, tokenizer] = [loadScorer('learned'), new LabelledTopics(examples), new Tokenizer()];
  const all: Hearing[] = [];
  for (const example of examples) {
    const tokens = tokenizer.tokenize(example.text);
    const basis = basisFor(example, scorer, tokens, topics.match(tokens));
    const { own, ...cut } = cutOf(tokens, basis, basis.unread, config.version > 1);
    const isForeign = !basis.logits;
    const exits = config.exits[isForeign ? 'other' : 'english'];
    const questions = exits.map((_, exit) => ({ names: own, weight: 1, offset: [0, 0] as const, exit }));
    const { answers } = await classifier.judge({ ...cut, isForeign, questions, feels: false });
    all.push({ basis, byExit: answers.map(({ logits }) => logits) });
  }
  return all;
}

/** The cascade's verdict under these settings. `exit` is -1 where `learned` keeps it. */
export function outcomeOf({ basis, byExit }: Hearing, config: DeepConfig): { logits: Logits; exit: number } {
  if (isKept(basis, { ...config, knowsNeutral: true })) return { logits: basis.logits ?? [0, 0], exit: -1 };
  const all = byExit.map((heard) => blended(questionOf(basis, config.blend, []), heard));
  const exits = config.exits[basis.logits ? 'english' : 'other'];
  const exit = all.findIndex((logits, at) => likeliestShare(logits) >= exits[at].leaveFrom);
  return { logits: all[exit], exit };
}
