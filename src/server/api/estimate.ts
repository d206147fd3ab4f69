import { randomReviewsIn, reviewsIn } from '../../archive/queries/reviews.js';
import { asksOfLabels } from '../../archive/queries/search.js';
import { isFiltered } from '../../archive/queries/selection.js';
import { totalIn } from '../../archive/queries/totals.js';
import { InputError } from '../../errors.js';
import { accuracyOf, correctedNet, LEAST_REVIEWS } from '../../insights/corrected-net.js';
import type { Label } from '../../topics/topic.js';
import type { Estimate } from './answers.js';
import { postsAsked, question } from './question.js';

const SIGNS: Record<Label, number> = { positive: 1, neutral: 0, negative: -1, unscored: 0 };

/** A post that was taken out of the topic is in neither its totals nor its draw. */
const isSentiment = <T extends { label: string }>(review: T): review is T & { label: Label } =>
  review.label !== 'irrelevant';

export const estimate = question<Estimate>()({
  about: "The model's accuracy and a corrected net, from the posts that people reviewed at random.",
  takes: {},
  async answer({ snapshot }, asked) {
    const { period, topic, filter } = asked;
    const { label, driver, complaints, isReviewed, q } = filter;
    if (label || driver || complaints || isReviewed || (q && asksOfLabels(q)))
      throw new InputError('Posts that are chosen by their labels or reviews give no fair estimate.');
    const all = (await reviewsIn(snapshot, postsAsked(asked))).filter(isSentiment);
    // The totals hold people's labels. The estimate starts from the model's own, so that no picked correction enters it.
    const { counts } = await totalIn(snapshot, period, topic, isFiltered(filter) ? filter : 'kept');
    for (const { label, model_label } of all) {
      counts[label]--;
      counts[model_label]++;
    }
    const dealtCount = all.filter(({ random }) => random).length;
    const reviews = (await randomReviewsIn(snapshot, postsAsked(asked), dealtCount))
      .filter(isSentiment)
      .map(({ label, model_label }) => ({
        sign: SIGNS[label],
        modelSign: SIGNS[model_label],
      }));
    const isEnough = reviews.length >= LEAST_REVIEWS;
    const accuracy = isEnough ? accuracyOf(reviews) : undefined;
    const net = isEnough ? correctedNet(reviews, counts.net ?? 0, counts.scored) : undefined;
    return {
      reviews: reviews.length,
      set_aside: dealtCount - reviews.length,
      accuracy: accuracy?.value ?? null,
      accuracy_low: accuracy?.low ?? null,
      accuracy_high: accuracy?.high ?? null,
      model_net: counts.net,
      net: net?.value ?? null,
      net_low: net?.low ?? null,
      net_high: net?.high ?? null,
    };
  },
});
