import type { LogRecord, OutgoingRecord } from '../task/records.js';

export type { LogRecord, OutgoingRecord };

/** The port between the pipeline and a partitioned log: Apache Kafka, or the in-process one. */
export interface Log {
  admin: Admin;
  openReader(topic: string): Promise<Reader>;
  /** A transactional id fences every earlier writer that had it, and aborts what that writer left open. */
  openWriter(transactionalId?: string): Promise<Writer>;
  /** Resolves after the first assignment. */
  join(group: string, topic: string, member: Member): Promise<Membership>;
  close(): Promise<void>;
}

export interface TopicSpec {
  name: string;
  partitions: number;
  config: Record<string, string>;
}

/** `end` counts records whose transactions are still open. */
export interface OffsetRange {
  start: number;
  end: number;
}

export interface Admin {
  /** Undefined if there is no such Kafka topic. */
  partitionCount(topic: string): Promise<number | undefined>;
  /** One range for each partition. A `committed` one ends where the first open transaction begins. */
  offsets(topic: string, isolation?: 'committed'): Promise<OffsetRange[]>;
  config(topic: string): Promise<Record<string, string>>;
  createTopics(specs: TopicSpec[]): Promise<void>;
  deleteTopics(topics: string[]): Promise<void>;
}

export interface Batch {
  partition: number;
  /** Committed records only. Empty when nothing but transaction markers or aborted records went by. */
  records: LogRecord[];
  /** Where the next batch starts. */
  nextOffset: number;
  endOffset: number;
}

/** A reader's position is no longer in the log. */
export class OffsetOutOfRangeError extends Error {
  override name = 'OffsetOutOfRangeError';
}

export interface Reader {
  /** Starts or restarts a partition at an offset. Nothing fetched before the call is delivered after it. */
  seek(partition: number, offset: number): void;
  drop(partition: number): void;
  /**
   * Waits a moment for records, and gives at most one batch for each partition. One call at a time. A reader that can
   * make records as they are wanted gives no more than `enoughRecords`.
   */
  read(enoughRecords?: number): Promise<Batch[]>;
  /** Between reads, says that no bytes of the records given so far are needed any more, so that they may be reused. */
  release?(): void;
  close(): Promise<void>;
}

/** An array, or a packed list whose bytes are good only until the write has ended. */
export interface OutgoingRecords extends Iterable<OutgoingRecord> {
  readonly length: number;
}

/** Keys and values end to end in one buffer, from which a batch is framed with no object made for each record. */
export interface PackedRecords extends OutgoingRecords {
  readonly bytes: Buffer;
  /** Where each record's key ends, and then its value. An empty value is null. */
  readonly ends: ArrayLike<number>;
}

export const isPacked = (records: OutgoingRecords): records is PackedRecords => 'bytes' in records;

export interface Output {
  topic: string;
  partition: number;
  records: OutgoingRecords;
}

/** A consumer group's place in its input, committed so that Kafka's own tools can show lag. */
export interface GroupOffset {
  group: string;
  topic: string;
  partition: number;
  offset: number;
}

export interface Writer {
  /**
   * Resolves once everything is stored; a transactional writer stores all of it or none. After a failure the
   * outcome is unknown, and the writer is good only for closing. One call at a time.
   */
  write(outputs: Output[], consumed?: GroupOffset): Promise<void>;
  close(): Promise<void>;
}

/** A member of a consumer group. It only learns which partitions are its own; a Reader does the reading. */
export interface Member {
  /** Called after every rebalance. */
  assigned(partitions: number[]): void;
  /** The client has given up on the group, and the member must join again. */
  lost(): void;
}

export interface Membership {
  leave(): Promise<void>;
}
