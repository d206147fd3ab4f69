import type { EncodedRecord } from './encoded-record.js';

/** A key or value in Confluent's wire format. */
export interface RegistryFrame {
  /** Where the registry keeps the writer's schema. */
  schemaPath: string;
  body: Buffer;
}

function framed(bytes: Buffer): RegistryFrame | undefined {
  if (bytes[0] === 0 && bytes.length >= 5)
    return { schemaPath: `schemas/ids/${bytes.readUInt32BE(1)}`, body: bytes.subarray(5) };
  if (bytes[0] !== 1 || bytes.length < 17) return undefined;
  const guid = bytes.toString('hex', 1, 17).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  return { schemaPath: `schemas/guids/${guid}`, body: bytes.subarray(17) };
}

/** The schema's id leads the bytes, or else sits in a header. */
export function registryFrame(record: EncodedRecord, part: 'key' | 'value'): RegistryFrame | undefined {
  const body = record[part];
  if (!body) return undefined;
  const header = part === 'key' ? record.headers?.__key_schema_id : record.headers?.__value_schema_id;
  const fromHeader = header && framed(Buffer.from(header));
  return fromHeader ? { schemaPath: fromHeader.schemaPath, body } : framed(body);
}
