import { type Json, objectIn } from '../json.js';
import { REVIEW_LABELS, type Review } from '../post.js';

const MOST_REVIEWS = 1000;

const isReview = (json: Json): boolean => typeof json?.topic === 'string' && REVIEW_LABELS.includes(json.label);

/** Undefined if the value is no list of reviews: a user's own column may be called `reviewed` too. */
export function reviewsIn(value: unknown): Review[] | undefined {
  const list = objectIn(value);
  if (!Array.isArray(list) || list.length > MOST_REVIEWS || !list.every(isReview)) return undefined;
  return list.map(({ topic, label, random }) => ({ topic, label, random: random === true || undefined }));
}
