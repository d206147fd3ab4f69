import type { ReviewRequest } from '../../server/api/answers.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import { toast } from '../controls/toast.js';
import type { Source } from '../source.js';
import { write } from '../write.js';

/** Null where the archive does not show the change yet. */
export type Reviewed = { posts: ScoredRecord[] | null };

/** Hears of each try, with its answer to come, which is undefined if it fails. */
export type Watcher = (sent: readonly ReviewRequest[], answer: Promise<Reviewed | undefined>) => void;

export const undoOf = ({ id, topic, label }: ReviewRequest): ReviewRequest => ({ id, topic, undo: true, was: label });

/** Sends reviews that stand or fall together, says `done`, and offers to undo them. */
export async function sendReviews(
  source: Source,
  reviews: readonly ReviewRequest[],
  done: string,
  watch?: Watcher,
): Promise<void> {
  const retry = (): unknown => sendReviews(source, reviews, done, watch);
  const answer = write<Reviewed>(source, { path: 'reviews', body: { reviews } }, { retry });
  watch?.(reviews, answer);
  if (!(await answer)) return;
  // The posts may leave a filtered list, and their own controls with them.
  const undo = (): unknown => sendReviews(source, reviews.map(undoOf), 'Undone.', watch);
  toast.set(reviews[0].undo ? { text: done } : { text: done, undo });
}
