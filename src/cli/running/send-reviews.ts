import { sendByKey } from '../../archive/deployment.js';
import { parsed } from '../../archive/review-keeper.js';
import { type Connection, follow } from '../../log/follow.js';
import type { OutgoingRecord } from '../../log/log.js';
import type { TopicNames } from '../../log/names.js';
import { reviewRecord } from '../../task/review.js';
import type { ReviewBook } from '../../workspace/review-book.js';

const POSTS_AT_ONCE = 200;

/** Has the posts of `scored` that lack their reviews scored again, as the deployment may have no archive to do that. */
export async function sendReviews(connection: Connection, names: TopicNames, book: ReviewBook): Promise<void> {
  if (book.isEmpty) return;
  const unsent = new Map<string, OutgoingRecord>();
  const { signal } = new AbortController();
  for await (const { records } of follow(connection, names.scored, signal, { toEnd: true })) {
    for (const { key, value } of records) {
      const id = String(key);
      const post = value && book.has(id) ? parsed(value) : undefined;
      if (post && book.laidOver(post)) unsent.set(id, reviewRecord(post, book.of(post)));
      else unsent.delete(id);
    }
  }
  for (const rest = [...unsent.values()]; rest.length > 0; )
    await sendByKey(connection.log, names.posts, rest.splice(0, POSTS_AT_ONCE));
}
