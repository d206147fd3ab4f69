import { isLetter, Letter } from '../text/characters.js';
import { extendHash, FIRST_HASH, fnvHash } from '../text/hash.js';
import type { Tokens } from '../text/tokens.js';

export const MISSING = -1;
const LOAD_FACTOR = 0.7;

/** Models store no strings, only these keys. 0 marks an empty slot, so no key is 0. */
export function keyOf(text: string, start = 0, end = text.length): number {
  return joinKeys(fnvHash(text, start, end), end - start);
}

/** The key of a token of plain letters, none stretched, with no string made; 0 for any other token. */
export function keyOfPlainWord({ codes, plainStart, plainEnd }: Tokens, index: number): number {
  let hash = FIRST_HASH;
  let run = 0;
  for (let at = plainStart[index], last = 0; at < plainEnd[index]; at++) {
    const code = codes[at] | Letter.CaseBit;
    run = code === last ? run + 1 : 1;
    if (!isLetter(code) || run > 2) return 0;
    hash = extendHash(hash, code);
    last = code;
  }
  return joinKeys(hash, plainEnd[index] - plainStart[index]);
}

export function joinKeys(first: number, second: number): number {
  let hash = Math.imul(first, 0x9e3779b1) ^ second;
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return hash ^ (hash >>> 13) || 1;
}

/** A hash table that is used as it lies in the model file. A key's slot is its index in the arrays beside it. */
export class KeyTable {
  private readonly slotsPerKey: number;

  constructor(readonly keys: Int32Array) {
    this.slotsPerKey = keys.length / 2 ** 32;
  }

  /** Keys that come first are found soonest. */
  static of(keys: Iterable<number>): KeyTable {
    const distinct = new Set(keys);
    const table = new KeyTable(new Int32Array(Math.ceil(distinct.size / LOAD_FACTOR) + 1));
    for (const key of distinct) table.keys[table.probe(key)] = key;
    return table;
  }

  slotOf(key: number): number {
    const slot = this.probe(key);
    return this.keys[slot] === 0 ? MISSING : slot;
  }

  /** The slot of a key, or the empty one where it would go. */
  private probe(key: number): number {
    const { keys } = this;
    let slot = ((key >>> 0) * this.slotsPerKey) | 0;
    while (keys[slot] !== key && keys[slot] !== 0) slot = slot + 1 === keys.length ? 0 : slot + 1;
    return slot;
  }
}

/** A table and its values by slot, from keys and their values. */
export function tabulate(values: ReadonlyMap<number, number>): { keys: Int32Array; values: Int16Array } {
  const table = KeyTable.of(values.keys());
  const bySlot = new Int16Array(table.keys.length);
  for (const [key, value] of values) bySlot[table.slotOf(key)] = value;
  return { keys: table.keys, values: bySlot };
}
