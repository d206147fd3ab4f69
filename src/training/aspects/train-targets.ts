import type { ChainWeights, FeatureSet } from '../../aspects/chain/features.js';
import { ShallowParser } from '../../aspects/syntax/parser.js';
import { TargetFeatures, TargetLabel } from '../../aspects/targets/target-features.js';
import type { AnnotatedSentence } from '../../formats/aspects/annotated.js';
import { Tokenizer } from '../../text/tokenizer.js';
import { tokensWithin } from '../example.js';
import { ChainTrainer } from './chain-trainer.js';

const SCHEDULE = { epochs: 25, rate: 0.1, dropout: 0.5 };
/** The likeliest labels miss more targets than they invent. This handicap on Outside, in nats, evens the two. */
const OUTSIDE_HANDICAP = 0.5;

/** With `start`, it adapts that model, which needs far fewer sentences. */
export function trainTargets(
  sentences: readonly AnnotatedSentence[],
  { start, features = new TargetFeatures() }: { start?: ChainWeights; features?: FeatureSet } = {},
): ChainWeights {
  const tokenizer = new Tokenizer();
  const parser = new ShallowParser();
  const trainer = new ChainTrainer(features);
  for (const { text, targets } of sentences) {
    const tokens = tokenizer.tokenize(text);
    const gold = new Uint8Array(tokens.count);
    for (const { span } of targets) {
      const [first, end] = span ? tokensWithin(tokens, span) : [0, 0];
      if (first < end) gold.fill(TargetLabel.Inside, first, end)[first] = TargetLabel.Begin;
    }
    parser.parse(tokens, (sentence) =>
      trainer.add(sentence, gold.slice(sentence.offset, sentence.offset + sentence.length)),
    );
  }
  return handicapped(trainer.train(SCHEDULE, start && handicapped(start, -OUTSIDE_HANDICAP)), OUTSIDE_HANDICAP);
}

function handicapped(weights: ChainWeights, nats: number): ChainWeights {
  const isIntoOutside = (at: number): boolean => at % Object.keys(TargetLabel).length === TargetLabel.Outside;
  return {
    ...weights,
    transitions: weights.transitions.map((weight, at) => (isIntoOutside(at) ? weight - nats : weight)),
  };
}
