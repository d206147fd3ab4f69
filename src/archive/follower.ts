import { type Connection, follow } from '../log/follow.js';
import type { Batch, OffsetRange } from '../log/log.js';
import type { TopicNames } from '../log/names.js';
import { pause } from '../log/pause.js';
import { repeat } from './deployment.js';
import { readTimeline } from './timeline-fill.js';
import type { ArchiveWriter } from './writer.js';

const POLL_MS = 20;
/** Set while posts that `scored` no longer had are still to be made up for from `timeline`. */
const HAS_MISSED = 'has missed posts';

/** Where to go on, and the last record before it, by which a Kafka topic that was made again is told from the old one. */
interface Place {
  next: number;
  last?: { offset: number; timestampMs: number };
}

/** Takes `scored` into an archive. Its offsets are committed with the posts, so a crash loses and repeats nothing. */
export class Follower {
  /** It has taken all that was there when it started. */
  isCaughtUp = false;
  private readonly places = new Map<number, Place>();
  private readonly lags = new Map<number, number>();

  constructor(
    private readonly connection: Connection,
    private readonly names: TopicNames,
    private readonly writer: ArchiveWriter,
    private readonly onCaughtUp?: () => void,
  ) {}

  get lag(): number {
    return [...this.lags.values()].reduce((sum, records) => sum + records, 0);
  }

  /** Until the signal. It waits out outages, and a `scored` that does not exist yet. */
  async run(signal: AbortSignal): Promise<void> {
    this.writer.extent.resume(this.writer.state);
    await repeat(this.connection, signal, () => this.read(signal));
  }

  /** Resolves once all that is committed to `scored` by now has been handed to the writer. */
  async reachEnd(signal: AbortSignal): Promise<void> {
    const ranges = await this.connection.log.admin.offsets(this.names.scored, 'committed');
    const isBehind = (): boolean =>
      ranges.some(({ start, end }, partition) => (this.places.get(partition)?.next ?? start) < end);
    while ((!this.isCaughtUp || isBehind()) && !signal.aborted) await pause(POLL_MS, signal);
  }

  private keyOf(partition: number): string {
    return `offset|${this.names.scored}|${partition}`;
  }

  private async read(signal: AbortSignal): Promise<void> {
    const { connection, names, writer } = this;
    if ((await connection.log.admin.partitionCount(names.scored)) === undefined) return;
    await writer.flush();
    const ranges = await connection.log.admin.offsets(names.scored);
    const saved = ranges.map(
      (_, partition): Place => JSON.parse(writer.state.get(this.keyOf(partition)) ?? '{"next":0}'),
    );
    if (saved.some(({ next }, partition) => next > ranges[partition].end)) return this.startOver(ranges.length);
    if (saved.some(({ next }, partition) => next < ranges[partition].start)) this.noteMissed();
    await writer.flush();
    const fill = writer.state.has(HAS_MISSED)
      ? await readTimeline(connection, names.timeline, writer, signal)
      : undefined;

    for (const [partition, place] of saved.entries()) this.places.set(partition, place);
    const from = (partition: number, { start }: OffsetRange): number =>
      Math.max(start, saved[partition]?.last?.offset ?? saved[partition]?.next ?? 0);
    let finishing: Promise<void> | undefined;
    const again = new AbortController();
    const onCaughtUp = (): void => {
      finishing = (fill ? fill(new Map([[HAS_MISSED, null]])) : writer.flush()).then(
        () => {
          this.isCaughtUp = true;
          this.onCaughtUp?.();
        },
        () => again.abort(),
      );
    };
    const onExpired = (): void => {
      this.noteMissed();
      again.abort();
    };
    const until = AbortSignal.any([signal, again.signal]);
    const options = { from, onCaughtUp, onExpired, borrows: true };
    for await (const batch of follow(connection, names.scored, until, options)) {
      if (!this.take(batch)) return this.startOver(ranges.length);
      while (!signal.aborted && writer.isFull) await pause(POLL_MS, signal);
    }
    await finishing;
  }

  /** False if the batch is not from the Kafka topic that was read before. */
  private take({ partition, records, nextOffset, endOffset }: Batch): boolean {
    const { next, last } = this.places.get(partition) ?? { next: 0 };
    const isOld = records.length > 0 && records[0].offset < next;
    if (isOld && (records[0].offset !== last?.offset || records[0].timestampMs !== last.timestampMs)) return false;
    const fresh = isOld ? records.filter(({ offset }) => offset >= next) : records;
    const newest = fresh.at(-1);
    const place = {
      next: Math.max(next, nextOffset),
      last: newest ? { offset: newest.offset, timestampMs: newest.timestampMs } : last,
    };
    this.writer.add(fresh);
    this.writer.setState(this.keyOf(partition), JSON.stringify(place));
    this.places.set(partition, place);
    this.lags.set(partition, Math.max(0, endOffset - nextOffset));
    return true;
  }

  private noteMissed(): void {
    this.writer.extent.interrupt();
    this.writer.setState(HAS_MISSED, 'true');
  }

  /** A post that is read again only replaces itself. */
  private startOver(partitions: number): void {
    this.connection.logger.warn(
      `${this.names.scored} was made again: the archive keeps what it has, and reads it from the start`,
    );
    this.writer.extent.interrupt();
    this.places.clear();
    for (let partition = 0; partition < partitions; partition++) this.writer.setState(this.keyOf(partition), null);
  }
}
