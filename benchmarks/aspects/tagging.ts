import { readSemeval, SEMEVAL } from '../../models/aspects/recipe/corpora.js';
import { goldTags, readTreebank } from '../../models/aspects/recipe/treebank.js';
import type { FeatureSet } from '../../src/aspects/chain/features.js';
import { ShallowParser } from '../../src/aspects/syntax/parser.js';
import type { Sentence } from '../../src/aspects/syntax/sentence.js';
import { TargetFeatures } from '../../src/aspects/targets/target-features.js';
import { loadTargetModel, TargetTagger } from '../../src/aspects/targets/target-tagger.js';
import { percent } from '../../src/cli/terminal/evaluation-text.js';
import { table } from '../../src/cli/terminal/terminal.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { evaluateTargets } from '../../src/training/aspects/evaluate.js';
import { trainTargets } from '../../src/training/aspects/train-targets.js';

const TREEBANKS = ['ud-english-ewt/en_ewt-ud-test.conllu.gz', 'tweebank-v2/en-ud-tweet-test.conllu'];

/** Where TargetFeatures' groups end, among its word traits and its context features. */
const FEATURE_STEPS: [name: string, traits: number, context: number][] = [
  ['CRF: words, lemmas, affixes, shape', 8, 3],
  ['+ tags and noun phrases', 8, 14],
  ['+ opinion words and links', 9, 18],
  ['+ word clusters, WordNet, aspectness', Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY],
];

export function tags(): string {
  const [tokenizer, parser] = [new Tokenizer(), new ShallowParser()];
  const rows = TREEBANKS.map((path) => {
    let [correct, count] = [0, 0];
    for (const tagged of readTreebank(path)) {
      const tokens = tokenizer.tokenize(tagged.text);
      const gold = goldTags(tagged, tokens);
      count += tokens.count;
      parser.parse(tokens, (sentence) => {
        for (let index = 0; index < sentence.length; index++)
          correct += Number(sentence.tag(index) === gold[sentence.offset + index]);
      });
    }
    return [path, percent(correct / count)];
  });
  return table([['parts of speech', 'accuracy'], ...rows]);
}

function firstFeatures(traits: number, context: number): FeatureSet {
  const all = new TargetFeatures();
  return {
    ...all,
    prepare: (sentence) => all.prepare(sentence),
    inContext: (sentence, index, hashes) => Math.min(context, all.inContext(sentence, index, hashes)),
    ofWord(word, add) {
      let place = 0;
      all.ofWord(word, (text, reach) => place++ < traits && add(text, reach));
    },
  };
}

export function targets(): string {
  const names = Object.keys(SEMEVAL) as (keyof typeof SEMEVAL)[];
  const row = (title: string, taggerFor: (name: (typeof names)[number]) => Pick<TargetTagger, 'find'>): string[] => [
    title,
    ...names.map((name) => percent(evaluateTargets(readSemeval(name, 'test'), taggerFor(name)).f1)),
  ];
  const everyPhrase = {
    find: ({ phrases }: Sentence) => phrases.map(({ firstNoun, end }) => ({ first: firstNoun, end })),
  };
  return table([
    ['target F1', ...names],
    row('every noun phrase', () => everyPhrase),
    ...FEATURE_STEPS.map(([title, traits, context]) => {
      const features = firstFeatures(traits, context);
      return row(title, (name) => new TargetTagger(trainTargets(readSemeval(name, 'train'), { features }), features));
    }),
    row('the shipped model, for all domains', () => new TargetTagger(loadTargetModel())),
  ]);
}
