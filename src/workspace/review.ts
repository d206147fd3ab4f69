import { hash } from 'node:crypto';
import type { ReviewSource } from '../analysis/batch-analyzer.js';
import { InputError } from '../errors.js';
import { REVIEW_LABELS, type Review } from '../formats/post.js';
import { textHashOf } from '../task/hashes.js';
import { ALL_POSTS } from '../topics/topic.js';
import { type Edit, type Entry, type Kind, put } from './change.js';

const MOST_UNDONE = 10;

/** Who is said to have made a review that came in a record. */
export const ADOPTER = 'earlier review';

export type Judged = Parameters<ReviewSource['of']>[0];

export interface Judgement {
  /** Null once it has been taken back. The entry stays, so that no old copy of the review is adopted. */
  label: Review['label'] | null;
  random?: true;
  /** A hash of the text that was judged. */
  version: number;
}

export interface ReviewValue extends Judgement {
  post: string;
  /** An id. */
  topic: string;
  /** What an undo goes back to, latest first. */
  before?: (Judgement & { by?: string; at?: string })[];
}

/** It holds for a text that the archive has mended, too, or whose line breaks have been through a CSV file. */
export const versionOf = (text: string): number => textHashOf(Buffer.from(text).toString().replace(/\r\n?/g, '\n'));

function checkJudgement({ label, random, version }: Partial<Judgement>): Judgement {
  const known = label === null ? null : REVIEW_LABELS.find((one) => one === label);
  if (known === undefined || typeof version !== 'number')
    throw new InputError('a review needs a "label" and a "version"');
  return { label: known, ...(random && { random: true }), version };
}

export const REVIEW: Kind<ReviewValue> = {
  name: 'review',
  check(value) {
    const { post, topic, before = [], ...judgement } = { ...(value as Partial<ReviewValue>) };
    if (typeof post !== 'string' || typeof topic !== 'string' || !Array.isArray(before))
      throw new InputError('a review needs a "post" and a "topic"');
    if (judgement.label === 'irrelevant' && topic === ALL_POSTS)
      throw new InputError('label: a post can be irrelevant only to a topic, so name one');
    const earlier = before.map((one) => ({ ...checkJudgement({ ...one }), ...originOf(one) }));
    return { post, topic, ...checkJudgement(judgement), ...(earlier.length > 0 && { before: earlier }) };
  },
};

const originOf = ({ by, at }: { by?: unknown; at?: unknown }): { by?: string; at?: string } =>
  typeof by === 'string' && typeof at === 'string' ? { by, at } : {};

/** A reviewed post that was deleted, and whose id names its author. No export has its reviews. */
export const DELETED_POST: Kind<true> = { name: 'deleted post', check: () => true };

export const deletedPostId = (post: string): string => hash('sha256', post, 'base64url');

export const reviewId = (post: string, topic: string): string => JSON.stringify([topic, post]);

export const putReview = (value: ReviewValue): Edit<ReviewValue> =>
  put(REVIEW, reviewId(value.post, value.topic), value);

/** A review as it stands. One that is still to be adopted has no origin. */
export type Standing = Pick<Entry<ReviewValue>, 'value'> & Partial<Pick<Entry, 'by' | 'at'>>;

export function replacing(standing: Standing | undefined, next: ReviewValue): Edit {
  if (!standing) return putReview(next);
  const { before = [], ...last } = standing.value;
  return putReview({ ...next, before: [{ ...last, ...originOf(standing) }, ...before].slice(0, MOST_UNDONE) });
}

export function undoing({ value: { post, topic, version, before = [] } }: Standing): Edit {
  const [last = { label: null, version }, ...rest] = before;
  return { ...putReview({ post, topic, ...last, before: rest }), ...originOf(last), againAt: new Date().toISOString() };
}
