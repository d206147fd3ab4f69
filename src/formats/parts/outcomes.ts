import type { Decoded } from '../post.js';

export const skip = (reason: string): Decoded => ({ kind: 'skip', reason });

export const reject = (reason: string, detail: string): Decoded => ({ kind: 'reject', reason, detail });

export const tooLarge = (maxRecordBytes: number): Decoded =>
  reject('record_too_large', `the record is over ${maxRecordBytes} bytes (--max-record-bytes)`);

/** A value from the input, short enough for a one-line message. */
export function quoted(value: unknown): string {
  if (typeof value === 'string') return `"${value.length > 60 ? `${value.slice(0, 59)}…` : value}"`;
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'a list' : 'an object';
}
