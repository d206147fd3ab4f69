import { packagePath } from '../../package-path.js';
import { Chain } from '../chain/chain.js';
import type { FeatureSet } from '../chain/features.js';
import { type ChainWeights, readWeights } from '../chain/features.js';
import type { TokenRange } from '../syntax/phrase.js';
import { MAX_SENTENCE_TOKENS, type Sentence } from '../syntax/sentence.js';
import { TargetFeatures, TargetLabel } from './target-features.js';

export const TARGETS_PATH = packagePath('models/aspects/targets.bin');

/** The shipped model, or one from `moodwire train --targets`. */
export function loadTargetModel(path = TARGETS_PATH): ChainWeights {
  return readWeights(path, new TargetFeatures().kind);
}

/** Finds the opinion targets in a sentence by IOB tagging. */
export class TargetTagger {
  private readonly chain: Chain;
  private readonly labels = new Uint8Array(MAX_SENTENCE_TOKENS);

  constructor(model: ChainWeights, features: FeatureSet = new TargetFeatures()) {
    this.chain = new Chain(features, model);
  }

  find(sentence: Sentence): TokenRange[] {
    const { labels } = this;
    this.chain.label(sentence, labels);
    const targets: TokenRange[] = [];
    for (let first = 0; first < sentence.length; first++) {
      if (labels[first] === TargetLabel.Outside) continue;
      let end = first + 1;
      while (end < sentence.length && labels[end] === TargetLabel.Inside) end++;
      targets.push({ first, end });
      first = end - 1;
    }
    return targets;
  }
}
