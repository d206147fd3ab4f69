import avro, { type Schema, type Type } from 'avsc';
import { isObject, type Json } from '../json.js';

/** A long past 53 bits, such as a tweet's id, is read as a string. */
const EXACT_LONG = avro.types.LongType.__with({
  fromBuffer: (bytes: Buffer) => {
    const value = bytes.readBigInt64LE();
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  },
  toBuffer: (value: number | string) => Buffer.from(BigInt64Array.of(BigInt(value)).buffer),
  fromJSON: Number,
  toJSON: Number,
  isValid: (value: unknown) => typeof value === 'number' || typeof value === 'string',
  compare: (left: number, right: number) => Math.sign(left - right),
});

interface Tap {
  pos: number;
  buf: Buffer;
}

/** avsc trusts a list's length, so a few corrupt bytes could make it read billions of items past the end. */
function stopAtEnd(items: Type): Type {
  const reader = items as unknown as { _read(tap: Tap): unknown };
  let reads = 0;
  let current: Tap | undefined;
  return Object.create(items, {
    _read: {
      value(tap: Tap): unknown {
        reads = tap === current ? reads + 1 : 0;
        current = tap;
        if (reads > tap.buf.length) throw new Error('a list is longer than its record');
        return reader._read(tap);
      },
    },
  });
}

const UNFIT_IN_NAME = /^\d|\W/g;
const STAND_IN = /_u([\da-f]{4})_/g;

const fitName = (name: string): string =>
  name.replace(UNFIT_IN_NAME, (unfit) => `_u${unfit.charCodeAt(0).toString(16).padStart(4, '0')}_`);
const fitFullName = (name: string): string => name.split('.').map(fitName).join('.');
const writtenName = (name: string): string =>
  name.replace(STAND_IN, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/**
 * The registry checks neither defaults nor names, and avsc checks both. Reading needs no defaults, so only what
 * shapes the bytes is kept, and a name such as "created-at" gets a stand-in.
 */
function bareSchema(schema: Json): Json {
  if (typeof schema === 'string') return fitFullName(schema);
  if (!isObject(schema)) return Array.isArray(schema) ? schema.map(bareSchema) : schema;
  const { type, name, namespace, fields, symbols, items, values, size } = schema;
  if (typeof type === 'object') return bareSchema(type);
  return {
    type: bareSchema(type),
    name: bareSchema(name),
    namespace: bareSchema(namespace ?? undefined),
    fields: fields?.map((field: Json) => ({ name: fitName(field.name), type: bareSchema(field.type) })),
    symbols: symbols?.map(fitName),
    items: bareSchema(items),
    values: bareSchema(values),
    size,
  };
}

function withWrittenSymbols(type: Type): Type {
  const { symbols } = type as Type & { symbols: string[] };
  return Object.create(type, { symbols: { value: symbols.map(writtenName) } });
}

/** A value as JSON would hold it: with its names as written, and without the wrapper that avsc gives some unions. */
function plain(value: Json): Json {
  if (typeof value !== 'object' || value === null) return value;
  if (Buffer.isBuffer(value)) return value.toString();
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value.unwrap === 'function') return plain(value.unwrap());
  const object: Json = {};
  for (const name of Object.keys(value)) object[name.includes('_u') ? writtenName(name) : name] = plain(value[name]);
  return object;
}

/** Reads records of the last schema. Those before it define the names that it uses. */
export function avroReader(sources: readonly string[]): (body: Buffer) => Json {
  const registry: Record<string, Type> = { long: EXACT_LONG };
  const typeHook = (schema: Schema, options: object): Type | undefined => {
    const { type, items, values } = schema as { type?: unknown; items?: Schema; values?: Schema };
    // Connect's timestamps are {"type": "long", ...}, which would not be looked up by name.
    if (type === 'long') return EXACT_LONG;
    if (type === 'enum') return withWrittenSymbols(new avro.types.EnumType(schema, options));
    const inner = type === 'array' ? items : type === 'map' ? values : undefined;
    if (!inner || avro.Type.isType(inner)) return undefined;
    const guarded = stopAtEnd(avro.Type.forSchema(inner, options));
    return avro.Type.forSchema(
      { type, [type === 'array' ? 'items' : 'values']: guarded } as unknown as Schema,
      options,
    );
  };
  const types = sources.map((source) => avro.Type.forSchema(bareSchema(JSON.parse(source)), { registry, typeHook }));
  const type = types[types.length - 1];
  return (body) => plain(type.fromBuffer(body));
}
