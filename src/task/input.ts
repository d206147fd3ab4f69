import type { Analysis } from '../analysis/scored-post.js';
import { reviewsIn } from '../formats/parts/reviews-in.js';
import type { Decoded, Post, Review } from '../formats/post.js';
import type { RecordDecoder } from '../formats/records/encoded-record.js';
import type { LogRecord } from './records.js';

/** One decoded record or row, on its way through a task. */
export interface Input {
  decoded: Decoded;
  /** When it arrived, by a clock that its sender cannot set. */
  arrivalMs: number;
  /** The date that an undated post takes. */
  sentAtMs: number;
  /** Another partition forwarded it, and it was inside the horizon there. */
  wasInTime: boolean;
  /** It is no new version of its post: it was sent only to be scored again with these. */
  reviews: Review[] | undefined;
  /** A row of a file has none. */
  record: LogRecord | undefined;
  analysis: Analysis | undefined;
}

export const dateOf = (post: Post, { sentAtMs }: Input): number => post.createdAtMs ?? sentAtMs;

export function rowInput(decoded: Decoded, nowMs: number): Input {
  return {
    decoded,
    arrivalMs: nowMs,
    sentAtMs: nowMs,
    wasInTime: false,
    reviews: undefined,
    record: undefined,
    analysis: undefined,
  };
}

/** `isBrokerTime` says that the records' timestamps are the broker's own, and not their producers'. */
export function decodeRecords(
  records: readonly LogRecord[],
  decoder: RecordDecoder,
  nowMs: number,
  isBrokerTime: boolean,
): Input[] {
  return records.map((record) => {
    const { timestampMs, headers } = record;
    const stampMs = timestampMs > 0 && timestampMs < nowMs ? timestampMs : nowMs;
    const input = rowInput(decoder.decode(record), isBrokerTime ? stampMs : nowMs);
    input.record = record;
    input.sentAtMs = stampMs;
    if (headers) readHeaders(input, headers);
    return input;
  });
}

function readHeaders(input: Input, headers: NonNullable<LogRecord['headers']>): void {
  input.wasInTime = headers.in_time !== undefined;
  const firstSentAtMs = headers.moodwire_sent_at === undefined ? 0 : Number(String(headers.moodwire_sent_at));
  if (firstSentAtMs > 0) input.sentAtMs = Math.min(input.sentAtMs, firstSentAtMs);
  if (headers.moodwire_reviews === undefined) return;
  input.reviews = reviewsIn(String(headers.moodwire_reviews));
  if (!input.reviews) input.decoded = { kind: 'reject', reason: 'bad_review', detail: 'the reviews cannot be read' };
}

/** What the partition that owns a post must be told beside the post itself. */
export function forwardingHeaders(post: Post, input: Input, isInTime: boolean): Record<string, string> | undefined {
  const headers: Record<string, string> = {};
  if (isInTime) headers.in_time = '1';
  if (post.createdAtMs === undefined) headers.moodwire_sent_at = String(input.sentAtMs);
  if (input.reviews) headers.moodwire_reviews = String(input.record?.headers?.moodwire_reviews);
  return Object.keys(headers).length > 0 ? headers : undefined;
}
