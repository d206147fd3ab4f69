import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import { MINUTE_MS } from '../duration.js';
import { type Checkpoint, completeCheckpoint } from '../panes/checkpoint.js';
import { type Clock, HEARTBEAT_MS } from '../panes/clock.js';
import type { PaneEntry, PaneRecord } from '../panes/pane-records.js';
import { PaneWriter } from '../panes/pane-writer.js';
import type { PublisherMark } from '../rollup/publisher-mark.js';
import { SummaryWriter } from '../summaries/summary-writer.js';
import { mayHaveRules } from '../topics/alert-rules.js';
import { Activity } from './activity.js';
import { checkpointOf, resumeFrom } from './checkpoint-of.js';
import { Finality, type KnownEnd } from './finality.js';
import { LedgerStore } from './ledger-store.js';
import { Task, type TaskOptions, type TaskOutput } from './task.js';

/** A partition that is this far ahead of the slowest one, or of the publisher, waits. */
const MOST_LATE_PANES = 5000;

export interface PartitionOptions extends Omit<TaskOptions, 'writesScored'> {
  partitions: number;
  /** The most memory that this partition's summaries may take; 0 turns them off. */
  summaryBytes: number;
}

/** What the world looks like at a commit. */
export interface CommitContext {
  nowMs: number;
  end: KnownEnd;
  lag: number;
  /** This process's view of all partitions, if it has one yet. */
  rollup: { clock: Clock; mark: PublisherMark } | undefined;
  isInputOver: boolean;
  isLast: boolean;
}

/** One transaction. */
export interface Transaction extends TaskOutput {
  panes: PaneRecord[];
}

/** A task on one partition of the stream, with all that it stores in `panes`. Pure: times are passed in. */
export class Partition {
  readonly task: Task;
  readonly panes: PaneWriter;
  readonly ledgerStore: LedgerStore;
  /** The last checkpoint that was read back. */
  restored: Checkpoint | undefined;
  /** It is watched from its first commit on. */
  activity: Activity | undefined;
  private readonly finality = new Finality();
  private written = { news: '', atMs: 0 };

  constructor(
    private readonly options: PartitionOptions,
    analyzer: Pick<BatchAnalyzer, 'analyzeBatch' | 'topics' | 'reviews'>,
  ) {
    this.panes = new PaneWriter(
      new SummaryWriter(options.summaryBytes, (topic) => mayHaveRules(topic, analyzer.topics)),
    );
    this.task = new Task({ ...options, writesScored: true }, analyzer, this.panes);
    this.ledgerStore = new LedgerStore(this.task.counter.ledger);
  }

  restore(entry: PaneEntry): void {
    this.panes.restore(entry);
    if (entry.kind !== 'checkpoint') return;
    this.restored = completeCheckpoint(entry.checkpoint);
    resumeFrom(this.task, this.restored);
    this.finality.forwardsRead = this.restored.forwardsRead;
  }

  /** Its minutes cannot close as fast as it opens new ones, so its input should wait. */
  get isAhead(): boolean {
    const { horizonMinute } = this.task.counter.clock;
    return !this.finality.isAwaitingForwards && this.panes.countBefore(horizonMinute) > MOST_LATE_PANES;
  }

  /** How far behind the newest post the ledger knows every id, up to the horizon. */
  get ledgerReachMs(): number {
    const { clock, ledger } = this.task.counter;
    if (ledger.forgottenMinute < clock.horizonMinute || !Number.isFinite(clock.newestMs)) return this.options.horizonMs;
    return Math.min(this.options.horizonMs, Math.max(0, clock.newestMs - (ledger.forgottenMinute + 1) * MINUTE_MS));
  }

  /** All that was done since the last call. Undefined if there is nothing to tell, and no heartbeat is due. */
  nextTransaction({ nowMs, end, lag, rollup, isInputOver, isLast }: CommitContext): Transaction | undefined {
    const { task, finality } = this;
    const { clock } = task.counter;
    this.activity ??= new Activity(task, this.restored?.countedAtMs ?? nowMs, nowMs);
    this.activity.update(nowMs, end, lag, isInputOver);
    const { state, followsHorizon, countedAtMs, caughtUpAtMs } = this.activity;
    clock.noteNothingDatedUntil(isInputOver && state === 'quiet' ? Number.POSITIVE_INFINITY : caughtUpAtMs);
    if (followsHorizon) clock.raiseHorizon(rollup?.clock.activeHorizonMinute);
    clock.makeFinalBefore(finality.next(rollup?.clock.frontier ?? null, task.offset ?? 0, end, nowMs));

    const isQuiet = state === 'quiet';
    const closedBeforeMinute = rollup?.mark.closedBeforeMinute ?? null;
    const panes = this.panes.drain(closedBeforeMinute, nowMs, isQuiet || isLast).concat(this.ledgerStore.drain());
    const news = `${task.offset} ${clock.newestMs} ${clock.finalBeforeMinute} ${isQuiet}`;
    if (panes.length === 0 && news === this.written.news && nowMs - this.written.atMs < HEARTBEAT_MS && !isLast)
      return undefined;
    this.written = { news, atMs: nowMs };
    panes.push(
      checkpointOf(task, {
        partitions: this.options.partitions,
        forwardsRead: finality.forwardsRead,
        followsHorizon,
        countedAtMs,
        quietSinceMs: isQuiet ? countedAtMs : null,
        writtenAtMs: nowMs,
      }),
    );
    return { ...task.drain(), panes };
  }
}
