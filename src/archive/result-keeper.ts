import type { Logger } from 'pino';
import { messageOf } from '../errors.js';
import { pause } from '../log/pause.js';
import { takingTurns } from '../taking-turns.js';
import { adoption } from './adoption.js';
import { backfill, isBehind } from './backfill.js';
import { TOPICS } from './known-topics.js';
import { type Progress, progressOf } from './progress.js';
import type { Rescorer } from './rescore.js';
import type { ArchiveWriter } from './writer.js';

/** Posts that other processes scored before they saw a change may come at any time. */
const LOOK_EVERY_MS = 1000;
const RETRY_MS = 30_000;
/** Another process may never stop sending such posts. */
const MOST_ROUNDS = 10;

/** Keeps an archive's results in step with an analyzer, in the background. */
export class ResultKeeper {
  private readonly stopped = new AbortController();
  private readonly inNotingTurn = takingTurns(1);
  private readonly inWorkingTurn = takingTurns(1);
  private looking: Promise<void> | undefined;
  private notedTopics: string | undefined;
  /** The recipe whose work has been announced, and whether its end has. */
  private told: { digest: string; isDone: boolean } | undefined;

  /** `prepare` comes before each round of scoring, and says whether it may begin. */
  constructor(
    private readonly writer: ArchiveWriter,
    private readonly analyzer: Rescorer,
    private readonly logger: Pick<Logger, 'info' | 'error'>,
    private readonly prepare = async (): Promise<boolean> => true,
  ) {}

  get progress(): Progress | null {
    return this.isBehind ? progressOf(this.writer.archive) : null;
  }

  private get isBehind(): boolean {
    return isBehind(this.writer.archive, this.analyzer);
  }

  /** To be called at the start, and after each change of the analyzer. Resolves once the archive has noted it. */
  async watch(): Promise<void> {
    await this.note().catch(() => undefined);
    if (this.looking) void this.work();
    else this.looking = this.look();
  }

  /** Resolves when all that has been handed to the writer is up to date, or that has failed. */
  async settle(): Promise<void> {
    await this.note().catch(() => undefined);
    for (let round = 1; (await this.work()) === 'done' && this.isBehind && round < MOST_ROUNDS; round++);
  }

  /** The next keeper takes up what is left to do. */
  async stop(): Promise<void> {
    this.stopped.abort();
    await this.looking;
    await Promise.all([this.inNotingTurn, this.inWorkingTurn].map((inTurn) => inTurn(async () => undefined)));
  }

  private async look(): Promise<void> {
    const { signal } = this.stopped;
    while (!signal.aborted) await pause((await this.work()) === 'failed' ? RETRY_MS : LOOK_EVERY_MS, signal);
  }

  /** A commit that fails is told of by the writer. */
  private note(): Promise<void> {
    const { writer } = this;
    return this.inNotingTurn(async () => {
      if (this.stopped.signal.aborted) return;
      this.notedTopics = undefined;
      await writer.flush();
      for (const [key, value] of adoption(writer.archive, this.analyzer)) writer.setState(key, value);
      await writer.flush();
      this.notedTopics = writer.state.get(TOPICS) ?? '';
    });
  }

  private work(): Promise<'done' | 'waiting' | 'failed'> {
    const { writer, logger } = this;
    const { signal } = this.stopped;
    return this.inWorkingTurn(async () => {
      try {
        if ((writer.state.get(TOPICS) ?? '') !== this.notedTopics) await this.note();
        if (!this.isBehind) return 'done';
        if (signal.aborted || !(await this.prepare())) return 'waiting';
        const { digest } = this.analyzer.recipe;
        if (this.told?.digest !== digest) {
          this.told = { digest, isDone: false };
          logger.info("bringing the archive's results up to date with the topics and the model");
        }
        await backfill(writer, this.analyzer, signal);
        if (this.told.isDone || this.isBehind || this.analyzer.recipe.digest !== digest) return 'done';
        this.told.isDone = true;
        logger.info('every topic has its past');
        return 'done';
      } catch (error) {
        if (!signal.aborted) logger.error(`cannot score the past again, and will try later: ${messageOf(error)}`);
        return 'failed';
      }
    });
  }
}
