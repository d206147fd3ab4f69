import { readCorpus, readHuLiu } from '../../models/aspects/recipe/corpora.js';
import { discoveryExamples, fitClassifier } from '../../models/aspects/recipe/discovery-examples.js';
import { AspectCollector } from '../../src/aspects/discovery/collector.js';
import { loadClassifier, selectAspects } from '../../src/aspects/discovery/select.js';
import { SIGNALS } from '../../src/aspects/discovery/signals.js';
import { parseSentiWordNet, type SentiWordNet } from '../../src/aspects/opinion/subjectivity.js';
import { rankAspects } from '../../src/aspects/ranking.js';
import { percent } from '../../src/cli/terminal/evaluation-text.js';
import { table } from '../../src/cli/terminal/terminal.js';
import { WordNet } from '../../src/formats/wordnet.js';
import { loadScorer } from '../../src/scoring/load-scorer.js';
import { type DiscoveryFigures, evaluateDiscovery } from '../../src/training/aspects/evaluate.js';

function cells(figures: DiscoveryFigures[]): string[] {
  const mean = (key: keyof DiscoveryFigures): number =>
    figures.reduce((sum, one) => sum + one[key], 0) / figures.length;
  return [
    ...(['precision', 'recall', 'f1', 'mentionPrecision', 'mentionRecall'] as const).map((key) => percent(mean(key))),
    mean('topAnnotated').toFixed(1),
  ];
}

/** Hu and Liu's five products. Each row's classifier is trained anew on SemEval, with the methods so far. */
export function discovery(): string {
  const wordNet = new WordNet();
  const isTitle = (name: string): boolean => wordNet.uses(name, 'noun') > 0;
  const products = readHuLiu();
  const measurer = (sentiWordNet?: SentiWordNet): ((weights: number[]) => DiscoveryFigures[]) => {
    const collections = products.map(({ sentences }) => {
      const collector = new AspectCollector({ scorer: loadScorer('learned'), sentiWordNet });
      for (const sentence of sentences) collector.add(sentence);
      return collector.whole;
    });
    return (weights) =>
      collections.map((collection, i) =>
        evaluateDiscovery(
          rankAspects(
            selectAspects({ collection, isTitle }, weights).map(({ name, mentions, counts, opinions }) => ({
              aspect: name,
              name,
              mentions,
              opinions: [...(opinions?.values() ?? [])].filter(({ polarity }) => polarity !== 0),
              ...counts,
            })),
          ),
          products[i].sentences,
        ),
      );
  };
  const measure = measurer();
  const examples = discoveryExamples().flat();
  const shipped = loadClassifier();
  let used = 0;
  const steps = Object.entries(SIGNALS).map(([method, signals]) => {
    used += signals.length;
    const masked = examples.map(({ values, isPositive }) => ({
      isPositive,
      values: Array.from(values, (value, i) => (i < used ? value : 0)),
    }));
    return [`+ ${method}`, ...cells(measure(fitClassifier(masked)))];
  });
  const sentiWordNet = parseSentiWordNet(readCorpus('sentiwordnet/SentiWordNet_3.0.0.txt.gz'), 'SentiWordNet');
  return table([
    ['discovery', 'precision', 'recall', 'F1', 'precision by mentions', 'recall by mentions', 'top 10'],
    ['every candidate left by pruning', ...cells(measure(shipped.map((_, i) => Number(i === shipped.length - 1))))],
    ...steps,
    ['shipped', ...cells(measure(shipped))],
    ['shipped, with SentiWordNet', ...cells(measurer(sentiWordNet)(shipped))],
    ...measure(shipped).map((figures, i) => [`  ${products[i].name}`, ...cells([figures])]),
  ]);
}
