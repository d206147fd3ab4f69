import { once } from 'node:events';
import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import type { Deployment } from '../log/deployment.js';
import { follow } from '../log/follow.js';
import type { OutgoingRecords, Output, Writer } from '../log/log.js';
import { partitionOf } from '../log/partitioner.js';
import { pause } from '../log/pause.js';
import { type WriterRole, withWriter } from '../log/with-writer.js';
import { polarityKey, timelineKey } from '../rollup/outputs.js';
import { type Publication, Rollup, type RollupOptions } from '../rollup/rollup.js';
import { isLedgerKey } from '../task/ledger-store.js';
import { digestOf } from '../topics/compile-topics.js';
import { ALL_POSTS } from '../topics/topic.js';
import { cleanTimeline } from './clean-timeline.js';
import type { Monitor } from './monitor.js';
import { paneEntryOf } from './restore.js';

const PUBLISH_EVERY_MS = 1000;
const LONGEST_REST_MS = 5000;
/** About twenty times what a record takes to make and send. */
const REST_MS_A_RECORD = 0.25;
const BUSY_SHARE = 0.6;
const LAST_READ_MS = 2000;
const POLL_MS = 20;
const PUBLISHER: WriterRole = {
  name: 'publisher',
  places: { polarity: 'any', timeline: 'any', alerts: 'any', panes: 0 },
};

/**
 * One life of a rollup in one role. It starts from nothing but `panes`, so after a failure or a change of
 * role there is nothing to undo: the processor makes another.
 */
export class RollupHost {
  readonly rollup: Rollup;
  /** It has read `panes` to the end, and published what it found. */
  isCaughtUp = false;
  writingSinceMs: number | undefined;
  private readonly positions: number[] = [];
  private isFinishing = false;
  private rest = new AbortController();
  private readonly ended = new AbortController();

  constructor(
    private readonly deployment: Deployment,
    options: RollupOptions,
    private readonly monitor: Monitor,
    readonly isPublisher: boolean,
  ) {
    this.rollup = new Rollup(options);
  }

  watch({ topics, recipe }: Pick<BatchAnalyzer, 'topics' | 'recipe'>, modelDigest: string | undefined): void {
    const digests = recipe?.topics.map(([id, , results]) => [id, results] as const);
    this.rollup.makings.watch(recipe && new Map(digests).set(ALL_POSTS, recipe.whole));
    const basisOf = (id: string): string => digestOf([topics?.queries.get(id), modelDigest]);
    this.rollup.watch(topics?.ids ?? [], topics?.alerts, topics, basisOf);
  }

  /** Runs until the signal. Opening the writer first fences the last publisher, whose state is then final. */
  run(signal: AbortSignal): Promise<void> {
    if (!this.isPublisher) return this.read(undefined, signal);
    return withWriter(this.deployment, PUBLISHER, signal, (write, writing) => this.read(write, writing));
  }

  private async read(write: Writer['write'] | undefined, signal: AbortSignal): Promise<void> {
    const { names } = this.deployment;
    const running = AbortSignal.any([signal, this.ended.signal]);
    let publishing = Promise.resolve();
    // Reading goes on beside publishing, which writes to `panes` itself.
    const onCaughtUp = (): void => {
      publishing = this.publish(write, running);
      publishing.catch(() => this.ended.abort());
    };
    try {
      for await (const batch of follow(this.deployment, names.panes, running, { onCaughtUp, borrows: true })) {
        for (const record of batch.records) {
          const key = String(record.key);
          if (record.value === null || isLedgerKey(key)) continue;
          this.rollup.apply(batch.partition, paneEntryOf(this.deployment, key, record.value));
        }
        this.positions[batch.partition] = batch.nextOffset;
      }
    } finally {
      this.ended.abort();
      await publishing;
    }
  }

  /** Has the next publication come without the usual rest. */
  hurry(): void {
    this.rest.abort();
  }

  /** Publishes all that `panes` holds now, unless another member's open transaction hides it for too long. */
  async finish(): Promise<void> {
    if (!this.isPublisher || !this.isCaughtUp) return;
    const { signal } = this.ended;
    const ranges = await this.deployment.log.admin.offsets(this.deployment.names.panes).catch(() => []);
    const isBehind = (): boolean => ranges.some(({ end }, partition) => (this.positions[partition] ?? end) < end);
    const deadlineMs = Date.now() + LAST_READ_MS;
    while (isBehind() && Date.now() < deadlineMs && !signal.aborted) await pause(POLL_MS, signal);
    this.isFinishing = true;
    this.hurry();
    if (!signal.aborted) await once(signal, 'abort');
  }

  private async publish(write: Writer['write'] | undefined, signal: AbortSignal): Promise<void> {
    if (write && !this.rollup.mark.revisions) await cleanTimeline(this.deployment, write, signal);
    signal.addEventListener('abort', () => this.hurry());
    while (!signal.aborted) {
      const startedAtMs = Date.now();
      const isLast = this.isFinishing;
      this.rest = new AbortController();
      const publication = this.rollup.publish(startedAtMs, this.isPublisher);
      const outputs = write ? this.outputsOf(publication) : [];
      this.writingSinceMs = startedAtMs;
      if (outputs.length > 0) await write?.(outputs);
      this.writingSinceMs = undefined;
      this.monitor.published(publication);
      this.isCaughtUp ||= !publication.hasMore;
      if (isLast && !publication.hasMore) this.ended.abort();
      await pause(publication.hasMore ? 0 : startedAtMs + PUBLISH_EVERY_MS - Date.now(), this.rest.signal);
      if (!publication.hasMore) await whileBusy(startedAtMs + restAfter(publication), this.rest.signal);
    }
  }

  private outputsOf({ polarity, timeline, alerts, state }: Publication): Output[] {
    const { names, partitions } = this.deployment;
    return [
      ...jsonOutputs(names.timeline, partitions.timeline, timeline, timelineKey),
      ...jsonOutputs(names.polarity, partitions.polarity, polarity, polarityKey),
      ...jsonOutputs(names.alerts, partitions.alerts, alerts, (alert) => alert.id),
      ...(state.length > 0 ? [{ topic: names.panes, partition: 0, records: state }] : []),
    ];
  }
}

/** With thousands of topics, publishing every second would take a third of a busy process's time. */
const restAfter = ({ polarity, timeline }: Publication): number =>
  Math.min(LONGEST_REST_MS, REST_MS_A_RECORD * (polarity.length + timeline.length));

async function whileBusy(untilMs: number, signal: AbortSignal): Promise<void> {
  for (let isBusy = true; isBusy && Date.now() < untilMs && !signal.aborted; ) {
    const before = performance.eventLoopUtilization();
    await pause(Math.min(untilMs - Date.now(), PUBLISH_EVERY_MS / 4), signal);
    isBusy = performance.eventLoopUtilization(before).utilization > BUSY_SHARE;
  }
}

/** Each record becomes text only as it is written, so that thousands of them are never alive at once. */
function jsonOutputs<T>(topic: string, partitions: number, values: T[], keyOf: (value: T) => string): Output[] {
  const groups = Array.from({ length: partitions }, (): T[] => []);
  for (const value of values) groups[partitionOf(keyOf(value), partitions)].push(value);
  const recordsOf = (group: T[]): OutgoingRecords => ({
    length: group.length,
    *[Symbol.iterator]() {
      for (const value of group) yield { key: keyOf(value), value: JSON.stringify(value) };
    },
  });
  return groups.flatMap((group, partition) =>
    group.length > 0 ? { topic, partition, records: recordsOf(group) } : [],
  );
}
