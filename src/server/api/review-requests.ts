import type { Request } from '../../archive/reviewer.js';
import { InputError } from '../../errors.js';
import { isObject } from '../../formats/json.js';
import { REVIEW_LABELS } from '../../formats/post.js';
import { digestOf } from '../../topics/compile-topics.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { checkFields } from './parameters.js';

const MOST_AT_ONCE = 1000;
export const MOST_REVIEWS_BYTES = 1 << 20;
const LABELS = [...REVIEW_LABELS, null];

/** It keeps a picked post from being passed off as a drawn one by mistake. Whoever may review is trusted. */
export const ticketOf = (id: string, topic: string): string => digestOf(['dealt', id, topic]);

function labelOf(name: string, given: unknown): Exclude<Request['was'], undefined> {
  const label = LABELS.find((one) => one === given);
  if (label === undefined) throw new InputError(`${name}: expected ${REVIEW_LABELS.join(', ')}, or null for no review`);
  return label;
}

function requestOf(body: Record<string, unknown>): Request {
  checkFields(body, ['id', 'topic', 'label', 'ticket', 'undo', 'was']);
  const { id, topic = ALL_POSTS, label, ticket, undo, was } = body;
  if (typeof id !== 'string' || id === '') throw new InputError("id: expected the post's id, as a string");
  if (typeof topic !== 'string') throw new InputError("topic: expected a topic's name");
  if (undo !== undefined && (undo !== true || label !== undefined))
    throw new InputError('undo: expected true, and no label');
  if (ticket !== undefined && ticket !== ticketOf(id, topic))
    throw new InputError('ticket: the queue did not deal this post for this topic');
  return {
    id,
    topic,
    label: undo ? 'undo' : labelOf('label', label),
    isRandom: ticket !== undefined && typeof label === 'string',
    was: was === undefined ? was : labelOf('was', was),
  };
}

/** The body of `POST /api/reviews`: one review, or a list of them under `reviews`. */
export function requestsOf(body: Record<string, unknown>): Request[] {
  const { reviews, ...rest } = body;
  if (reviews === undefined) return [requestOf(body)];
  const isList =
    Array.isArray(reviews) && reviews.length > 0 && reviews.length <= MOST_AT_ONCE && reviews.every(isObject);
  if (!isList || Object.keys(rest).length > 0)
    throw new InputError(`reviews: expected a list of 1 to ${MOST_AT_ONCE} reviews, and no other field`);
  const requests = reviews.map(requestOf);
  if (new Set(requests.map(({ id, topic }) => JSON.stringify([id, topic]))).size < requests.length)
    throw new InputError('reviews: a post is listed twice for one topic');
  return requests;
}
