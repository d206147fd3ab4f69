import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RecordDecoder } from '../formats/records/encoded-record.js';
import type { Deployment } from '../log/deployment.js';
import { isTrickle, type Subscription } from '../log/follow.js';
import { pause } from '../log/pause.js';
import { LedgerWarning } from './ledger-warning.js';
import type { PartitionWorker } from './partition-worker.js';

/** Few enough that they are scored before the next young-generation collection. */
const RECORDS_A_READ = 512;
const ENDS_EVERY_MS = 1000;

/** Reads `posts` for all the workers of one process, and keeps each told of its partition's end. */
export class PostsReader {
  constructor(
    private readonly deployment: Deployment,
    private readonly options: { decoder: RecordDecoder; commitIntervalMs: number; horizonMs: number },
    private readonly input: Subscription,
    private readonly workers: ReadonlyMap<number, PartitionWorker>,
  ) {}

  run(signal: AbortSignal): Promise<unknown> {
    return Promise.all([this.read(signal), this.watchEnds(signal)]);
  }

  private async read(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const isResting = await this.readOnce(signal);
      // A model that never waits is through with them after one turn.
      await nextTurn();
      if ([...this.workers.values()].every(({ isIdle }) => isIdle)) this.input.release();
      // Fetched records are garbage by now. Were they kept while waiting, they would be costly to collect.
      for (const worker of [...this.workers.values()]) await worker.untilRoom();
      // Fetching a trickle record by record would cost far more than scoring it.
      if (isResting) await pause(this.options.commitIntervalMs / 4, signal);
    }
  }

  /** Returns whether it found only a trickle. */
  private async readOnce(signal: AbortSignal): Promise<boolean> {
    const batches = await this.input.read(signal, RECORDS_A_READ);
    // Taken now: a worker that is made while these wait must not get records fetched for its forerunner.
    const workers = batches.map((batch) => this.workers.get(batch.partition));
    for (const [index, batch] of batches.entries()) {
      await this.options.decoder.prepare?.(batch.records, signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      if (!signal.aborted) workers[index]?.accept(batch);
    }
    return batches.length > 0 && isTrickle(batches);
  }

  /** Apart from the reads, so that lag grows and no partition seems quiet while they are stuck. */
  private async watchEnds(signal: AbortSignal): Promise<void> {
    const { log, names } = this.deployment;
    const ledgerWarning = new LedgerWarning(this.options.horizonMs, this.deployment.logger);
    for (; !signal.aborted; await pause(ENDS_EVERY_MS, signal)) {
      ledgerWarning.check([...this.workers.values()].map(({ partition }) => partition.ledgerReachMs));
      const askedAtMs = Date.now();
      const ranges = await log.admin.offsets(names.posts).catch(() => undefined);
      if (ranges)
        for (const [partition, worker] of this.workers) worker.end = { offset: ranges[partition].end, askedAtMs };
    }
  }
}
