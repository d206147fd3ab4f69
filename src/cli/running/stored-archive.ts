import type { Logger } from 'pino';
import { adoption, isBlind } from '../../archive/adoption.js';
import type { Archive } from '../../archive/archive.js';
import { isBehind } from '../../archive/backfill.js';
import { type Erased, eraseAuthor } from '../../archive/erase-author.js';
import { openWriter } from '../../archive/open.js';
import { Remover } from '../../archive/remover.js';
import type { Rescorer } from '../../archive/rescore.js';
import { ResultKeeper } from '../../archive/result-keeper.js';
import type { Limits } from '../../archive/retention.js';
import { noteDeletes, REVIEWS_LAID, ReviewKeeper } from '../../archive/review-keeper.js';
import { Reviewer } from '../../archive/reviewer.js';
import { held } from '../../archive/store/faults.js';
import type { ArchiveWriter } from '../../archive/writer.js';
import { HOUR_MS } from '../../duration.js';
import { messageOf } from '../../errors.js';
import { pause } from '../../log/pause.js';
import type { Keeping } from '../../server/api/status.js';
import { takingTurns } from '../../taking-turns.js';
import type { ReviewBook } from '../../workspace/review-book.js';

const EXPIRE_EVERY_MS = HOUR_MS;
const TIDY_MS = 600_000;

/** An archive that is served with no feed. It is locked only while it is being changed, so that a `run` can take it. */
export class StoredArchive {
  private writer: ArchiveWriter | undefined;
  private borrowers = 0;
  private results: ResultKeeper | undefined;
  private isClosed = false;
  backfilling: Promise<void> | undefined;
  private reviews: ReviewKeeper | undefined;
  /** A round that has not yet begun. */
  private laying: Promise<void> | undefined;
  private readonly layInTurn = takingTurns(1);
  private readonly inTurn = takingTurns(1);

  constructor(
    readonly archive: Archive,
    private readonly limits: Limits,
    private readonly logger: Logger,
  ) {}

  status(): Keeping {
    return {
      archive: 'stored',
      archive_fault: this.writer?.fault?.message ?? null,
      backfill: this.results?.progress ?? null,
      lag: 0,
    };
  }

  /** Brings the results up to date with the analyzer, where they are not. Resolves once the archive has noted it. */
  watch(analyzer: Rescorer): Promise<void> {
    const { archive, logger } = this;
    const isNoted = adoption(archive, analyzer).size === 0;
    if (isBlind(archive, analyzer) || (isNoted && !isBehind(archive, analyzer))) return Promise.resolve();
    // Where a `run` holds the archive, that follows the workspace and does the work.
    const level = isNoted || this.backfilling ? 'debug' : 'warn';
    return new Promise((noted) => {
      const earlier = this.backfilling;
      this.backfilling = this.borrow(async (writer) => {
        await Promise.all([this.results?.stop(), earlier]);
        if (this.isClosed) return;
        const results = new ResultKeeper(writer, analyzer, logger);
        this.results = results;
        await results.watch().then(noted);
        await results.settle();
        await results.stop();
      })
        .catch((error: unknown) => logger[level](`the archive keeps its own topics: ${messageOf(error)}`))
        .finally(noted);
    });
  }

  /** To be called first. Where a `run` holds the archive, that lays the reviews. */
  async keepReviews(book: ReviewBook): Promise<Reviewer> {
    const { archive } = this;
    const catchUp = async (): Promise<void> => {
      this.laying = undefined;
      await archive.refresh();
      if (book.posts(archive.state.get(REVIEWS_LAID)).length > 0) await this.borrow(async () => this.reviews?.lay());
    };
    const lay = (): Promise<void> =>
      (this.laying ??= this.layInTurn(catchUp).catch((error) =>
        this.logger[error?.code === 'held' ? 'debug' : 'warn'](`reviews are waiting: ${messageOf(error)}`),
      ));
    archive.reviews = book;
    book.onChange(lay);
    await lay();
    return new Reviewer(archive, book, () => this.layInTurn(async () => undefined));
  }

  erase(author: string): Promise<Erased> {
    return this.borrow(async (writer) => {
      const erased = await eraseAuthor(author, { archive: this.archive, remover: new Remover(writer) });
      if (this.archive.reviews) await noteDeletes(this.archive, this.archive.reviews);
      await writer.tidy(TIDY_MS);
      return erased;
    });
  }

  /** Drops posts as they grow too old, until the signal. Where a `run` holds the archive, that is left to it. */
  async expire(signal: AbortSignal): Promise<void> {
    for (; this.limits.keepMs && !signal.aborted; await pause(EXPIRE_EVERY_MS, signal))
      await this.borrow((writer) => writer.tidy(TIDY_MS, signal)).catch((error) =>
        this.logger[error?.code === 'held' ? 'debug' : 'warn'](`old posts stay for now: ${messageOf(error)}`),
      );
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.results?.stop();
    await this.backfilling;
    await this.layInTurn(async () => undefined);
    await this.inTurn(() => this.archive.close());
  }

  private async borrow<T>(work: (writer: ArchiveWriter) => Promise<T>): Promise<T> {
    const { archive, limits, logger } = this;
    const writer = await this.inTurn(async () => {
      this.writer ??= await openWriter(archive.folder, { ...limits, logger }, archive);
      if (!this.writer) throw held(archive.folder, ', so only it can change it');
      this.reviews ??= archive.reviews && new ReviewKeeper(this.writer, archive.reviews);
      this.borrowers++;
      return this.writer;
    });
    try {
      await this.reviews?.adopt();
      return await work(writer);
    } finally {
      await this.inTurn(async () => {
        if (--this.borrowers > 0) return;
        this.reviews?.close();
        this.writer = this.reviews = undefined;
        await writer.close(0);
      });
    }
  }
}
