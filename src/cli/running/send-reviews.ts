import { sendByKey } from '../../archive/deployment.js';
import { digestOf, removalOf } from '../../archive/removals.js';
import { parsed } from '../../archive/review-keeper.js';
import { type Connection, follow } from '../../log/follow.js';
import type { TopicNames } from '../../log/names.js';
import { reviewRecord } from '../../task/review.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import type { ReviewBook } from '../../workspace/review-book.js';

const POSTS_AT_ONCE = 200;

/** Has the posts of `scored` that lack their reviews scored again, as the deployment may have no archive to do that. */
export async function sendReviews(connection: Connection, names: TopicNames, book: ReviewBook): Promise<void> {
  if (book.isEmpty) return;
  const unsent = new Map<string, ScoredRecord>();
  const erasedUntilMs = new Map<string | undefined, number>();
  const { signal } = new AbortController();
  for await (const { records } of follow(connection, names.scored, signal, { toEnd: true })) {
    for (const { key, value } of records) {
      const id = String(key);
      const post = value && book.has(id) ? parsed(value) : undefined;
      if (post && book.laidOver(post)) unsent.set(id, post);
      else unsent.delete(id);
      const removal = value ? undefined : removalOf(id);
      if (removal) erasedUntilMs.set(removal.digest ?? removal.did, removal.untilMs);
    }
  }
  // Sent again, these would outlast the expiry that their erasing announced.
  const isErased = ({ id, author, repost_of, created_at }: ScoredRecord): boolean =>
    [id.split('/')[2], digestOf(author ?? ''), digestOf(repost_of?.author ?? '')].some(
      (account) => Date.parse(created_at) <= (erasedUntilMs.get(account) ?? Number.NaN),
    );
  const rest = [...unsent.values()].flatMap((post) => (isErased(post) ? [] : reviewRecord(post, book.of(post))));
  while (rest.length > 0) await sendByKey(connection.log, names.posts, rest.splice(0, POSTS_AT_ONCE));
}
