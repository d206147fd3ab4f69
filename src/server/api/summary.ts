import { leadingAuthors } from '../../archive/queries/authors.js';
import { NEWEST_FIRST, pageOf } from '../../archive/queries/posts.js';
import { select } from '../../archive/queries/selection.js';
import { allTerms, leadingTerms, RANKED_KINDS, type TermRow } from '../../archive/queries/terms.js';
import { Counts } from '../../panes/counts.js';
import type { Authors, Breakdown, Example, Summary } from './answers.js';
import { evidenceOf, exampleOf, SPARE_TERMS } from './evidence.js';
import { choiceOf, limitOf } from './parameters.js';
import { periodOf, timesOf } from './periods.js';
import { type Scope, topicOf } from './scope.js';
import { totalsOf } from './totals.js';

const EXAMPLES = { shown: 5, read: 25 };
const MOST_POSTS_FOR_AUTHORS = 1_000_000;

export async function summaryOf(scope: Scope, query: URLSearchParams): Promise<Summary> {
  const { snapshot } = scope;
  const [topic, limit, period] = [topicOf(scope, query), limitOf(query, 5, 1000), await periodOf(scope, query)];
  const [totals] = await totalsOf(scope, period, query, MOST_POSTS_FOR_AUTHORS, topic);
  const terms = await leadingTerms(snapshot, period, [topic], RANKED_KINDS, limit + SPARE_TERMS);
  /** The latest, one for each distinct text. */
  const examplesOf = async (label: 'positive' | 'negative'): Promise<Example[]> => {
    if (!totals[label]) return [];
    const selection = await select(snapshot, { span: period, topic, label });
    const { posts } = await pageOf(snapshot, selection, NEWEST_FIRST, Math.min(EXAMPLES.read, totals[label]));
    const distinct = posts.filter((post, at) => posts.findIndex(({ text }) => text === post.text) === at);
    return distinct.slice(0, EXAMPLES.shown).map((post) => exampleOf(post, topic));
  };
  const examples = { positive: await examplesOf('positive'), negative: await examplesOf('negative') };
  return { ...timesOf(scope, period), ...totals, ...evidenceOf(terms, topic, limit), examples };
}

export async function authorsOf(scope: Scope, query: URLSearchParams): Promise<Authors> {
  const by = choiceOf(query, 'sort', ['-posts', '-reach', 'posts', 'reach'])?.endsWith('reach') ? 'reach' : 'posts';
  const [topic, limit, period] = [topicOf(scope, query), limitOf(query, 50, 10_000), await periodOf(scope, query)];
  return { ...timesOf(scope, period), ...(await leadingAuthors(scope.snapshot, period, topic, by, limit)) };
}

export async function breakdownOf(scope: Scope, query: URLSearchParams): Promise<Breakdown> {
  const [topic, period] = [topicOf(scope, query), await periodOf(scope, query)];
  const rows = await allTerms(scope.snapshot, period, topic, ['lang', 'emotion']);
  const ofKind = (wanted: string): TermRow[] => rows.filter(({ kind }) => kind === wanted);
  const netOf = ({ positive, neutral, negative, posts }: TermRow): number | null =>
    new Counts(positive, neutral, negative, posts - positive - neutral - negative).net;
  return {
    ...timesOf(scope, period),
    languages: ofKind('lang').map((row) => ({ lang: row.term, posts: row.posts, net: netOf(row) })),
    emotions: ofKind('emotion').map(({ term, posts }) => ({ emotion: term, posts })),
  };
}
