import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../errors.js';
import { FetchedBatches, UnreadableBatchError } from '../batches/fetched-batches.js';
import { FETCH_BYTES, FETCH_WAIT_MS, PARTITION_FETCH_BYTES } from '../cluster.js';
import { codeOf, KafkaCode } from '../failures.js';
import { type Batch, OffsetOutOfRangeError, type Reader } from '../log.js';
import { type BrokerPool, fetchBatches } from './internals.js';
import { recycle } from './socket.js';

const READ_COMMITTED = 1;

/** A seek makes a new one, and so leaves behind whatever was fetched for the last. */
interface Place {
  partition: number;
  offset: number;
  endOffset: number;
  fetched?: FetchedBatches;
}

function take(place: Place, mostRecords: number): Batch {
  const { partition, endOffset } = place;
  const fetched = place.fetched as FetchedBatches;
  try {
    return { partition, endOffset, ...fetched.take(mostRecords) };
  } catch (error) {
    throw new UnreadableBatchError(`in partition ${partition}, ${messageOf(error)}`);
  } finally {
    if (fetched.isDone) place.fetched = undefined;
  }
}

export function kafkajsReader(brokers: BrokerPool, topic: string): Reader {
  const places = new Map<number, Place>();
  /** The memory of the last fetch's responses. */
  const lent = new Set<ArrayBufferLike>();
  let wasIdle = false;
  let turn = 0;

  async function fetchFrom(nodeId: string, wanted: Place[]): Promise<void> {
    const partitions = wanted.map(({ partition, offset }) => ({
      partition,
      fetchOffset: String(offset),
      maxBytes: PARTITION_FETCH_BYTES,
    }));
    // A broker fills the response in order, so the partitions take turns at the front.
    partitions.push(...partitions.splice(0, turn % partitions.length));
    const answers = await fetchBatches(await brokers.findBroker({ nodeId }), {
      isolationLevel: READ_COMMITTED,
      // One idle broker must not hold up the others' records.
      maxWaitTime: wasIdle ? FETCH_WAIT_MS : 0,
      minBytes: 1,
      maxBytes: FETCH_BYTES,
      topics: [{ topic, partitions }],
    });
    for (const { partition, messages, abortedTransactions, highWatermark } of answers) {
      if (!messages?.length) continue;
      const place = wanted.find((each) => each.partition === partition) as Place;
      const aborted = abortedTransactions.map(({ producerId, firstOffset }) => ({
        producerId: BigInt(producerId),
        firstOffset: Number(firstOffset),
      }));
      place.fetched = new FetchedBatches(messages, place.offset, aborted);
      place.endOffset = Number(highWatermark);
      lent.add(messages.buffer);
    }
  }

  const hasFetched = (): boolean => [...places.values()].some(({ fetched }) => fetched);

  async function fetch(): Promise<void> {
    if (!brokers.isConnected()) await brokers.connect();
    await brokers.addTargetTopic(topic);
    turn++;
    lent.clear();
    const leaders = Object.entries(brokers.findLeaderForPartitions(topic, [...places.keys()]));
    const results = await Promise.allSettled(
      leaders.map(([nodeId, partitions]) =>
        fetchFrom(
          nodeId,
          partitions.map((partition) => places.get(partition) as Place),
        ),
      ),
    );
    const failures = results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
    if (failures.some((error) => codeOf(error) === KafkaCode.OffsetOutOfRange)) throw new OffsetOutOfRangeError();
    if (leaders.flatMap(([, partitions]) => partitions).length < places.size || failures.length > 0) {
      await brokers.refreshMetadata();
    }
    wasIdle = !hasFetched();
    if (wasIdle && (failures.length > 0 || leaders.length === 0)) throw failures[0] ?? new Error('no leader');
  }

  async function read(mostRecords = Number.POSITIVE_INFINITY): Promise<Batch[]> {
    if (places.size === 0) return sleep(FETCH_WAIT_MS, []);
    if (!hasFetched()) await fetch();
    const batches: Batch[] = [];
    let room = mostRecords;
    try {
      for (const place of places.values()) {
        if (!place.fetched || room <= 0) continue;
        const batch = take(place, room);
        if (batch.nextOffset > place.offset) batches.push(batch);
        room -= batch.records.length;
      }
    } catch (error) {
      // Nothing of this read is delivered, so all of it must be fetched again.
      for (const place of places.values()) place.fetched = undefined;
      throw error;
    }
    for (const { partition, nextOffset } of batches) (places.get(partition) as Place).offset = nextOffset;
    return batches;
  }

  return {
    seek: (partition, offset) => void places.set(partition, { partition, offset, endOffset: offset }),
    drop: (partition) => void places.delete(partition),
    read,
    release(): void {
      if (hasFetched()) return;
      lent.forEach(recycle);
      lent.clear();
    },
    close: () => brokers.disconnect(),
  };
}
