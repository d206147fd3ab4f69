import type { Decoded } from '../post.js';

export interface EncodedRecord {
  key: Buffer | null;
  value: Buffer | null;
  headers?: Record<string, Buffer | string>;
}

export interface RecordDecoder {
  /** Fetches what `decode` will need for these records, such as their schemas, and waits out an outage. */
  prepare?(records: readonly EncodedRecord[], signal: AbortSignal): Promise<void>;
  /** Never throws. */
  decode(record: EncodedRecord): Decoded;
}
