// Candidates are found in a sample, and then counted over every post.
import { forEachMatch } from '../../../archive/queries/matches.js';
import { select } from '../../../archive/queries/selection.js';
import type { Snapshot } from '../../../archive/snapshot.js';
import type { Span } from '../../../archive/store/manifest.js';
import { type Sql, sql } from '../../../archive/store/sql.js';
import { InputError } from '../../../errors.js';
import { parseQuery } from '../../../topics/query.js';
import type { Answers } from '../answers.js';
import { queryFor } from '../contrast.js';
import { text } from '../parameters.js';
import { timesOf } from '../periods.js';
import { postsAsked, question } from '../question.js';
import { type Sampled, type SampledPost, sampled } from '../sample.js';
import { topicsOf } from '../scope.js';
import { companionsOf, noiseIn, spellingsOf, termsIn } from './candidates.js';
import { latestPart } from './latest-part.js';

type Suggestion = Answers['suggestions']['exclude'][0];

const SHOWN = 8;
const MOST_POSTS = 500_000;
const MOST_MARKED = 2000;
/** Of a companion's posts, the query must match so many times its share of all posts, within these bounds. */
const COMPANY = { times: 8, least: 0.1, most: 0.85 };

/** A word that the query names already has been decided on. */
function newTo(q: string, terms: readonly string[]): string[] {
  const known = termsIn(parseQuery(q), true);
  return [...new Set(terms)].filter((term) => !known.includes(term) && !known.includes(term.replace(/^[#@]/, '')));
}

async function countsOf(snapshot: Snapshot, rows: Sql, terms: readonly string[]): Promise<number[]> {
  const counts = terms.map(() => 0);
  await forEachMatch(snapshot, rows, terms.map(queryFor), (_, place) => counts[place]++);
  return counts;
}

async function wordsToExclude(
  snapshot: Snapshot,
  { q, span }: { q: string; span: Span },
  matching: Sampled,
  markedIn?: string,
): Promise<Suggestion[]> {
  const isMarked = markedIn
    ? sql`len([r FOR r IN reviewed IF r.topic = ${markedIn} AND r.label = 'irrelevant']) > 0`
    : sql`false`;
  const markedRows = sql`(FROM ${matching.rows} WHERE ${isMarked})`;
  // They have left their topic, so they are sought among all posts.
  const reviewed = await select(snapshot, { span, q, isReviewed: true });
  const marked = await snapshot.rows<SampledPost>(
    sql`SELECT serial, text, lang, repost FROM ${reviewed.rows()} WHERE ${isMarked} ORDER BY serial DESC LIMIT ${MOST_MARKED}`,
  );
  const terms = newTo(q, await noiseIn(matching.sample, marked));
  const [posts, markedPosts] = [
    await countsOf(snapshot, matching.rows, terms),
    await countsOf(snapshot, markedRows, terms),
  ];
  return terms
    .map((term, at) => ({ term, posts: posts[at], marked: markedPosts[at], q: `(${q}) AND ${queryFor(term)}` }))
    .filter(({ posts }) => posts > 0 && posts < matching.posts);
}

async function wordsMissed(snapshot: Snapshot, q: string, matching: Sampled, all: Sampled): Promise<Suggestion[]> {
  const rest = sql`(FROM ${all.rows} WHERE serial NOT IN (SELECT serial FROM ${matching.rows}))`;
  const isMatching = new Set(
    (await snapshot.rows<SampledPost>(sql`SELECT serial FROM ${matching.rows}`)).map(({ serial }) => serial),
  );
  const spellings = await spellingsOf(snapshot, rest, parseQuery(q));
  const companions = await companionsOf(
    matching.sample,
    all.sample.filter(({ serial }) => !isMatching.has(serial)),
  );
  const terms = newTo(q, [...spellings, ...companions]);
  const [inside, outside] = [terms.map(() => 0), terms.map(() => 0)];
  await forEachMatch(
    snapshot,
    all.rows,
    terms.map(queryFor),
    ({ serial }, at) => (isMatching.has(serial) ? inside : outside)[at]++,
  );
  const leastShare = Math.min(COMPANY.most, Math.max(COMPANY.least, (COMPANY.times * matching.posts) / all.posts));
  const missed = terms
    .map((term, at) => ({ term, posts: outside[at], marked: 0, q: `${queryFor(term)} NOT (${q})` }))
    .filter(
      ({ term, posts }, at) =>
        posts > 0 && (spellings.includes(term) || inside[at] >= leastShare * (inside[at] + posts)),
    );
  // Half of the room is kept for each kind.
  const [spelt, others] = [true, false].map((kind) => missed.filter(({ term }) => spellings.includes(term) === kind));
  return [...spelt.slice(0, Math.max(SHOWN / 2, SHOWN - others.length)), ...others];
}

export const suggestions = question<Answers['suggestions']>()({
  about:
    'Words for the query q to leave out, and words that it misses. Of a period with very many posts, it reads the end.',
  takes: { marked_in: text('A topic whose posts marked irrelevant show what to leave out.') },
  async answer(scope, asked) {
    const { snapshot } = scope;
    const span = await latestPart(snapshot, asked.period, [asked.topic], MOST_POSTS);
    const { q, ...filter } = { ...postsAsked(asked), span };
    if (!q) throw new InputError('q: expected a query');
    const [markedIn] = asked.marked_in ? topicsOf(scope, [asked.marked_in]) : [];
    const [all, matching] = [await sampled(snapshot, filter), await sampled(snapshot, { ...filter, q })];
    return {
      ...timesOf(scope, span),
      exclude: (await wordsToExclude(snapshot, { q, span }, matching, markedIn)).slice(0, SHOWN),
      missed: (await wordsMissed(snapshot, q, matching, all)).slice(0, SHOWN),
    };
  },
});
