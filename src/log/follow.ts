import type { Logger } from 'pino';
import { InputError, messageOf } from '../errors.js';
import { type Admin, type Batch, type Log, OffsetOutOfRangeError, type Reader } from './log.js';
import { pause } from './pause.js';

const RETRY_MS = 500;
const WARN_EVERY_MS = 10_000;
const TRICKLE_RECORDS = 400;
const REST_MS = 100;
const NEW_PARTITIONS_EVERY_MS = 5000;

/** Whether a read found little, and left nothing. Resting then costs no throughput. */
export function isTrickle(batches: readonly Batch[]): boolean {
  return batches.every((batch) => batch.nextOffset >= batch.endOffset && batch.records.length < TRICKLE_RECORDS);
}

/** What is needed to read a Kafka topic through thick and thin. */
export interface Connection {
  log: Log;
  logger: Logger;
}

export interface ReadConnection {
  log: Pick<Log, 'openReader'> & { admin: Pick<Admin, 'offsets'> };
  logger: Logger;
}

/** A reader that waits out outages, and never passes over expired records in silence. */
export class Subscription {
  readonly positions = new Map<number, number>();
  /** When a read last got through. */
  polledAtMs = 0;
  private warnedAtMs = 0;
  private readonly held = new Set<number>();

  private constructor(
    private readonly connection: ReadConnection,
    private readonly topic: string,
    private readonly reader: Reader,
    private readonly onExpired?: (records: number) => void,
  ) {}

  static async open(
    connection: ReadConnection,
    topic: string,
    onExpired?: (records: number) => void,
  ): Promise<Subscription> {
    return new Subscription(connection, topic, await connection.log.openReader(topic), onExpired);
  }

  seek(partition: number, offset: number): void {
    this.positions.set(partition, offset);
    this.held.delete(partition);
    this.reader.seek(partition, offset);
  }

  drop(partition: number): void {
    this.positions.delete(partition);
    this.reader.drop(partition);
  }

  /** A held partition is not read, and keeps its position. */
  hold(partition: number, isHeld: boolean): void {
    const position = this.positions.get(partition);
    if (position === undefined || isHeld === this.held.has(partition)) return;
    if (!isHeld) this.seek(partition, position);
    else {
      this.held.add(partition);
      this.reader.drop(partition);
    }
  }

  async read(signal: AbortSignal, enoughRecords?: number): Promise<Batch[]> {
    try {
      const batches = await this.reader.read(enoughRecords).catch((error: unknown) => this.skipExpired(error));
      for (const batch of batches) this.positions.set(batch.partition, batch.nextOffset);
      this.polledAtMs = Date.now();
      return batches;
    } catch (error) {
      if (error instanceof InputError) throw error;
      if (Date.now() - this.warnedAtMs > WARN_EVERY_MS) {
        this.warnedAtMs = Date.now();
        this.connection.logger.warn(`cannot read ${this.topic}, still trying: ${messageOf(error)}`);
      }
      await pause(RETRY_MS, signal);
      return [];
    }
  }

  release(): void {
    this.reader.release?.();
  }

  /** Markers and aborted records take up offsets, so it is the position that must reach the end, not a record. */
  hasReached(ends: readonly { end: number }[]): boolean {
    return [...this.positions].every(([partition, position]) => position >= (ends[partition]?.end ?? 0));
  }

  close(): Promise<void> {
    return this.reader.close();
  }

  private async skipExpired(error: unknown): Promise<Batch[]> {
    if (!(error instanceof OffsetOutOfRangeError)) throw error;
    const positions = [...this.positions];
    const ranges = await this.connection.log.admin.offsets(this.topic);
    const jumps: Batch[] = [];
    for (const [partition, position] of positions) {
      if (this.positions.get(partition) !== position) continue;
      const { start, end } = ranges[partition];
      const place = `partition ${partition} of ${this.topic}`;
      if (position > end) {
        throw new InputError(
          `${place} ends at offset ${end}, before the saved offset ${position}: it was cut short or made again. Start afresh with another --prefix`,
        );
      }
      if (position < start) {
        this.connection.logger.error(`${start - position} offsets of ${place} expired before they were read`);
        this.onExpired?.(start - position);
        jumps.push({ partition, records: [], nextOffset: start, endOffset: end });
      }
      this.seek(partition, Math.max(position, start));
    }
    return jumps;
  }
}

export interface FollowOptions {
  /** Where to start a partition, or undefined to leave it out. By default, each starts at its oldest record. */
  from?(partition: number, range: { start: number; end: number }): number | undefined;
  /** Asked before each read. */
  isHeld?(partition: number): boolean;
  /** Stop at the end that the Kafka topic has now. */
  toEnd?: boolean;
  /** A batch's bytes are not needed once the next is asked for, so their memory may be reused. */
  borrows?: boolean;
  /** Called once, when that end is reached. */
  onCaughtUp?(): void;
  onExpired?(records: number): void;
}

/** The committed records of a Kafka topic, with any partitions that it gains, until the signal. */
export async function* follow(
  connection: Connection,
  topic: string,
  signal: AbortSignal,
  { from = (_, range) => range.start, isHeld, toEnd, borrows, onCaughtUp, onExpired }: FollowOptions = {},
): AsyncGenerator<Batch> {
  const { admin } = connection.log;
  const ends = await admin.offsets(topic);
  const subscription = await Subscription.open(connection, topic, onExpired);
  let known = 0;
  const addPartitions = (ranges: typeof ends): void => {
    for (; known < ranges.length; known++) {
      const offset = from(known, ranges[known]);
      if (offset !== undefined) subscription.seek(known, offset);
    }
  };
  try {
    addPartitions(ends);
    let lookedAtMs = Date.now();
    let isCaughtUp = false;
    while (!signal.aborted) {
      if (!isCaughtUp && subscription.hasReached(ends)) {
        isCaughtUp = true;
        onCaughtUp?.();
        if (toEnd) return;
      }
      if (isHeld)
        for (const partition of subscription.positions.keys()) subscription.hold(partition, isHeld(partition));
      const batches = await subscription.read(signal);
      const isResting = isCaughtUp && isTrickle(batches);
      // Records that were still held here during the next read would be costly to collect.
      while (batches.length > 0) yield batches.shift() as Batch;
      if (borrows) subscription.release();
      if (isResting) await pause(REST_MS, signal);
      if (toEnd || signal.aborted || Date.now() - lookedAtMs < NEW_PARTITIONS_EVERY_MS) continue;
      lookedAtMs = Date.now();
      // An outage is reported by the reads, and the next look makes up for this one.
      addPartitions(await admin.offsets(topic).catch(() => []));
    }
  } finally {
    await subscription.close();
  }
}
