import { partitionOf } from '../../src/log/partitioner.js';
import { type PaneRecord, readPaneEntry } from '../../src/panes/pane-records.js';
import { Rollup } from '../../src/rollup/rollup.js';
import { decodeRecords } from '../../src/task/input.js';
import { isLedgerKey } from '../../src/task/ledger-store.js';
import type { Partition } from '../../src/task/partition.js';
import type { LogRecord, OutgoingRecord } from '../../src/task/records.js';
import type { Scored } from '../support/recount.js';
import { decoder, NOW_MS, restored, sent } from './feed.js';

// biome-ignore lint/suspicious/noExplicitAny: published records are compared as plain JSON
type Published = Record<string, any>;

/** A whole deployment from the pure parts, with logs in arrays and a manual clock. */
export class Simulation {
  nowMs = NOW_MS;
  readonly posts: LogRecord[][];
  readonly scored = new Map<string, Scored>();
  readonly timeline = new Map<string, Published>();
  readonly windows: Published[] = [];
  /** How many records were scored, rejected or skipped, in committed transactions. */
  handled = 0;
  readonly partitions: Partition[] = [];
  rollup!: Rollup;
  private readonly panes: PaneRecord[][];

  constructor(
    readonly count: number,
    private readonly isBrokerTime = true,
  ) {
    this.posts = Array.from({ length: count }, () => []);
    this.panes = this.posts.map(() => []);
    this.restartAll();
  }

  /** By default it goes to its key's partition. */
  send(record: OutgoingRecord, partition = partitionOf(record.key ?? '', this.count), timestampMs = this.nowMs) {
    this.posts[partition].push(sent(record, this.posts[partition].length, timestampMs));
  }

  async read(index: number, most = Number.POSITIVE_INFINITY) {
    const { task, isAhead } = this.partitions[index];
    const records = isAhead ? [] : this.posts[index].slice(task.offset, (task.offset ?? 0) + most);
    await task.process(decodeRecords(records, decoder, this.nowMs, this.isBrokerTime));
  }

  commit(index: number) {
    const [partition, end] = [this.partitions[index], this.posts[index].length];
    const transaction = partition.nextTransaction({
      nowMs: this.nowMs,
      end: { offset: end, askedAtMs: this.nowMs },
      lag: end - (partition.task.offset ?? 0),
      rollup: this.rollup,
      isInputOver: false,
      isLast: false,
    });
    if (!transaction) return;
    const { labels, skips, rejects } = transaction.outcomes;
    for (const count of [...Object.values(labels), ...skips.values(), ...rejects.values()]) this.handled += count;
    for (const { key, value } of transaction.scored) {
      if (value) this.scored.set(String(key), JSON.parse(String(value)));
      else this.scored.delete(String(key));
    }
    for (const record of transaction.forwarded) this.send(record);
    this.store(index, transaction.panes);
  }

  publish() {
    for (let hasMore = true; hasMore; ) {
      const publication = this.rollup.publish(this.nowMs, true);
      for (const record of publication.timeline) this.timeline.set(`${record.topic} ${record.start}`, record);
      const isClockSet = this.rollup.clock.displayMs !== null;
      for (const record of publication.polarity)
        if (record.topic === 'all') this.windows.push({ ...record, isClockSet });
      this.store(0, publication.state);
      hasMore = publication.hasMore;
    }
  }

  /** Everything takes its turn, so many times, with so long between. */
  async run(turns: number, gapMs = 2000, before = () => {}) {
    for (let turn = 0; turn < turns; turn++) {
      this.nowMs += gapMs;
      before();
      for (const index of this.posts.keys()) {
        await this.read(index);
        this.commit(index);
      }
      this.publish();
    }
  }

  /** What it had not committed is lost. */
  restart(index: number) {
    this.partitions[index] = restored(this.panes[index], { partition: index, partitions: this.count });
    this.partitions[index].task.offset ??= 0;
  }

  restartRollup() {
    const windows = [{ name: '5m', minutes: 5 }];
    this.rollup = new Rollup({ partitions: this.count, graceMs: 10_000, isLive: true, summaryBytes: 0, windows });
    this.rollup.watch([], []);
    for (const [index, records] of this.panes.entries()) this.apply(index, records);
  }

  restartAll() {
    for (const index of this.posts.keys()) this.restart(index);
    this.restartRollup();
  }

  private store(index: number, records: PaneRecord[]) {
    this.panes[index].push(...records);
    this.apply(index, records);
  }

  private apply(index: number, records: PaneRecord[]) {
    for (const { key, value } of records)
      if (value !== null && !isLedgerKey(key)) this.rollup.apply(index, readPaneEntry(key, value));
  }
}
