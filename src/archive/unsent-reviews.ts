import { messageOf } from '../errors.js';
import type { Connection } from '../log/follow.js';
import { pause } from '../log/pause.js';
import { areSameReviews, reviewRecord } from '../task/review.js';
import type { ReviewBook } from '../workspace/review-book.js';
import { sendByKey } from './deployment.js';
import { recordsOf } from './queries/posts.js';
import type { StateChanges } from './store/journal.js';
import type { ArchiveWriter } from './writer.js';

const UNSENT = 'unsent review|';
const POSTS_AT_ONCE = 200;
const REST_MS = { idle: 100, failed: 5000 };

export interface Stream extends Connection {
  postsTopic: string;
  /** On Kafka: resolves once the archive has been handed all of `scored`. */
  catchUp?(): Promise<void>;
}

/**
 * The posts whose reviews `scored` and the totals may still lack. Only an archive has their text, so it sends them to be
 * scored again. The list is committed with its labels, so a crash loses none.
 */
export class UnsentReviews {
  private readonly posts: Set<string>;

  constructor(
    private readonly writer: ArchiveWriter,
    private readonly book: ReviewBook,
  ) {
    const keys = [...writer.state.keys()].filter((key) => key.startsWith(UNSENT));
    this.posts = new Set(keys.map((key) => key.slice(UNSENT.length)));
  }

  /** `state` is that of the commit which it must go with. */
  note(post: string, isUnsent: boolean, state?: StateChanges): void {
    if (isUnsent === this.posts.has(post)) return;
    if (isUnsent) this.posts.add(post);
    else this.posts.delete(post);
    state?.set(UNSENT + post, 'true');
    this.writer.setState(UNSENT + post, isUnsent ? 'true' : null);
  }

  /** Until the signal. */
  async run(stream: Stream, signal: AbortSignal): Promise<void> {
    for (let hasWarned = false; !signal.aborted; await pause(REST_MS.idle, signal)) {
      try {
        while (this.posts.size > 0 && !signal.aborted) await this.send(stream, signal);
        hasWarned = false;
      } catch (error) {
        if (!hasWarned && !signal.aborted)
          stream.logger.warn(`reviews are saved, but cannot yet be sent to ${stream.postsTopic}: ${messageOf(error)}`);
        hasWarned = true;
        await pause(REST_MS.failed, signal);
      }
    }
  }

  private async send({ log, postsTopic, catchUp }: Stream, signal: AbortSignal): Promise<void> {
    const { writer, book } = this;
    // An archive that is behind may hold a text that has been deleted, and that the ledger has forgotten.
    await catchUp?.();
    await writer.flush();
    const ids = [...this.posts].slice(0, POSTS_AT_ONCE);
    if (signal.aborted || ids.length === 0) return;
    const posts = await writer.archive.readStored((snapshot) => recordsOf(snapshot, ids));
    const sent = posts.map((post) => ({ post, reviews: book.of(post) }));
    // Nobody reads an embedded run's `scored`, so there only its own totals need the review.
    const records = sent.map(({ post, reviews }) => reviewRecord(post, reviews, !catchUp));
    if (records.length > 0) await sendByKey(log, postsTopic, records);
    const overtaken = sent
      .filter(({ post, reviews }) => !areSameReviews(reviews, book.of(post)))
      .map(({ post }) => post.id);
    for (const id of ids) this.note(id, overtaken.includes(id));
  }
}
