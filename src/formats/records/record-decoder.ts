import { isUtf8 } from 'node:buffer';
import { messageOf } from '../../errors.js';
import { DEFAULT_MAX_RECORD_BYTES, type DecodeOptions } from '../decode-options.js';
import { JsonDecoder, malformed, withoutEnvelope } from '../json/json-decoder.js';
import { type Json, parseExactly } from '../json.js';
import { reject, skip, tooLarge } from '../parts/outcomes.js';
import { toDelete, toPost } from '../parts/to-post.js';
import type { Decoded } from '../post.js';
import type { EncodedRecord, RecordDecoder } from './encoded-record.js';
import { type RegistryFrame, registryFrame } from './registry-frame.js';
import type { RegistryOptions, SchemaRegistry } from './schema-registry.js';

export type RecordDecoderOptions = DecodeOptions & RegistryOptions;

const OPEN_BRACE = 123;
/** Text that was meant as JSON. "{sigh} Mondays" and "[video] wow" were not. */
const MEANT_AS_JSON = /^\s*(?:\{\s*(?:["'}]|\w+\s*:|$)|\[\s*(?:[{[\]]|$))/;
const CONTROL_CHARACTER = /[^\P{Cc}\t\r\n]/u;

const binary = (): Decoded => reject('not_text', 'the record is binary, or text that is not UTF-8');

class Decoder implements RecordDecoder {
  prepare?: RecordDecoder['prepare'];
  private readonly json: JsonDecoder;
  private readonly maxRecordBytes: number;
  private registry?: SchemaRegistry;

  constructor(private readonly options: RecordDecoderOptions) {
    this.json = new JsonDecoder(options);
    this.maxRecordBytes = options.maxRecordBytes ?? DEFAULT_MAX_RECORD_BYTES;
    const url = options.schemaRegistry;
    if (!url) return;
    this.prepare = async (records, signal) => {
      const paths = records.flatMap(
        (record) => registryFrame(record, record.value ? 'value' : 'key')?.schemaPath ?? [],
      );
      const { SchemaRegistry } = await import('./schema-registry.js');
      this.registry ??= new SchemaRegistry(url, options);
      await this.registry.load(new Set(paths), signal);
    };
  }

  decode(record: EncodedRecord): Decoded {
    const bytes = record.value ?? record.key;
    if (!bytes?.length) return skip(record.value ? 'empty' : 'null_value');
    if (bytes.length > this.maxRecordBytes) return tooLarge(this.maxRecordBytes);
    const isKey = !record.value;
    const frame = registryFrame(record, isKey ? 'key' : 'value');
    return frame ? this.decodeFrame(frame, isKey) : this.decodeBytes(bytes, isKey);
  }

  private decodeFrame({ schemaPath, body }: RegistryFrame, isKey: boolean): Decoded {
    const schema = this.registry?.get(schemaPath);
    if (schema ? schema.kind === 'json' : body[0] === OPEN_BRACE) return this.decodeBytes(body, isKey);
    if (schema?.kind === 'unusable') return reject('unknown_schema', schema.why);
    if (schema?.kind !== 'avro')
      return reject('not_text', 'the record is binary; if it is Avro, give --schema-registry');
    try {
      const value = schema.read(body);
      return isKey ? deleteOf(value) : this.json.decode(value);
    } catch (error) {
      return reject('malformed_avro', `the record does not fit ${schemaPath}: ${messageOf(error)}`);
    }
  }

  private decodeBytes(bytes: Buffer, isKey: boolean): Decoded {
    const status = isKey ? undefined : this.json.briefStatus(bytes);
    if (status) return this.json.decode(status);
    const text = bytes.toString();
    if (text.includes('\uFFFD') && !isUtf8(bytes)) return binary();
    return isKey ? decodeKey(text) : this.decodeText(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);
  }

  private decodeText(text: string): Decoded {
    if (text.charCodeAt(0) !== OPEN_BRACE && !/^\s*(?:[{["]|null\s*$)/.test(text)) return this.decodeBareText(text);
    let value: Json;
    try {
      value = JSON.parse(text);
    } catch (error) {
      return MEANT_AS_JSON.test(text) ? malformed(error) : this.decodeBareText(text);
    }
    // Some producers serialise a value that is JSON already.
    return typeof value === 'string' && MEANT_AS_JSON.test(value)
      ? this.decodeText(value)
      : this.json.decode(value, text);
  }

  private decodeBareText(text: string): Decoded {
    if (CONTROL_CHARACTER.test(text)) return binary();
    return text.trim() === '' ? skip('empty') : toPost({ text }, this.options);
  }
}

function deleteOf(key: Json): Decoded {
  const inner = withoutEnvelope(key);
  return toDelete(inner?.StatusId ?? inner?.Id ?? inner?.id_str ?? inner?.id ?? inner);
}

/** The key of a null value is the id itself, or one of the forms that Kafka Connect's converters give it. */
function decodeKey(key: string): Decoded {
  if (CONTROL_CHARACTER.test(key)) return binary();
  if (!/^[{"]/.test(key)) return toDelete(/^Struct\{(?:Status)?Id=(\d+)\}$/.exec(key)?.[1] ?? key);
  try {
    JSON.parse(key);
  } catch {
    return toDelete(key);
  }
  return deleteOf(parseExactly(key));
}

/** Reads Kafka records of every supported shape. It has `prepare` only when a schema registry is named. */
export function createRecordDecoder(options: RecordDecoderOptions = {}): RecordDecoder {
  return new Decoder(options);
}
