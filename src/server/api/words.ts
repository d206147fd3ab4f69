import { forEachMatch } from '../../archive/queries/matches.js';
import { sql } from '../../archive/store/sql.js';
import { withoutName } from '../../summaries/highlights.js';
import type { SideWords, Words } from './answers.js';
import { queryFor, termsApart } from './contrast.js';
import { limitOf } from './parameters.js';
import { periodOf, timesOf } from './periods.js';
import { type Sampled, type SampledPost, sampled } from './sample.js';
import { type Scope, topicOf } from './scope.js';

/** Chance passes this for one term in a hundred. */
const LEAST_SURPRISE = 6.63;
/** Where nearly every post is on one side, its commonest words are the ones to name. */
const FEWEST_OTHERS_SHARE = 0.25;
/** Enough to make up for those that are the topic's name. */
const SPARE_TERMS = 3;

/** One text posted many times says no more than it does once. */
const distinct = (posts: readonly SampledPost[]): SampledPost[] => [
  ...new Map(posts.map((post) => [post.text, post])).values(),
];

/** The words and phrases that set each side's posts apart from the topic's other scored posts. */
export async function wordsOf(scope: Scope, query: URLSearchParams): Promise<Words> {
  const { snapshot } = scope;
  const [topic, limit, span] = [topicOf(scope, query), limitOf(query, 10, 40), await periodOf(scope, query)];
  const positive = await sampled(snapshot, { span, topic, label: 'positive' });
  const neutral = await sampled(snapshot, { span, topic, label: 'neutral' });
  const negative = await sampled(snapshot, { span, topic, label: 'negative' });
  const sideOf = async ({ rows, sample, posts }: Sampled, opposite: Sampled): Promise<SideWords> => {
    const others = distinct([...opposite.sample, ...neutral.sample]);
    const apart = await termsApart(distinct(sample), others, limit + SPARE_TERMS, {
      leastSurprise: LEAST_SURPRISE,
      prefersPhrases: true,
      fewestOthers: Math.ceil(sample.length * FEWEST_OTHERS_SHARE),
    });
    const terms = withoutName(apart, topic, (term) => term)
      .slice(0, limit)
      .map((term) => ({ term, posts: 0, q: queryFor(term) }));
    const queries = terms.map(({ q }) => q);
    await forEachMatch(snapshot, rows, queries, (_, place) => terms[place].posts++, { broad: true });
    const [{ english }] = await snapshot.rows<{ english: number }>(
      sql`SELECT count(*) AS english FROM ${rows} WHERE coalesce(lang, 'en') = 'en'`,
    );
    return { posts, english, terms: terms.filter((term) => term.posts > 0) };
  };
  return {
    ...timesOf(scope, span),
    positive: await sideOf(positive, negative),
    negative: await sideOf(negative, positive),
  };
}
