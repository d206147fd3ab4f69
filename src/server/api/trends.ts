import { forEachMatch } from '../../archive/queries/matches.js';
import { type PeriodSizes, risingTerms } from '../../terms/rising.js';
import type { Trends } from './answers.js';
import { queryFor, termsApart } from './contrast.js';
import { limit } from './parameters.js';
import { AGAINST, earlierSpan } from './periods.js';
import { postsAsked, question } from './question.js';
import { sampled } from './sample.js';
import { coverageIn } from './totals.js';

/** Counted beyond the limit, as exact counts can put a term down. */
const SPARE_TERMS = 5;

export const trends = question<Trends>()({
  about: 'The words and phrases whose share of the posts rose most against an earlier period.',
  takes: { against: AGAINST, limit: limit(10, 40) },
  async answer({ snapshot }, asked) {
    const { topic, limit } = asked;
    const before = earlierSpan(asked, asked.against);
    const previous_coverage = (await coverageIn(snapshot, before, [topic], true))(topic);
    if (snapshot.history.isMixed([asked.period, before], topic))
      return { comparable: false, is_mixed: true, previous_coverage, terms: [] };
    const periods = {
      posts: await sampled(snapshot, postsAsked(asked)),
      previous: await sampled(snapshot, { ...postsAsked(asked), span: before }),
    };
    const terms = await termsApart(periods.posts.sample, periods.previous.sample, limit + SPARE_TERMS);
    const counts = terms.map((term) => ({ term, posts: 0, previous: 0 }));
    for (const name of ['posts', 'previous'] as const)
      await forEachMatch(snapshot, periods[name].rows, terms.map(queryFor), (_, place) => counts[place][name]++);
    const sizes: PeriodSizes = { posts: periods.posts.posts, previous: periods.previous.posts };
    return {
      comparable: sizes.previous > 0,
      previous_coverage,
      terms: risingTerms(counts, sizes, limit).map((rise) => ({ ...rise, q: queryFor(rise.term) })),
    };
  },
});
