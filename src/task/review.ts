import type { Analysis, Reviewed } from '../analysis/scored-post.js';
import { asciiJson } from '../formats/json.js';
import type { Review } from '../formats/post.js';
import { encodePost } from '../formats/records/encode-post.js';
import type { Verdict } from '../scoring/verdict.js';
import { ALL_POSTS } from '../topics/topic.js';
import type { OutgoingRecord } from './records.js';
import type { ScoredRecord } from './scored-record.js';

const SCORES = { positive: 1, neutral: 0, negative: -1 };

/**
 * The record for `posts` that has a post scored again with these reviews and no others. Its task takes it only if that
 * is still the post's latest version, and with `isOnlyIfCounted`, only if the post is in its ledger at all.
 */
export function reviewRecord(
  scored: ScoredRecord,
  reviews: readonly Review[],
  isOnlyIfCounted = false,
): OutgoingRecord {
  const createdAtMs = Date.parse(scored.created_at);
  const editedAtMs = scored.edited_at === undefined ? undefined : Date.parse(scored.edited_at);
  const listed = reviews.map(({ topic, label, random }) => ({ topic, label, random }));
  // In ASCII, as node-rdkafka corrupts other header values.
  const json = asciiJson(listed);
  const value = encodePost({ ...scored, createdAtMs, editedAtMs });
  return { key: scored.id, value, headers: { moodwire_reviews: json, ...(isOnlyIfCounted && { if_counted: '1' }) } };
}

/** A model's analysis with people's labels in place of its own. A review of a topic that it lacks is left out. */
export function applyReviews<T extends Analysis>(analysis: T, reviews: readonly Review[]): T {
  const reviewed: Reviewed[] = [];
  const corrected = <V extends Verdict>(verdict: V, topic: string): V[] => {
    const { label, random } = reviews.findLast((each) => each.topic === topic) ?? {};
    if (!label || (label === 'irrelevant' && topic === ALL_POSTS)) return [verdict];
    reviewed.push({ topic, label, model_label: verdict.label, model_score: verdict.score, random });
    return label === 'irrelevant' ? [] : [{ ...verdict, label, score: SCORES[label] }];
  };
  const [whole] = corrected(analysis, ALL_POSTS);
  const topics = analysis.topics.flatMap((verdict) => corrected(verdict, verdict.topic));
  return reviewed.length > 0 ? { ...whole, topics, reviewed } : analysis;
}

/** The record with these reviews in place of those it has. A topic that it gets back takes its place in `order`. */
export function reviewedRecord(
  record: ScoredRecord,
  reviews: readonly Review[],
  order: readonly string[],
): ScoredRecord {
  const { reviewed = [], ...post } = record;
  const byModel = reviewed.map(({ topic, model_label, model_score }) => ({
    topic,
    label: model_label,
    score: model_score,
  }));
  const { label, score } = byModel.find(({ topic }) => topic === ALL_POSTS) ?? post;
  const verdicts = new Map([...post.topics, ...byModel].map((verdict) => [verdict.topic, verdict]));
  verdicts.delete(ALL_POSTS);
  const topics = [...verdicts.values()];
  if (topics.length > post.topics.length) topics.sort((a, b) => order.indexOf(a.topic) - order.indexOf(b.topic));
  return applyReviews({ ...post, label, score, topics }, reviews);
}

const keyOf = (reviews: readonly Review[] = []): string =>
  JSON.stringify(reviews.map(({ topic, label, random }) => [topic, label, Boolean(random)]).sort());

export const areSameReviews = (one?: readonly Review[], other?: readonly Review[]): boolean =>
  keyOf(one) === keyOf(other);
