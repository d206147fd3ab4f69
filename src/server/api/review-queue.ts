import { dealPosts } from '../../archive/queries/reviews.js';
import { isFiltered } from '../../archive/queries/selection.js';
import { MINUTE_MS } from '../../duration.js';
import { InputError } from '../../errors.js';
import type { ReviewQueue } from './answers.js';
import { limit, text } from './parameters.js';
import { postsEverAsked, question } from './question.js';
import { ticketOf } from './review-requests.js';

const HELD_MS = 5 * MINUTE_MS;
const MOST = { hands: 100, held: 20, nameLength: 64 };

/** What was last dealt to each person, oldest first. Nobody else is dealt those posts. */
const hands = new Map<string, { topic: string; ids: string[]; dealtAtMs: number }>();

function heldByOthers(hand: string | undefined, topic: string): Set<string> {
  for (const [name, { dealtAtMs }] of hands)
    if (hands.size > MOST.hands || Date.now() - dealtAtMs > HELD_MS) hands.delete(name);
  return new Set([...hands].flatMap(([name, held]) => (name !== hand && held.topic === topic ? held.ids : [])));
}

export const reviewQueue = question<ReviewQueue>()({
  about:
    'Posts to review, in a fixed random order and with no label. It takes no filters, which would skew the estimate.',
  takes: {
    limit: limit(20, 1000),
    hand: text('Any name for one editor. For five minutes, others are dealt none of their next 20 posts.'),
  },
  isOfAllTime: true,
  async answer(scope, asked) {
    const { topic, limit, hand } = asked;
    if (isFiltered(asked.filter)) throw new InputError('The queue takes no filters, as they would skew the estimate.');
    if (hand && hand.length > MOST.nameLength)
      throw new InputError(`hand: expected at most ${MOST.nameLength} characters`);
    const drawn = postsEverAsked(asked);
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
  },
});
