import { forEachMatch } from '../../archive/queries/matches.js';
import { sql } from '../../archive/store/sql.js';
import { withoutName } from '../../summaries/highlights.js';
import type { SideWords, Words } from './answers.js';
import { CLEAR_SURPRISE, queryFor, termsApart } from './contrast.js';
import { limit } from './parameters.js';
import { postsAsked, question } from './question.js';
import { distinct, type Sampled, sampled } from './sample.js';

/** Where nearly every post is on one side, its commonest words are the ones to name. */
const FEWEST_OTHERS_SHARE = 0.25;
/** Enough to make up for those that are the topic's name. */
const SPARE_TERMS = 3;
const NO_WORDS: SideWords = { posts: 0, english: 0, terms: [] };

export const words = question<Words>()({
  about: "The words and phrases that set each side's posts apart from the other scored posts, in any language.",
  takes: { limit: limit(10, 40) },
  async answer({ snapshot }, asked) {
    const {
      topic,
      limit,
      filter: { label: only },
    } = asked;
    const positive = await sampled(snapshot, { ...postsAsked(asked), label: 'positive' });
    const neutral = await sampled(snapshot, { ...postsAsked(asked), label: 'neutral' });
    const negative = await sampled(snapshot, { ...postsAsked(asked), label: 'negative' });
    const sideOf = async ({ rows, sample, posts }: Sampled, opposite: Sampled): Promise<SideWords> => {
      const others = distinct([...opposite.sample, ...neutral.sample]);
      const apart = await termsApart(distinct(sample), others, limit + SPARE_TERMS, {
        leastSurprise: CLEAR_SURPRISE,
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
      positive: (only ?? 'positive') === 'positive' ? await sideOf(positive, negative) : NO_WORDS,
      negative: (only ?? 'negative') === 'negative' ? await sideOf(negative, positive) : NO_WORDS,
    };
  },
});
