import { Channel, type LearnedModel } from '../../scoring/learned/model.js';
import { scorerOf } from '../../scoring/load-scorer.js';
import { Tokenizer } from '../../text/tokenizer.js';
import type { Example } from '../example.js';
import { LabelledTopics } from '../labelled-topics.js';
import { withEntries } from '../learned/draft.js';
import { basisFor } from '../predict.js';
import { entriesFor } from './entries.js';
import { effectsOn } from './freedom.js';
import { Levers, roomyPairs } from './levers.js';

const MOST_ROUNDS = 30;
/** The lead in logits that a corrected post's label is given, so that posts like it follow. */
const MARGIN = 1;
/** The part of the way that one round goes, and the most that a post's levers can be strained for it. */
const PACE = 0.7;
const LEAST_LEVERAGE = 0.0001;

/** How far each logit must move for the label to lead by `margin`. */
function shortfallOf({ label }: Example, logits: readonly number[], margin: number): number[] {
  if (label === 'neutral') return logits.map((logit) => Math.min(0, -margin - logit));
  const own = label === 'positive' ? Channel.Positive : Channel.Negative;
  const middle = Math.max(0, (logits[0] + logits[1]) / 2 - margin / 2);
  return logits.map((logit, channel) =>
    channel === own
      ? Math.max(0, middle + margin - logit)
      : Math.min(0, Math.max(middle, logits[own] - margin) - logit),
  );
}

/**
 * Makes the least change that gives these posts their labels. Each wrong post pulls on its own words and pairs of
 * words, the rarest most, and nothing that all posts share is touched. So the file's mix of labels teaches nothing.
 */
export function corrected(start: LearnedModel, examples: Example[], onProgress: (posts: number) => void): LearnedModel {
  const model = { ...withEntries(start, entriesFor(start, examples, 2)), pairs: roomyPairs(start.pairs) };
  const levers = new Levers(model);
  const posts = effectsOn(model, examples, levers);
  const { freedoms } = levers;
  const [tokenizer, topics] = [new Tokenizer(), new LabelledTopics(examples)];
  const wereWrong = new Set<Example>();
  const logitsByPost = examples.map((): readonly number[] | undefined => undefined);
  const hasMoved = new Uint8Array(freedoms.length).fill(1);
  // By lever: the sum of one round's pulls on each logit, and their number.
  const [positive, negative, pulls] = [0, 1, 2].map(() => new Float64Array(freedoms.length));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const scorer = scorerOf(model);
    examples.forEach((example, index) => {
      const { levers: own, effects } = posts[index];
      if (own.some((lever) => hasMoved[lever])) {
        const tokens = tokenizer.tokenize(example.text);
        logitsByPost[index] = basisFor(example, scorer, tokens, topics.match(tokens)).logits;
      }
      const logits = logitsByPost[index];
      if (!logits) return;
      // A post that was right all along only keeps the others from spoiling it.
      if (shortfallOf(example, logits, 0).some(Boolean)) wereWrong.add(example);
      if (!wereWrong.has(example) || !shortfallOf(example, logits, MARGIN / 2).some(Boolean)) return;
      const shortfall = shortfallOf(example, logits, MARGIN);
      const leverage = own.reduce((sum, lever, at) => sum + freedoms[lever] * effects[at] ** 2, LEAST_LEVERAGE);
      own.forEach((lever, at) => {
        const share = (PACE * freedoms[lever] * effects[at]) / leverage;
        positive[lever] += share * shortfall[Channel.Positive];
        negative[lever] += share * shortfall[Channel.Negative];
        pulls[lever]++;
      });
    });
    onProgress(examples.length);
    if (!pulls.some(Boolean)) break;
    pulls.forEach((count, lever) => {
      hasMoved[lever] = Number(count > 0 && levers.move(lever, positive[lever] / count, negative[lever] / count));
    });
    for (const sums of [positive, negative, pulls]) sums.fill(0);
  }
  return model;
}
