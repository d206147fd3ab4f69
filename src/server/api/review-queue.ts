import { dealPosts } from '../../archive/queries/reviews.js';
import { MINUTE_MS } from '../../duration.js';
import { InputError } from '../../errors.js';
import type { ReviewQueue } from './answers.js';
import { limitOf } from './parameters.js';
import { periodIfGiven } from './periods.js';
import { ticketOf } from './review-requests.js';
import { type Scope, topicOf } from './scope.js';

const HELD_MS = 5 * MINUTE_MS;
const MOST = { hands: 100, held: 20, nameLength: 64 };

/** What was last dealt to each person, oldest first. Nobody else is dealt those posts. */
const hands = new Map<string, { topic: string; ids: string[]; dealtAtMs: number }>();

function heldByOthers(hand: string | null, topic: string): Set<string> {
  for (const [name, { dealtAtMs }] of hands)
    if (hands.size > MOST.hands || Date.now() - dealtAtMs > HELD_MS) hands.delete(name);
  return new Set([...hands].flatMap(([name, held]) => (name !== hand && held.topic === topic ? held.ids : [])));
}

export async function reviewQueueOf(scope: Scope, query: URLSearchParams): Promise<ReviewQueue> {
  const [topic, limit, hand] = [topicOf(scope, query), limitOf(query, 20, 1000), query.get('hand')];
  if (hand && hand.length > MOST.nameLength)
    throw new InputError(`hand: expected at most ${MOST.nameLength} characters`);
  const drawn = { span: await periodIfGiven(scope, query), topic };
  // Others may be dealt theirs while this is asked.
  const next = await dealPosts(scope.snapshot, drawn, limit + heldByOthers(hand, topic).size + MOST.held);
  const held = heldByOthers(hand, topic);
  const posts = next.filter(({ id }) => !held.has(id)).slice(0, limit);
  if (hand) {
    hands.delete(hand);
    hands.set(hand, { topic, ids: posts.slice(0, MOST.held).map(({ id }) => id), dealtAtMs: Date.now() });
  }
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
