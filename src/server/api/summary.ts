import { leadingAuthors } from '../../archive/queries/authors.js';
import { NEWEST_FIRST } from '../../archive/queries/orders.js';
import { pageOf } from '../../archive/queries/pages.js';
import { leadingTerms, RANKED_KINDS } from '../../archive/queries/terms.js';
import { InputError } from '../../errors.js';
import type { Answers, Example, Summary } from './answers.js';
import { evidenceOf, exampleOf, SPARE_TERMS } from './evidence.js';
import { choice, limit } from './parameters.js';
import { AGAINST } from './periods.js';
import { postsAsked, question } from './question.js';
import { totalsOf } from './totals.js';

const EXAMPLES = { shown: 5, read: 25 };
const MOST_POSTS_FOR_AUTHORS = 1_000_000;

export const summary = question<Summary>()({
  about:
    "A topic's totals and their change, with the words, hashtags and aspects behind them, and examples. Each count is the total of the same question to posts.",
  takes: { against: AGAINST, limit: limit(5, 1000) },
  async answer(scope, asked) {
    const { snapshot } = scope;
    const { topic, period, filter, limit } = asked;
    if (scope.isLimited && !asked.topics) throw new InputError('topic: expected one of your topics');
    const [totals] = await totalsOf(scope, asked, MOST_POSTS_FOR_AUTHORS, topic);
    const terms = await leadingTerms(snapshot, period, [topic], RANKED_KINDS, limit + SPARE_TERMS, filter);
    /** The latest, one for each distinct text. */
    const examplesOf = async (label: 'positive' | 'negative'): Promise<Example[]> => {
      if (!totals[label]) return [];
      const side = { ...postsAsked(asked), label };
      const { posts } = await pageOf(snapshot, side, NEWEST_FIRST, Math.min(EXAMPLES.read, totals[label]));
      const distinct = posts.filter((post, at) => posts.findIndex(({ text }) => text === post.text) === at);
      return distinct.slice(0, EXAMPLES.shown).map((post) => exampleOf(post, topic));
    };
    const examples = { positive: await examplesOf('positive'), negative: await examplesOf('negative') };
    return { ...totals, ...evidenceOf(terms, topic, limit), examples };
  },
});

export const authors = question<Answers['authors']>()({
  about: 'Who posts most, or reaches most.',
  takes: { sort: choice('By default, -posts.', ['-posts', '-reach', 'posts', 'reach']), limit: limit(50, 10_000) },
  answer: ({ snapshot }, asked) =>
    leadingAuthors(snapshot, postsAsked(asked), asked.sort?.endsWith('reach') ? 'reach' : 'posts', asked.limit),
});
