import { setImmediate as nextTurn } from 'node:timers/promises';
import type { BatchAnalyzer, PostText } from '../analysis/batch-analyzer.js';
import type { Recipe } from '../analysis/recipe.js';
import { applyReviews } from '../task/review.js';
import type { ScoredRecord } from '../task/scored-record.js';
import { lazy } from '../text/libraries.js';
import { Tokenizer } from '../text/tokenizer.js';
import { TopicMatcher } from '../topics/matcher.js';
import type { Query } from '../topics/query.js';
import type { ReviewBook } from '../workspace/review-book.js';
import { mayMatch } from './queries/narrowing.js';
import { jsonOf, recordOf } from './queries/records.js';
import { lookUp } from './queries/word-lookup.js';
import type { Snapshot } from './snapshot.js';
import type { StaleSegment, Step } from './staleness.js';
import type { Amendment } from './store/amend.js';
import { anyOf, numberSet, type Sql, sql } from './store/sql.js';
import { storedPosts } from './store/stored-posts.js';
import { madeOf } from './store/stretches.js';

/** Few enough that scoring and the server get their turns. */
const POSTS_AT_ONCE = 128;
/** Decoding every column would take three times as long. */
const READ: Record<keyof PostText | 'id' | 'reviewed', true> = {
  id: true,
  text: true,
  lang: true,
  author: true,
  repost: true,
  repost_of: true,
  reply: true,
  reviewed: true,
};
const POST_JSON = jsonOf(Object.keys(READ));

/** An analyzer that knows what it makes results by. */
export interface Rescorer extends Pick<BatchAnalyzer, 'topics' | 'analyzeBatch'> {
  readonly recipe: Recipe;
  readonly reviews: Pick<ReviewBook, 'of'>;
  /** Why nothing may be scored again. */
  readonly fault?: string;
}

interface Candidate {
  serial: number;
  json: string;
  /** Otherwise it is stale only if it matches a sought topic. */
  isStale: boolean;
}

const tokenizer = lazy(() => new Tokenizer());

/** A post that was found irrelevant to a topic names it only in `reviewed`. */
function isAbout({ about }: Step): Sql {
  if (about === 'none') return sql`len(topics) = 0`;
  if (about === 'any') return sql`(len(topics) > 0 OR reviewed IS NOT NULL)`;
  if (about.length === 0) return sql`false`;
  const ids = sql`from_json(${JSON.stringify(about)}::VARCHAR, '["VARCHAR"]')`;
  return sql`list_has_any(list_concat([v.topic FOR v IN topics], [v.topic FOR v IN reviewed]), ${ids})`;
}

/** The new results of a segment's stale posts. Undefined if the analyzer changes meanwhile. */
export async function rescore(
  snapshot: Snapshot,
  analyzer: Rescorer,
  { segment, steps }: StaleSegment,
): Promise<Amendment | undefined> {
  const { session, folder, signal } = snapshot;
  const { recipe, topics } = analyzer;
  const queryOf = (id: string): Query => topics?.queries.get(id) as Query;
  const sought = [...new Set(steps.flatMap((step) => step.sought))];
  const matcher = new TopicMatcher(sought.map((id) => ({ name: id, query: queryOf(id) })));
  // A test of the text alone is made during the scan, and so spares decoding the other columns.
  const isOfOneRecipe = madeOf(segment).every((stretch) => stretch.recipe === steps[0].from);
  const inSteps = (test: (step: Step) => Sql): Sql =>
    anyOf(
      steps.map((step) => (isOfOneRecipe ? test(step) : sql`coalesce(made_by, '') = ${step.from} AND ${test(step)}`)),
    );
  const anyAmong = (ids: string[]): Query => ({ kind: 'or', operands: ids.map(queryOf) });
  const listed = sought.length > 0 ? (await lookUp(snapshot, [segment], anyAmong(sought))).get(segment) : undefined;
  const mayBeSought = (step: Step): Sql =>
    listed ? sql`serial IN ${numberSet(listed)}` : mayMatch(anyAmong(step.sought));
  const candidates = sql`SELECT serial, ${POST_JSON} AS json, ${inSteps(isAbout)} IS TRUE AS "isStale"
    FROM ${storedPosts(folder, [segment])} WHERE ${inSteps((step) => anyOf([isAbout(step), mayBeSought(step)]))}`;

  const lines: Buffer[] = [];
  for await (const batch of session.batchesInAnyOrder<Candidate>(candidates)) {
    for (let at = 0; at < batch.length; at += POSTS_AT_ONCE) {
      signal?.throwIfAborted();
      if (analyzer.recipe !== recipe || analyzer.fault) return undefined;
      const stale = batch.slice(at, at + POSTS_AT_ONCE).flatMap(({ serial, json, isStale }) => {
        const post: ScoredRecord = recordOf(json);
        return isStale || matcher.match(tokenizer().tokenize(post.text), post).length > 0 ? { serial, post } : [];
      });
      const analyses = await analyzer.analyzeBatch(stale.map(({ post }) => post));
      const results = stale.map(({ serial, post }, index) => ({
        serial,
        ...applyReviews(analyses[index], analyzer.reviews.of(post)),
      }));
      lines.push(Buffer.from(results.map((result) => `${JSON.stringify(result)}\n`).join('')));
      await nextTurn();
    }
  }
  return { segment, lines: Buffer.concat(lines), recipes: new Map(steps.map(({ from, to }) => [from, to])) };
}
