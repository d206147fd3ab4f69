// With the three labels taken as equally likely, a topic's `net` is biased. This chooses the priors of topics' verdicts.
import type { Logits } from '../../src/analysis/transformer/classifier.js';
import { Head } from '../../src/scoring/learned/head.js';
import { verdictOf } from '../../src/scoring/learned/logits.js';
import type { LearnedModel } from '../../src/scoring/learned/model.js';
import { TargetInput } from '../../src/scoring/learned/target-network.js';
import { type SentimentModel, scorerOf } from '../../src/scoring/load-scorer.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import type { Example } from '../../src/training/example.js';
import { LabelledTopics } from '../../src/training/labelled-topics.js';
import { evaluate, type TopicError } from '../../src/training/metrics.js';
import { basisFor } from '../../src/training/predict.js';

const SHIFTS = Array.from({ length: 21 }, (_, step) => (step - 14) / 10);
/** Many priors give nearly the same error of `net`, so the labels' own quality counts too. */
const F1_WEIGHT = 0.5;

const meanError = (topics: TopicError[]): number =>
  topics.reduce((sum, { net, goldNet }) => sum + Math.abs(net - goldNet), 0) / topics.length;

/** Liked and disliked topics count alike: the corpus has few disliked ones, and a prior should not copy that. */
export function bestPrior(examples: readonly Example[], logits: readonly Logits[]): Logits {
  const costOf = (prior: Logits): number => {
    const verdicts = logits.map((each) => verdictOf(Float64Array.of(each[0] + prior[0], each[1] + prior[1])));
    const { topics = [], macroF1 } = evaluate(examples, verdicts);
    const sides = [true, false].map((isLiked) => topics.filter(({ goldNet }) => goldNet > 0 === isLiked));
    return (meanError(sides[0]) + meanError(sides[1])) / 2 - F1_WEIGHT * macroF1;
  };
  return SHIFTS.flatMap((positive) => SHIFTS.map((negative): Logits => [positive, negative]))
    .map((prior) => ({ prior, cost: costOf(prior) }))
    .reduce((best, each) => (each.cost < best.cost ? each : best)).prior;
}

export function topicLogits(model: SentimentModel, examples: Example[]): Logits[] {
  const [scorer, topics, tokenizer] = [scorerOf(model), new LabelledTopics(examples), new Tokenizer()];
  return examples.map(({ text, topic }): Logits => {
    const tokens = tokenizer.tokenize(text);
    return basisFor({ text, topic, lang: 'en' }, scorer, tokens, topics.match(tokens)).logits ?? [0, 0];
  });
}

export function withTopicPrior(model: LearnedModel, examples: Example[]): LearnedModel {
  const topicHead = model.topicHead.slice();
  // The outputs' rows come last, and each ends with its bias.
  const { hiddenCount } = new Head(topicHead, TargetInput.Count);
  const [positive, negative] = bestPrior(examples, topicLogits(model, examples));
  topicHead[topicHead.length - 1 - (TargetInput.Count + hiddenCount + 1)] += positive;
  topicHead[topicHead.length - 1] += negative;
  console.error(`topics' prior: ${positive}, ${negative}`);
  return { ...model, topicHead };
}
