import type { Logger } from 'pino';
import { messageOf } from '../errors.js';
import { namesAccount } from '../formats/parts/links.js';
import { pause } from '../log/pause.js';
import { takingTurns } from '../taking-turns.js';
import type { ScoredRecord } from '../task/scored-record.js';
import { withTopicIds } from '../task/topic-names.js';
import { OPERATOR, put } from '../workspace/change.js';
import { ADOPTER, DELETED_POST, deletedPostId } from '../workspace/review.js';
import type { ReviewBook } from '../workspace/review-book.js';
import type { Archive } from './archive.js';
import type { KeyedValue } from './pending.js';
import { deletedAmong } from './queries/deleted.js';
import { recordsOf } from './queries/posts.js';
import { reviewedFrom } from './queries/reviews.js';
import { UnsentReviews } from './unsent-reviews.js';
import type { ArchiveWriter } from './writer.js';

/** The book's mark when the archive last had all of its reviews. */
export const REVIEWS_LAID = 'reviews laid';
const POSTS_AT_ONCE = 1000;
const REST_MS = { usual: 500, failed: 10_000 };

/** Tells the workspace which of its reviews would give a deleted post's author away. */
export async function noteDeletes(archive: Archive, book: ReviewBook): Promise<void> {
  const { workspace } = book;
  const unnoted = book
    .posts()
    .filter((post) => namesAccount(post) && !workspace.entry(DELETED_POST, deletedPostId(post)));
  if (unnoted.length === 0) return;
  const deleted = [...(await archive.readStored((snapshot) => deletedAmong(snapshot, unnoted)))];
  if (deleted.length > 0)
    await workspace.change(OPERATOR, () => deleted.map((post) => put(DELETED_POST, deletedPostId(post), true)));
}

/** Keeps an archive's labels equal to the workspace's reviews, and adopts the reviews that only its records have. */
export class ReviewKeeper {
  readonly unsent: UnsentReviews;
  private readonly due: Set<string>;
  private adoptedBelowSerial = 0;
  /** Of reviewed posts. The first stands for those of earlier runs. */
  private readonly deletes = { seen: 1, noted: 0 };
  private fault: string | undefined;
  private readonly inTurn = takingTurns(1);
  readonly close: () => void;

  /** To be made before the writer is given a record. */
  constructor(
    private readonly writer: ArchiveWriter,
    private readonly book: ReviewBook,
  ) {
    this.unsent = new UnsentReviews(writer, book);
    this.due = new Set(book.posts(writer.state.get(REVIEWS_LAID)));
    this.close = book.onChange((post) => this.due.add(post));
    writer.reviewed = (record) => (book.isEmpty ? record : this.reviewed(record));
  }

  /** Resolves once the archive has every review that the book has now. */
  lay(): Promise<void> {
    return this.inTurn(async () => {
      const { writer, book, due } = this;
      while (due.size > 0) {
        const ids = [...due].slice(0, POSTS_AT_ONCE);
        for (const id of ids) due.delete(id);
        const amending = writer.amend(async (snapshot, state) => {
          const changed = (await recordsOf(snapshot, ids)).flatMap((post) => book.laidOver(post) ?? []);
          for (const { id } of changed) this.unsent.note(id, true, state);
          if (due.size === 0) state.set(REVIEWS_LAID, book.mark);
          return changed;
        });
        await amending.catch((error: unknown) => {
          for (const id of ids) due.add(id);
          throw error;
        });
      }
    });
  }

  /** Only once the archive has caught up: an older record may have a review that a later one took back. */
  async adopt(): Promise<void> {
    const { book } = this;
    const { archive } = this.writer;
    const { nextSerial } = archive.store.contents;
    // A read after every commit would keep DuckDB's second thread, and its memory, for good.
    if (archive.store.reviewedBelowSerial <= this.adoptedBelowSerial) return;
    const found = await archive.readStored((snapshot) => reviewedFrom(snapshot, this.adoptedBelowSerial));
    const strangers = found.filter((post) => book.unadopted(post).length > 0);
    if (strangers.length > 0)
      await book.workspace.change(ADOPTER, () => strangers.flatMap((post) => book.adopting(post)));
    this.adoptedBelowSerial = nextSerial;
  }

  /** What fails is told once, and left for the next round. */
  async settle(isCaughtUp: boolean, logger: Logger): Promise<void> {
    try {
      await this.lay();
      if (isCaughtUp) await this.adopt().then(() => this.lay());
      const { seen, noted } = this.deletes;
      if (seen > noted) await this.writer.flush().then(() => noteDeletes(this.writer.archive, this.book));
      this.deletes.noted = seen;
      this.fault = undefined;
    } catch (error) {
      if (messageOf(error) !== this.fault) logger.warn(`reviews are waiting: ${messageOf(error)}`);
      this.fault = messageOf(error);
    }
  }

  /** Until the signal. */
  async run(isCaughtUp: () => boolean, logger: Logger, signal: AbortSignal): Promise<void> {
    for (; !signal.aborted; await pause(REST_MS[this.fault ? 'failed' : 'usual'], signal))
      await this.settle(isCaughtUp(), logger);
  }

  /** A record may be older than its post's reviews, as when an archive is built again. */
  private reviewed(record: KeyedValue): KeyedValue {
    const id = String(record.key);
    if (!this.book.has(id)) return record;
    if (!record.value) this.deletes.seen++;
    const post = record.value && parsed(record.value);
    if (!post) return record;
    const laid = this.book.laidOver(post);
    this.unsent.note(id, laid !== undefined);
    return laid ? { key: id, value: JSON.stringify(laid) } : record;
  }
}

/** Undefined for a record that moodwire did not write, which the archive skips. */
export function parsed(value: Buffer | string): ScoredRecord | undefined {
  try {
    const record: ScoredRecord = withTopicIds(JSON.parse(String(value)));
    return typeof record.text === 'string' ? record : undefined;
  } catch {
    return undefined;
  }
}
