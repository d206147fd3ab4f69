import { AspectCollector } from '../../../src/aspects/discovery/collector.js';
import { prunedCandidates } from '../../../src/aspects/discovery/prune.js';
import { signalsOf } from '../../../src/aspects/discovery/signals.js';
import { WordNet } from '../../../src/formats/wordnet.js';
import { loadScorer } from '../../../src/scoring/load-scorer.js';
import { matchingKey } from '../../../src/training/aspects/evaluate.js';
import { type Example, fitLogistic } from '../../../src/training/aspects/logistic.js';
import { trainTargets } from '../../../src/training/aspects/train-targets.js';
import { ownPosts, readSemeval } from './corpora.js';

/** SemEval leaves the product itself unannotated, however much it is praised. These teach nothing either way. */
const WHOLE_PRODUCTS = ['laptop', 'computer', 'pc', 'notebook', 'netbook', 'machine', 'product', 'restaurant', 'place'];
const COLLECTION_SIZES = [100, 500, 3100];
/** A candidate is an aspect if it is annotated as praised or blamed in this share of the sentences that mention it. */
const LEAST_ANNOTATED_SHARE = 0.25;

/**
 * Candidates from SemEval's training files, cut into collections of several sizes, for each domain. Each is seen
 * through a CRF trained on the other domain, as a new product would be.
 */
export function discoveryExamples(): Example[][] {
  const domains = [readSemeval('laptops14', 'train'), readSemeval('restaurants14', 'train')];
  const wordNet = new WordNet();
  const isTitle = (name: string): boolean => wordNet.uses(name, 'noun') > 0;
  const scorer = loadScorer('classic');
  return domains.map((sentences, domain) => {
    const targetModel = trainTargets([...domains[1 - domain], ...ownPosts(), ...ownPosts()]);
    return COLLECTION_SIZES.flatMap((size) =>
      Array.from({ length: Math.min(6, Math.ceil(sentences.length / size)) }, (_, part) =>
        sentences.slice(part * size, (part + 1) * size),
      ),
    ).flatMap((part) => {
      const collector = new AspectCollector({ scorer, targetModel });
      for (const sentence of part) collector.add(sentence);
      const terms = part.flatMap(({ targets }) =>
        targets.filter(({ label }) => label !== 'neutral').map(({ term }) => ` ${matchingKey(term)}`),
      );
      return prunedCandidates(collector.whole)
        .filter(({ listedCount, key }) => listedCount === 0 && !WHOLE_PRODUCTS.includes(key))
        .flatMap((candidate) => {
          const ending = ` ${matchingKey(candidate.name)}`;
          const isPositive =
            terms.filter((term) => term.endsWith(ending)).length >= LEAST_ANNOTATED_SHARE * candidate.mentions;
          // Users see the common ones first.
          const copies = Math.ceil(Math.log2(1 + candidate.mentions));
          return new Array<Example>(copies).fill({
            values: signalsOf(candidate, { collection: collector.whole, isTitle }),
            isPositive,
          });
        });
    });
  });
}

export function fitClassifier(examples: Example[]): number[] {
  return fitLogistic(examples, 20, 1e-3, 0.2).map((weight) => Number(weight.toFixed(3)));
}
