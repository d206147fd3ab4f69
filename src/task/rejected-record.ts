import type { EncodedRecord } from '../formats/records/encoded-record.js';
import type { LogRecord, OutgoingRecord } from './records.js';

const MOST_DETAIL_CHARACTERS = 500;
const MOST_HEADER_BYTES = 1000;

/** The original bytes, cut short only if the `rejected` Kafka topic could not take them. */
export function rejectedRecord(
  record: EncodedRecord,
  origin: Record<string, string>,
  { reason, detail }: { reason: string; detail: string },
  maxBytes: number,
): OutgoingRecord {
  const headers: Record<string, string> = {
    reason,
    detail: detail.slice(0, MOST_DETAIL_CHARACTERS),
    ...origin,
  };
  // Base64, because node-rdkafka corrupts binary header values.
  const original = Object.entries(record.headers ?? {}).map(([name, value]) => [
    name,
    Buffer.from(value).toString('base64'),
  ]);
  const originalJson = JSON.stringify(Object.fromEntries(original));
  if (original.length > 0 && originalJson.length <= MOST_HEADER_BYTES) headers.original_headers = originalJson;

  const key = record.key?.subarray(0, maxBytes) ?? null;
  const value = record.value?.subarray(0, maxBytes - (key?.length ?? 0)) ?? null;
  if (value?.length !== record.value?.length) headers.truncated_from = String(record.value?.length);
  // Copies, as a fetch's memory is used again before the commit.
  return { key: key && Buffer.from(key), value: value && Buffer.from(value), headers };
}

/** A record of `rejected` as it first arrived, or undefined if it was cut short. */
export function originalRecord(rejected: LogRecord): LogRecord | undefined {
  if (rejected.headers?.truncated_from) return undefined;
  const original: Record<string, string> = JSON.parse(String(rejected.headers?.original_headers ?? '{}'));
  const headers = Object.entries(original).map(([name, value]) => [name, Buffer.from(value, 'base64')]);
  return { ...rejected, headers: Object.fromEntries(headers) };
}
