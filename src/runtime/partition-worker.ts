import { EventEmitter, once } from 'node:events';
import { InputError, messageOf } from '../errors.js';
import type { Deployment } from '../log/deployment.js';
import type { Subscription } from '../log/follow.js';
import type { Batch, LogRecord, Output, Writer } from '../log/log.js';
import { outputsByKey } from '../log/partitioner.js';
import type { KnownEnd } from '../task/finality.js';
import type { Input } from '../task/input.js';
import type { CommitContext, Partition, Transaction } from '../task/partition.js';
import { Intake } from './intake.js';
import type { Monitor } from './monitor.js';

/** The checkpoint is what counts. Group offsets only let Kafka's tools show lag, and cost two more requests. */
const GROUP_OFFSET_EVERY_MS = 1000;
/** Input is held back while this much waits behind a commit, so a slow output cannot grow memory. */
const MOST_PENDING_RECORDS = 4000;
const MOST_PENDING_BYTES = 4 << 20;
/** In a backlog, posts wait far longer to be read than to be committed, so fewer and cheaper commits cost nothing. */
const BACKLOG_COMMIT_INTERVAL_MS = 1000;
const HOLD_CHECKED_EVERY_MS = 100;
const LATENCY_SAMPLED_EVERY = 64;

export interface WorkerContext {
  deployment: Deployment;
  input: Subscription;
  monitor: Monitor;
  commitIntervalMs: number;
  decode(records: readonly LogRecord[]): Input[];
  rollup(): CommitContext['rollup'];
  mayCount?(): boolean;
}

/** Feeds one partition to its task, and commits the task's output while the next records are being scored. */
export class PartitionWorker {
  /** When the commit now under way began. */
  committingSinceMs: number | undefined;
  /** Makes it quiet without the usual wait, until more records come. */
  isInputOver = false;
  private pending = { records: 0, bytes: 0, sentAtMs: [] as number[] };
  private groupOffset = { offset: -1, atMs: 0 };
  private fetchedEndOffset = 0;
  private readonly intake: Intake;
  private readonly ended = new AbortController();
  private readonly failed = new AbortController();
  private readonly events = new EventEmitter();

  constructor(
    private readonly context: WorkerContext,
    private readonly index: number,
    readonly partition: Partition,
    private readonly write: Writer['write'],
    /** The processor keeps this fresh, whether or not reads are getting through. */
    public end: KnownEnd,
  ) {
    this.intake = new Intake(partition.task, {
      decode: context.decode,
      onCounted: (inputs) => this.notePending(inputs),
      // The same posts would fail again, and the in-process log cannot give them twice.
      onFailure: (error) => this.failed.abort(new InputError(`posts could not be scored: ${messageOf(error)}`)),
    });
  }

  get lag(): number {
    return Math.max(0, Math.max(this.end.offset, this.fetchedEndOffset) - this.offset);
  }

  get isIdle(): boolean {
    return this.intake.isIdle;
  }

  accept(batch: Batch): void {
    this.fetchedEndOffset = batch.endOffset;
    if (batch.records.length > 0) this.isInputOver = false;
    this.intake.accept(batch);
  }

  /** A slow output holds up all reading. A slow model holds up only the partitions that wait for it. */
  async untilRoom(): Promise<void> {
    if (this.ended.signal.aborted) return;
    if (this.intake.isBackedUp) this.context.input.hold(this.index, true);
    if (!this.isFull) return;
    const drained = once(this.events, 'drained');
    this.events.emit('full');
    await drained;
  }

