import { type Placed, TimeMerge } from '../batch/time-merge.js';
import { encodePost } from '../formats/records/encode-post.js';
import type { RecordDecoder } from '../formats/records/encoded-record.js';
import { registryFrame } from '../formats/records/registry-frame.js';
import type { Deployment } from '../log/deployment.js';
import { type FollowOptions, follow } from '../log/follow.js';
import type { LogRecord, OffsetRange } from '../log/log.js';
import { isFuture } from '../task/counter.js';
import type { Source, SourceRecord } from './source.js';

const TIMELESS = Number.NEGATIVE_INFINITY;

export interface KafkaSourceOptions extends Pick<FollowOptions, 'onExpired'> {
  name: string;
  topic: string;
  decoder: RecordDecoder;
  /** Read each partition only this far, and then end. */
  ends?: readonly { end: number }[];
  /** Finds the record to send within one that was read, or undefined to leave it out. */
  unwrap?(record: LogRecord): LogRecord | undefined;
}

/** No header but a review's goes on to `posts`, so a schema's id that sits in one moves to its other place, before the bytes. */
function withSchemaId(record: LogRecord, part: 'key' | 'value'): Buffer | null {
  const bytes = record[part];
  const header = record.headers?.[`__${part}_schema_id`];
  const isInHeader = header && bytes && registryFrame(record, part)?.body === bytes;
  return isInHeader ? Buffer.concat([Buffer.from(header), bytes]) : bytes;
}

/** What is not a post or a delete goes on as it is, so that a task rejects or counts it like any other record. */
function rekeyed(record: LogRecord, decoder: RecordDecoder, maxBytes: number, nowMs: number): Placed<SourceRecord> {
  const { offset, timestampMs } = record;
  const decoded = decoder.decode(record);
  if (decoded.kind === 'delete') return { item: { key: decoded.id, value: null }, offset, timeMs: TIMELESS };
  if (decoded.kind === 'post') {
    const { id = null, createdAtMs = timestampMs > 0 ? timestampMs : nowMs } = decoded.post;
    const value = encodePost({ ...decoded.post, createdAtMs });
    const timeMs = isFuture(createdAtMs, nowMs) ? TIMELESS : createdAtMs;
    const reviews = record.headers?.moodwire_reviews;
    const headers = reviews === undefined ? undefined : { moodwire_reviews: String(reviews) };
    if (Buffer.byteLength(`${id}${value}${reviews ?? ''}`) <= maxBytes)
      return { item: { key: id, value, headers }, offset, timeMs };
  }
  const key = withSchemaId(record, 'key')?.subarray(0, maxBytes) ?? null;
  const value = withSchemaId(record, 'value')?.subarray(0, maxBytes - (key?.length ?? 0)) ?? null;
  return { item: { key, value }, offset, timeMs: TIMELESS };
}

/** Any Kafka topic as a source, however it is keyed and however many partitions it gains. */
export function kafkaSource(deployment: Deployment, options: KafkaSourceOptions): Source {
  const { name, topic, decoder, ends, onExpired, unwrap = (record) => record } = options;
  return {
    name,
    async *read(cursor, signal) {
      const saved: Record<number, number> = JSON.parse(cursor ?? '{}');
      const merge = new TimeMerge<SourceRecord>();
      const from = (partition: number, { start, end }: OffsetRange): number => {
        merge.add(partition, [], saved[partition] ?? start, end);
        return saved[partition] ?? start;
      };
      const isHeld = (partition: number): boolean => merge.isWaiting(partition);
      for await (const batch of follow(deployment, topic, signal, { from, isHeld, onExpired, toEnd: Boolean(ends) })) {
        const end = ends?.[batch.partition].end ?? batch.endOffset;
        const originals = batch.records.flatMap((record) => (record.offset < end && unwrap(record)) || []);
        await decoder.prepare?.(originals, signal);
        if (signal.aborted) return;
        const nowMs = Date.now();
        const placed = originals.map((record) => rekeyed(record, decoder, deployment.maxOutputBytes, nowMs));
        merge.add(batch.partition, placed, Math.min(batch.nextOffset, end), end);
        yield { records: merge.take(), cursor: JSON.stringify(merge.offsets()) };
      }
    },
  };
}
