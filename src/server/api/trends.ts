import { forEachMatch } from '../../archive/queries/matches.js';
import { type PeriodSizes, risingTerms } from '../../summaries/terms/rising.js';
import type { Trends } from './answers.js';
import { queryFor, termsApart } from './contrast.js';
import { limitOf } from './parameters.js';
import { earlierSpan, periodOf, timesOf } from './periods.js';
import { sampled } from './sample.js';
import { type Scope, topicOf } from './scope.js';

/** Counted beyond the limit, as exact counts can put a term down. */
const SPARE_TERMS = 5;

export async function trendsOf(scope: Scope, query: URLSearchParams): Promise<Trends> {
  const { snapshot } = scope;
  const [topic, limit, period] = [topicOf(scope, query), limitOf(query, 10, 40), await periodOf(scope, query)];
  const periods = {
    posts: await sampled(snapshot, { span: period, topic }),
    previous: await sampled(snapshot, { span: earlierSpan(period, query), topic }),
  };
  const terms = await termsApart(periods.posts.sample, periods.previous.sample, limit + SPARE_TERMS);
  const counts = terms.map((term) => ({ term, posts: 0, previous: 0 }));
  for (const name of ['posts', 'previous'] as const)
    await forEachMatch(snapshot, periods[name].rows, terms.map(queryFor), (_, place) => counts[place][name]++);
  const sizes: PeriodSizes = { posts: periods.posts.posts, previous: periods.previous.posts };
  return {
    ...timesOf(scope, period),
    comparable: sizes.previous > 0,
    previous_coverage: snapshot.history.coverage(earlierSpan(period, query), topic),
    terms: risingTerms(counts, sizes, limit).map((rise) => ({ ...rise, q: queryFor(rise.term) })),
  };
}
