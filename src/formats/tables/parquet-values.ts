import { isUtf8 } from 'node:buffer';
import {
  DuckDBBlobValue,
  type DuckDBType,
  DuckDBTypeId,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
} from '@duckdb/node-api';
import { parseExactly } from '../json.js';
import { asRounded } from './frames.js';

/** Up to here, four bytes hold every whole number. */
const MOST_EXACT_FLOAT = 2 ** 24;
/** What any value costs, even a null. */
export const VALUE_BYTES = 8;

/** Older writers do not mark their text as text, so bytes are text if they can be. Any others are a picture or the like. */
export const toJson: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (value instanceof DuckDBBlobValue) return isUtf8(value.bytes) ? Buffer.from(value.bytes).toString() : null;
  if (typeof value === 'string' && type.alias === 'JSON') return parseExactly(`[${value}]`)[0];
  if (type.typeId === DuckDBTypeId.FLOAT && Number(value) > MOST_EXACT_FLOAT) return asRounded(Number(value));
  return JsonDuckDBValueConverter(value, type, converter);
};

/** SQL for the bytes of `value`, which unpacks none of its texts. */
export function bytesOf(value: string, type: DuckDBType): string {
  const plus = (bytes: string): string => `${VALUE_BYTES} + coalesce(${bytes}, 0)`;
  const inList = (list: string, item: DuckDBType): string =>
    plus(`list_sum(list_transform(${list}, lambda item: ${bytesOf('item', item)}))`);
  switch (type.typeId) {
    case DuckDBTypeId.VARCHAR:
      return plus(`strlen(${value})`);
    case DuckDBTypeId.VARIANT:
      return plus(`strlen(${value}::VARCHAR)`);
    case DuckDBTypeId.BLOB:
      return plus(`octet_length(${value})`);
    case DuckDBTypeId.LIST:
    case DuckDBTypeId.ARRAY:
      return inList(value, type.valueType);
    case DuckDBTypeId.MAP:
      return `${inList(`map_keys(${value})`, type.keyType)} + ${inList(`map_values(${value})`, type.valueType)}`;
    case DuckDBTypeId.STRUCT:
      return totalOf(type.entryTypes.map((entry, at) => bytesOf(`struct_extract_at(${value}, ${at + 1})`, entry)));
    default:
      return String(VALUE_BYTES);
  }
}

/** In halves, as a long chain of sums would be too deep for the parser. */
export function totalOf(terms: string[]): string {
  const half = terms.length >> 1;
  return half > 0 ? `(${totalOf(terms.slice(0, half))}) + (${totalOf(terms.slice(half))})` : (terms[0] ?? '0');
}
