import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import type { RecordDecoder } from '../formats/records/encoded-record.js';
import type { Deployment } from '../log/deployment.js';
import { Subscription } from '../log/follow.js';
import { Group } from '../log/group.js';
import type { Writer } from '../log/log.js';
import { partitionOf } from '../log/partitioner.js';
import { pause } from '../log/pause.js';
import { withWriter } from '../log/with-writer.js';
import type { WindowSpec } from '../rollup/rolling-window.js';
import { splitSummaryBytes } from '../summaries/budget.js';
import { decodeRecords } from '../task/input.js';
import type { LedgerLimits } from '../task/ledger.js';
import { Partition } from '../task/partition.js';
import type { Monitor, ProcessorStatus } from './monitor.js';
import { PartitionWorker, type WorkerContext } from './partition-worker.js';
import { PostsReader } from './posts-reader.js';
import { restorePartition } from './restore.js';
import { RollupHost } from './rollup-host.js';
import { RollupRole } from './rollup-role.js';

/** A read or a commit that has not got through for this long makes the process unready. */
const STALLED_AFTER_MS = 10_000;
const POLL_MS = 50;

/** The user's settings. `ledgerBytes` is for all partitions together. */
export interface Streaming extends LedgerLimits {
  windows: readonly WindowSpec[];
  horizonMs: number;
  graceMs: number;
  summaryBytes: number;
  commitIntervalMs: number;
}

export interface ProcessorOptions extends Streaming {
  analyzer: BatchAnalyzer;
  /** Where the analyzer's model can change. */
  modelDigest?(): string;
  /** While this says no, the input waits. */
  mayCount?(): boolean;
  decoder: RecordDecoder;
  monitor: Monitor;
  isLive: boolean;
}

/** One member of a deployment: a task for each partition that it is given, and a rollup. */
export class Processor {
  /** Rejects on a failure that trying again cannot mend. Never resolves. */
  readonly fault: Promise<never>;
  private readonly group: Group;
  private readonly workers = new Map<number, PartitionWorker>();
  private readonly inputStopped = new AbortController();
  private readonly workersStopped = new AbortController();
  private readonly reading: Promise<unknown>;
  private assigned: number[] | undefined;
  private readonly role = new RollupRole((isPublisher) => this.newHost(isPublisher));

  private constructor(
    private readonly deployment: Deployment,
    private readonly options: ProcessorOptions,
    private readonly input: Subscription,
    /** Whether the timestamps in `posts` are the broker's, and not the producers'. */
    private readonly isBrokerTime: boolean,
  ) {
    this.group = new Group(deployment, {
      group: deployment.prefix,
      topic: deployment.names.posts,
      duty: (partition, revoked) => this.work(partition, revoked),
      onAssigned: (partitions) => this.assign(partitions),
      onLeaving: () => this.forgetAssignment(),
      onFailure: () => options.monitor.failed(),
    });
    this.reading = new PostsReader(deployment, options, input, this.workers).run(this.inputStopped.signal);
    this.fault = Promise.race([this.group.fault, this.reading.then(() => this.group.fault)]);
    this.fault.catch(() => undefined);
  }

  static async start(deployment: Deployment, options: ProcessorOptions): Promise<Processor> {
    const input = await Subscription.open(deployment, deployment.names.posts, (count) =>
      options.monitor.expired(count),
    );
    const config = await deployment.log.admin.config(deployment.names.posts);
    return new Processor(deployment, options, input, config['message.timestamp.type'] === 'LogAppendTime');
  }

  /** To be called after each change of the analyzer's topics or model. */
  watch(): void {
    this.host?.watch(this.options.analyzer, this.options.modelDigest?.());
  }

  status(): ProcessorStatus {
    const waitingFor = this.waitingFor();
    const lag = new Map([...this.workers].map(([partition, worker]) => [partition, worker.lag]));
    const clockMs = this.host?.rollup.clock.displayMs ?? null;
    return {
      isReady: waitingFor === undefined,
      waitingFor,
      isPublisher: this.host?.isPublisher ?? false,
      lag,
      ledgerReachMs: new Map([...this.workers].map(([index, { partition }]) => [index, partition.ledgerReachMs])),
      clockMs,
    };
  }

  async untilReady(signal: AbortSignal): Promise<void> {
    while (this.waitingFor() !== undefined && !signal.aborted) await pause(POLL_MS / 10, signal);
  }

  /** Resolves once the whole group has processed and published all of `posts`, or at the signal. */
  async untilPublished(signal: AbortSignal): Promise<void> {
    const { log, names } = this.deployment;
    for (let endSum = 0; !signal.aborted; await pause(POLL_MS, signal)) {
      // Read before the ends are, since the records that it covers may have forwarded others.
      const through = this.host?.isCaughtUp ? this.host.rollup.mark.throughOffsets : -1;
      if (through < endSum) {
        if (this.host && this.host.rollup.clock.offsetSum >= endSum) this.host.hurry();
        continue;
      }
      const ranges = await log.admin.offsets(names.posts).catch(() => undefined);
      endSum = ranges?.reduce((sum, range) => sum + range.end, 0) ?? endSum;
      if (ranges && through >= endSum) return;
    }
  }

