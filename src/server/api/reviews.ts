import { createHash } from 'node:crypto';
import { dealPosts, reviewsIn } from '../../archive/queries/reviews.js';
import { InputError } from '../../errors.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { jsonLine } from '../http.js';
import type { Answers, ReviewQueue, ReviewRequest } from './answers.js';
import { csv } from './csv.js';
import { limitOf } from './parameters.js';
import { periodIfGiven } from './periods.js';
import { type Scope, topicOf } from './scope.js';

const LABELS = ['positive', 'neutral', 'negative', null] as const;

/** It keeps a picked post from being passed off as a drawn one by mistake. Whoever may review is trusted. */
const ticketOf = (id: string, topic: string): string =>
  createHash('sha256')
    .update(JSON.stringify(['dealt', id, topic]))
    .digest('hex')
    .slice(0, 16);

export function reviewOf(
  body: Record<string, unknown>,
): Required<Omit<ReviewRequest, 'ticket'>> & { isRandom: boolean } {
  const { id, topic = ALL_POSTS, label: given, ticket, ...rest } = body;
  const label = LABELS.find((one) => one === given);
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) throw new InputError(`${unknown}: no such field; expected id, topic, label and ticket`);
  if (typeof id !== 'string' || id === '') throw new InputError("id: expected the post's id, as a string");
  if (typeof topic !== 'string') throw new InputError("topic: expected a topic's name");
  if (label === undefined)
    throw new InputError('label: expected positive, neutral, negative, or null to take a review back');
  if (ticket !== undefined && ticket !== ticketOf(id, topic))
    throw new InputError('ticket: the queue did not deal this post for this topic');
  return { id, topic, label, isRandom: ticket !== undefined };
}

export async function reviewListOf(scope: Scope, query: URLSearchParams): Promise<Answers['reviews']> {
  const topic = query.has('topic') ? topicOf(scope, query) : undefined;
  return { reviews: await reviewsIn(scope.snapshot, { topic }) };
}

export async function reviewQueueOf(scope: Scope, query: URLSearchParams): Promise<ReviewQueue> {
  const [topic, limit] = [topicOf(scope, query), limitOf(query, 20, 1000)];
  const posts = await dealPosts(scope.snapshot, { span: await periodIfGiven(scope, query), topic }, limit);
  return {
    posts: posts.map(({ id, created_at, text, author }) => ({
      id,
      created_at,
      text,
      author,
      ticket: ticketOf(id, topic),
    })),
  };
}

/** As `train` and `eval` read them: a review of the whole post has no topic. */
const examplesOf = ({ reviews }: Answers['reviews']): object[] =>
  reviews.map(({ topic, ...review }) => ({ ...review, topic: topic === ALL_POSTS ? undefined : topic }));

export const reviewsCsv = (answer: Answers['reviews']): string =>
  csv(['id', 'text', 'label', 'topic', 'model_label', 'random'], examplesOf(answer));

export const reviewsJsonLines = (answer: Answers['reviews']): string => examplesOf(answer).map(jsonLine).join('');
