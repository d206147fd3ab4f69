import type { Logger } from 'pino';
import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import { messageOf } from '../errors.js';
import { pause } from '../log/pause.js';
import { Backfill, type Progress } from './backfill.js';
import type { ArchiveWriter } from './writer.js';

const RETRY_MS = 30_000;
/** Other processes may take this long to see a new topics file. */
const STRAGGLERS_MS = 120_000;

/** Keeps an archive's past in step with the analyzer's topics, in the background. */
export class TopicKeeper {
  /** Resolves when the latest topics have their past, or that has been given up. */
  settled: Promise<void> = Promise.resolve();
  private backfill: Backfill | undefined;
  private superseded = new AbortController();

  /** `drained` resolves when the archive has been handed all that was scored with earlier topics. */
  constructor(
    private readonly writer: ArchiveWriter,
    private readonly analyzer: BatchAnalyzer,
    private readonly logger: Pick<Logger, 'info' | 'error'>,
    private readonly drained: (signal: AbortSignal) => Promise<void> = async () => undefined,
  ) {}

  get progress(): Progress | null {
    return this.backfill?.progress ?? null;
  }

  /** To be called at the start, and after each change of topics. Resolves once the archive has noted them. */
  watch(): Promise<void> {
    const earlier = this.stop();
    this.superseded = new AbortController();
    const { signal } = this.superseded;
    return new Promise((noted) => {
      this.settled = earlier.then(() => this.work(signal, noted)).finally(noted);
    });
  }

  /** What is left to do is noted in the archive, and taken up by the next `watch`. */
  stop(): Promise<void> {
    this.superseded.abort();
    return this.settled;
  }

  private async work(signal: AbortSignal, noted: () => void): Promise<void> {
    for (; !signal.aborted; await pause(RETRY_MS, signal)) {
      const backfill = new Backfill(this.writer, this.analyzer, signal);
      this.backfill = backfill;
      try {
        if (!(await backfill.begin().finally(noted))) return;
        const topics = backfill.progress?.topics.length;
        this.logger.info(`working out the past of ${topics} new or changed topics from the archive`);
        await this.drained(signal);
        await backfill.pass();
        await backfill.finish();
        this.logger.info('every topic has its past');
        setTimeout(() => {
          if (!signal.aborted) this.settled = backfill.pass().catch(() => undefined);
        }, STRAGGLERS_MS).unref();
        return;
      } catch (error) {
        if (!signal.aborted)
          this.logger.error(`cannot work out the topics' past, and will try again: ${messageOf(error)}`);
      }
    }
  }
}