  /** Commits until the partition is revoked, or once more after `stopping`. After a failure, discard the worker. */
  async run(revoked: AbortSignal, stopping: AbortSignal): Promise<void> {
    const { input } = this.context;
    input.seek(this.index, this.offset);
    const ending = AbortSignal.any([revoked, stopping, this.failed.signal]);
    ending.addEventListener('abort', () => this.events.emit('full'));
    try {
      this.holdIfWaiting();
      while (!revoked.aborted) {
        this.failed.signal.throwIfAborted();
        const isLast = stopping.aborted;
        const startedAtMs = Date.now();
        await this.commit(startedAtMs, isLast);
        if (isLast) return;
        this.holdIfWaiting();
        await this.untilDue(startedAtMs, ending);
      }
    } finally {
      this.ended.abort();
      this.intake.close();
      input.drop(this.index);
      this.events.emit('drained');
    }
  }

  private get offset(): number {
    return this.partition.task.offset ?? 0;
  }

  private get isFull(): boolean {
    return this.pending.records >= MOST_PENDING_RECORDS || this.pending.bytes >= MOST_PENDING_BYTES;
  }

  private notePending(inputs: readonly Input[]): void {
    const { pending } = this;
    for (const { record, sentAtMs } of inputs) {
      pending.bytes += record?.value?.length ?? 0;
      if (pending.records++ % LATENCY_SAMPLED_EVERY === 0) pending.sentAtMs.push(sentAtMs);
    }
  }

  private holdIfWaiting(): void {
    const { input, mayCount } = this.context;
    input.hold(this.index, mayCount?.() === false || this.intake.isBackedUp || this.partition.isAhead);
  }

  private async untilDue(lastCommitAtMs: number, ending: AbortSignal): Promise<void> {
    const { commitIntervalMs } = this.context;
    const leftMs = (): number => {
      const leastMs = this.lag > MOST_PENDING_RECORDS ? BACKLOG_COMMIT_INTERVAL_MS : 0;
      return lastCommitAtMs + Math.max(commitIntervalMs, leastMs) - Date.now();
    };
    for (let isDue = false; !isDue && !this.isFull && !ending.aborted; isDue = leftMs() <= 0) {
      await this.untilFull(Math.min(HOLD_CHECKED_EVERY_MS, leftMs()));
      this.holdIfWaiting();
    }
  }

  private async untilFull(mostMs: number): Promise<void> {
    const timer = setTimeout(() => this.events.emit('full'), Math.max(1, mostMs));
    await once(this.events, 'full');
    clearTimeout(timer);
  }

  private async commit(nowMs: number, isLast: boolean): Promise<void> {
    const { deployment, monitor, rollup } = this.context;
    const { offset, end, lag, isInputOver } = this;
    const { sentAtMs } = this.pending;
    const situation = { nowMs, end, lag, isInputOver, isLast, rollup: rollup() };
    const transaction = this.partition.nextTransaction(situation);
    this.pending = { records: 0, bytes: 0, sentAtMs: [] };
    this.events.emit('drained');
    if (!transaction) return;

    const isResting = isLast || this.partition.activity?.state === 'quiet';
    const tellsGroup =
      offset !== this.groupOffset.offset && (isResting || nowMs - this.groupOffset.atMs >= GROUP_OFFSET_EVERY_MS);
    const consumed = { group: deployment.prefix, topic: deployment.names.posts, partition: this.index, offset };
    this.committingSinceMs = nowMs;
    await this.write(this.outputsOf(transaction), tellsGroup ? consumed : undefined);
    this.committingSinceMs = undefined;
    if (tellsGroup) this.groupOffset = { offset, atMs: nowMs };
    const doneAtMs = Date.now();
    const latenciesMs = sentAtMs.map((timeMs) => doneAtMs - timeMs);
    monitor.committed({ outcomes: transaction.outcomes, commitMs: doneAtMs - nowMs, latenciesMs });
  }

  private outputsOf({ scored, rejected, forwarded, panes }: Transaction): Output[] {
    const { names, partitions } = this.context.deployment;
    const partition = this.index;
    return [
      { topic: names.scored, partition, records: scored },
      { topic: names.rejected, partition: partition % partitions.rejected, records: rejected },
      ...outputsByKey(names.posts, partitions.posts, forwarded),
      { topic: names.panes, partition, records: panes },
    ].filter((output) => output.records.length > 0);
  }
}