  /**
   * After `untilPublished`, lets the alert rules judge the last minutes, as `Clock.endInput` does. Does nothing if more
   * input comes first.
   */
  async endInput(signal: AbortSignal, nowMs?: number): Promise<void> {
    this.options.isLive = false;
    if (this.host) this.host.rollup.clock.isLive = false;
    const publishedOffsets = this.host?.rollup.mark.throughOffsets ?? -1;
    for (; !signal.aborted; await pause(POLL_MS / 10, signal)) {
      for (const worker of this.workers.values()) worker.isInputOver = true;
      const clock = this.host?.isCaughtUp ? this.host.rollup.clock : undefined;
      if (!clock) continue;
      if (clock.offsetSum > publishedOffsets) return;
      // Until the last minute's authors are known, one loud account would pass for a crowd.
      if (clock.offsetSum === publishedOffsets && clock.isFlushed) return clock.endInput(nowMs);
    }
  }

  /** Commits what was read, publishes it if this is the publisher, and leaves the group. */
  async stop(): Promise<void> {
    this.inputStopped.abort();
    await this.reading;
    this.workersStopped.abort();
    await this.group.finish();
    await this.role.finish();
    await Promise.all([this.group.leave(), this.input.close()]);
  }

  private get host(): RollupHost | undefined {
    return this.role.host;
  }

  private waitingFor(): string | undefined {
    if (!this.assigned) return 'the consumer group';
    if (this.assigned.some((partition) => !this.workers.has(partition))) return 'partitions to be restored';
    if (!this.host?.isCaughtUp) return 'the totals to be read back';
    const startsMs = [
      this.host.writingSinceMs,
      ...[...this.workers.values()].map((worker) => worker.committingSinceMs),
    ];
    const isStalled = (sinceMs: number | undefined): boolean => Date.now() - (sinceMs ?? Date.now()) > STALLED_AFTER_MS;
    if (startsMs.some(isStalled)) return 'a commit to get through';
    return isStalled(this.input.polledAtMs) ? 'posts to be readable' : undefined;
  }

  private forgetAssignment(): void {
    this.assigned = undefined;
    this.role.giveUp();
  }

  private assign(partitions: number[]): void {
    if (String(partitions) !== String(this.assigned))
      this.deployment.logger.info({ partitions }, 'partitions assigned');
    this.assigned = partitions;
    if (!this.inputStopped.signal.aborted) this.role.take(partitions.includes(0), this.group);
  }

  private newHost(isPublisher: boolean): RollupHost {
    const { deployment, options } = this;
    const partitions = deployment.partitions.posts;
    const summaryBytes = splitSummaryBytes(options.summaryBytes, partitions).rollup;
    const host = new RollupHost(deployment, { ...options, partitions, summaryBytes }, options.monitor, isPublisher);
    host.watch(options.analyzer, options.modelDigest?.());
    return host;
  }

  private async work(partition: number, revoked: AbortSignal): Promise<void> {
    if (revoked.aborted || this.inputStopped.signal.aborted) return;
    const { deployment } = this;
    const rejected = partition % deployment.partitions.rejected;
    const places = { posts: 'any', scored: partition, panes: partition, rejected } as const;
    await withWriter(deployment, { name: String(partition), places }, revoked, (write, signal) =>
      this.runTask(partition, write, signal),
    );
  }

  private async runTask(index: number, write: Writer['write'], revoked: AbortSignal): Promise<void> {
    const { deployment, options, input } = this;
    const { log, names, maxOutputBytes } = deployment;
    const partitions = deployment.partitions.posts;
    const ended = AbortSignal.any([revoked, this.inputStopped.signal]);
    const shares = {
      summaryBytes: splitSummaryBytes(options.summaryBytes, partitions).writer,
      ledgerBytes: options.ledgerBytes / partitions,
    };
    const owns = (id: string): boolean => partitionOf(id, partitions) === index;
    const partition = new Partition(
      { ...options, ...shares, partition: index, partitions, owns, maxOutputBytes },
      options.analyzer,
    );
    await restorePartition(deployment, partition, index, options.ledgerIds, ended);
    // Only the other partitions' checkpoints can show that one with none of its own was added by mistake.
    while (!partition.restored && !this.host?.isCaughtUp && !ended.aborted) await pause(POLL_MS / 10, ended);
    const askedAtMs = Date.now();
    const { start, end } = (await log.admin.offsets(names.posts))[index];
    if (ended.aborted) return;
    partition.task.offset ??= start;
    const context: WorkerContext = {
      ...options,
      deployment,
      input,
      decode: (records) => decodeRecords(records, options.decoder, Date.now(), this.isBrokerTime),
      rollup: () => this.host?.rollup,
    };
    const worker = new PartitionWorker(context, index, partition, write, { offset: end, askedAtMs });
    this.workers.set(index, worker);
    await worker.run(revoked, this.workersStopped.signal).finally(() => this.workers.delete(index));
  }
}
