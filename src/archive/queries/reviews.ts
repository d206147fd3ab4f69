import type { Review } from '../../formats/post.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import { ALL_POSTS, type Label } from '../../topics/topic.js';
import type { Snapshot } from '../snapshot.js';
import { type Sql, sql, union } from '../store/sql.js';
import { recordOf, recordsAt } from './records.js';
import { isFiltered, type PostFilter, select } from './selection.js';

/** Leaves room for posts that were passed over, or that have come since. */
const LEAST_REVIEWED_SHARE = 0.75;

export interface StoredReview {
  id: string;
  topic: string;
  text: string;
  label: Review['label'];
  model_label: Label;
  /** The queue dealt the post, so the review may enter an estimate. */
  random: boolean;
}

type Labels = Pick<StoredReview, 'label' | 'model_label' | 'random'>;

/** The posts from a serial on that have reviews. */
export async function reviewedFrom(
  snapshot: Snapshot,
  serial: number,
): Promise<Pick<ScoredRecord, 'id' | 'text' | 'reviewed'>[]> {
  const segments = snapshot.manifest.segments.filter(({ lastSerial }) => lastSerial >= serial);
  const rows = await snapshot.rows<{
    json: string;
  }>(sql`SELECT to_json({id: id, text: text, reviewed: reviewed}) AS json
    FROM ${snapshot.posts(segments)} WHERE serial >= ${serial} AND reviewed IS NOT NULL`);
  return rows.map(({ json }) => recordOf(json));
}

/** A post that was marked irrelevant has left its topic, and so is sought among all posts. */
async function reviewedAmong(snapshot: Snapshot, asked: PostFilter): Promise<Sql> {
  const { topic = ALL_POSTS } = asked;
  const own = (await select(snapshot, asked)).rows();
  if (topic === ALL_POSTS) return own;
  const all = (await select(snapshot, { ...asked, topic: ALL_POSTS, isReviewed: true })).rows();
  return union([sql`FROM ${own}`, sql`FROM ${all} WHERE NOT list_contains([v.topic FOR v IN topics], ${topic})`]);
}

/** Oldest post first. Without a topic, those of every topic. */
export async function reviewsIn(snapshot: Snapshot, asked: PostFilter = {}): Promise<StoredReview[]> {
  const { span, topic, ...filter } = asked;
  const posts = isFiltered(filter) ? await reviewedAmong(snapshot, asked) : snapshot.postsIn(span);
  return snapshot.rows<StoredReview>(sql`
    SELECT id, review.topic AS topic, text, review.label AS label, review.model_label AS model_label, review.random IS TRUE AS random
    FROM (SELECT id, created_at, text, unnest(reviewed) AS review FROM ${posts} WHERE reviewed IS NOT NULL)
    WHERE ${topic === undefined ? sql`true` : sql`review.topic = ${topic}`} ORDER BY created_at, id, topic`);
}

/**
 * A topic's posts, each with its `review` and its `lot` in one fixed random order. Those that someone picked and
 * corrected stay in the draw, or it would lack the model's worst mistakes. Those that the model left unscored are in no
 * net, and so are left out.
 */
async function drawOf(snapshot: Snapshot, filter: PostFilter): Promise<Sql> {
  const { rows } = await select(snapshot, filter);
  // A new name must keep the sample.
  const id = snapshot.history.idOf(filter.topic ?? ALL_POSTS);
  return sql`(SELECT serial, review, hash(xor(hash(id), hash(${id}::VARCHAR))) AS lot
    FROM (SELECT *, [r FOR r IN reviewed IF r.topic = topic][1] AS review FROM ${rows()})
    WHERE coalesce(review.model_label, side) <> 'unscored')`;
}

/** The next posts of the draw. */
export async function dealPosts(snapshot: Snapshot, filter: PostFilter, limit: number): Promise<ScoredRecord[]> {
  const dealt = await snapshot.rows<{ serial: number }>(
    sql`SELECT serial FROM ${await drawOf(snapshot, filter)} WHERE review.random IS NOT TRUE ORDER BY lot LIMIT ${limit}`,
  );
  return recordsAt(snapshot, dealt);
}

/**
 * Of a period's `dealtCount` random reviews, those that are a fair sample of it: the start of its draw, as far as
 * nearly every post has been reviewed. Reviews that were dealt for a shorter period lie scattered further on.
 */
export async function randomReviewsIn(snapshot: Snapshot, filter: PostFilter, dealtCount: number): Promise<Labels[]> {
  if (dealtCount === 0) return [];
  const start = await snapshot.rows<Labels>(sql`
    SELECT review.label AS label, review.model_label AS model_label, review.random IS TRUE AS random
    FROM ${await drawOf(snapshot, filter)} ORDER BY lot LIMIT ${Math.ceil(dealtCount / LEAST_REVIEWED_SHARE)}`);
  let [reviewed, end] = [0, 0];
  for (const [place, { random }] of start.entries())
    if (random && ++reviewed >= LEAST_REVIEWED_SHARE * (place + 1)) end = place + 1;
  return start.slice(0, end).filter(({ random }) => random);
}
