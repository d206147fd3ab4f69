import { MAX_NESTING } from './decode-options.js';

// biome-ignore lint/suspicious/noExplicitAny: shapes probe strangers' JSON with `?.`, and `toPost` checks what they find.
export type Json = any;

export const isObject = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const listOf = (value: unknown): Json[] => (Array.isArray(value) ? value : []);

export function isTooDeep(value: Json, depth = 1): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth > MAX_NESTING) return true;
  if (Array.isArray(value)) return value.some((item) => isTooDeep(item, depth + 1));
  for (const name in value) if (typeof value[name] === 'object' && isTooDeep(value[name], depth + 1)) return true;
  return false;
}

const LONG_INTEGER = /([:,[]\s*)(-?[1-9]\d{15,})(?=\s*[,\]}])/g;
const STRING_OR_LONG_INTEGER = /("[^"\\]*(?:\\.[^"\\]*)*")|(?<![\d.eE+-])(-?[1-9]\d{15,})(?![\d.eE])/g;

/** Like `JSON.parse`, but integers too long for a double are kept as strings. */
export function parseExactly(json: string): Json {
  try {
    return JSON.parse(json.replace(LONG_INTEGER, '$1"$2"'));
  } catch {
    // Quotes that land inside a string always break it. Stepping over each string is sure, but three times slower.
    return JSON.parse(json.replace(STRING_OR_LONG_INTEGER, (_, text, integer) => text ?? `"${integer}"`));
  }
}

/** An object or a list, as such or as the JSON text that a table's cell holds. */
export function objectIn(value: unknown): object | undefined {
  if (typeof value !== 'string') return typeof value === 'object' ? (value ?? undefined) : undefined;
  try {
    return value[0] === '{' || value[0] === '[' ? JSON.parse(value) : undefined;
  } catch {
    return undefined;
  }
}

export const asciiJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
