import { MAX_NESTING } from '../decode-options.js';
import type { Json } from '../json.js';

/** The members to keep: each whole, or with only some of its own. */
export interface Wanted {
  [name: string]: Wanted | true;
}

const MOST_BYTES = 65_536;
const INVALID = -1;

enum Byte {
  Space = 32,
  Quote = 34,
  Comma = 44,
  Minus = 45,
  Point = 46,
  Zero = 48,
  Colon = 58,
  OpenList = 91,
  Backslash = 92,
  CloseList = 93,
  LetterE = 101,
  LetterU = 117,
  OpenObject = 123,
  CloseObject = 125,
}

/** Four letters, read as one little-endian number. */
enum Word {
  Null = 0x6c6c756e,
  True = 0x65757274,
  Fals = 0x736c6166,
}

const ESCAPE = /^\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/;

// A zero after the last byte stops every loop, and four bytes can be read from anywhere before it.
const input = Buffer.alloc(MOST_BYTES + 8);
const output = Buffer.alloc(MOST_BYTES + 8, '[');
const inputWords = new DataView(input.buffer, input.byteOffset);
const outputWords = new DataView(output.buffer, output.byteOffset);
const IS_SHORT_ESCAPE = Uint8Array.from({ length: 256 }, (_, byte) => +ESCAPE.test(`\\${String.fromCharCode(byte)}`));
const IS_HEX = Uint8Array.from({ length: 256 }, (_, byte) => +ESCAPE.test(`\\u000${String.fromCharCode(byte)}`));
const owners: Json[] = [];
const names: string[] = [];
let keptCount = 0;
let outputEnd = 0;
let lastEscapeAt = 0;

/** The next quote, backslash or control character. Testing four bytes at once saves a fifth of a status's decoding. */
function nextSpecial(start: number): number {
  for (let at = start; ; at += 4) {
    const word = inputWords.getInt32(at, true);
    // A subtraction sets the top bit of each byte that is too small: flipped so, a quote is as small as a control.
    const found = (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080;
    if (found !== 0) return at + ((31 - Math.clz32(found & -found)) >> 3);
  }
}

// Each function below takes where something begins, and gives where it ends, or INVALID.

function skipString(start: number): number {
  let at = nextSpecial(start + 1);
  while (input[at] === Byte.Backslash) {
    lastEscapeAt = at;
    if (!IS_SHORT_ESCAPE[input[at + 1]]) {
      const isHex = IS_HEX[input[at + 2]] & IS_HEX[input[at + 3]] & IS_HEX[input[at + 4]] & IS_HEX[input[at + 5]];
      if (input[at + 1] !== Byte.LetterU || !isHex) return INVALID;
    }
    at = nextSpecial(at + 2);
  }
  return input[at] === Byte.Quote ? at + 1 : INVALID;
}

function skipDigits(start: number): number {
  let at = start;
  while (input[at] >= Byte.Zero && input[at] < Byte.Zero + 10) at++;
  return at > start ? at : INVALID;
}

const skipSpace = (at: number): number => (input[at] === Byte.Space ? at + 1 : at);

function skipName(start: number): number {
  const end = input[start] === Byte.Quote ? skipString(start) : INVALID;
  return end >= 0 && input[end] === Byte.Colon ? end + 1 : INVALID;
}

function skipValue(start: number, depth: number): number {
  const first = input[start];
  if (first === Byte.Quote) return skipString(start);
  if (first === Byte.OpenObject || first === Byte.OpenList) return skipItems(start, depth + 1);
  const word = inputWords.getInt32(start, true);
  if (word === Word.Null || word === Word.True) return start + 4;
  if (word === Word.Fals) return input[start + 4] === Byte.LetterE ? start + 5 : INVALID;
  const digitsAt = first === Byte.Minus ? start + 1 : start;
  const end = input[digitsAt] === Byte.Zero ? digitsAt + 1 : skipDigits(digitsAt);
  return end >= 0 && input[end] === Byte.Point ? skipDigits(end + 1) : end;
}

function skipItems(start: number, depth: number): number {
  const close = input[start] === Byte.OpenObject ? Byte.CloseObject : Byte.CloseList;
  if (depth > MAX_NESTING) return INVALID;
  if (input[start + 1] === close) return start + 2;
  for (let at = start + 1; ; at = skipSpace(at + 1)) {
    if (close === Byte.CloseObject) at = skipName(at);
    if (at >= 0) at = skipValue(skipSpace(at), depth);
    if (at < 0 || input[at] !== Byte.Comma) return at >= 0 && input[at] === close ? at + 1 : INVALID;
  }
}

/** Adds a value to the list in `output`, which is parsed at one go. */
function keep(owner: Json, name: string, start: number, end: number): void {
  owner[name] = null;
  if (inputWords.getInt32(start, true) === Word.Null) return;
  owners[keptCount] = owner;
  names[keptCount++] = name;
  for (let at = 0; at < end - start; at += 4)
    outputWords.setInt32(outputEnd + at, inputWords.getInt32(start + at, true), true);
  outputEnd += end - start;
  output[outputEnd++] = Byte.Comma;
}

interface Member {
  name: string;
  inner: Members | undefined;
  /** Another with the same hash. */
  next: Member | undefined;
}

const SLOTS = 256;
const slotOf = (length: number, first: number, last: number): number => (length * 61 + first * 131 + last * 7) % SLOTS;

/** The wanted members of one kind of object, by a hash of their names. */
class Members {
  /** Objects made from it share one shape, whatever the order of their members, which V8 reads far faster. */
  readonly blank: Json = {};
  private readonly bySlot: (Member | undefined)[] = new Array(SLOTS).fill(undefined);

  constructor(wanted: Wanted) {
    for (const [name, inner] of Object.entries(wanted)) {
      const slot = slotOf(name.length, name.charCodeAt(0), name.charCodeAt(name.length - 1));
      this.bySlot[slot] = { name, inner: inner === true ? undefined : new Members(inner), next: this.bySlot[slot] };
      this.blank[name] = undefined;
    }
  }

  /** The one whose name lies in the input from `start` to `end`. */
  named(start: number, end: number): Member | undefined {
    for (let member = this.bySlot[slotOf(end - start, input[start], input[end - 1])]; member; member = member.next) {
      const { name } = member;
      let at = 0;
      while (at < name.length && name.charCodeAt(at) === input[start + at]) at++;
      if (at === name.length && start + at === end) return member;
    }
    return undefined;
  }
}

function pickObject(start: number, depth: number, members: Members, picked: Json): number {
  let at = start + 1;
  for (let hasMore = input[at] !== Byte.CloseObject; hasMore; ) {
    const nameAt = at;
    at = skipName(nameAt);
    if (at < 0 || lastEscapeAt > nameAt) return INVALID;
    const member = members.named(nameAt + 1, at - 2);
    const valueAt = skipSpace(at);
    if (member && picked[member.name] !== undefined) return INVALID;
    if (member?.inner && input[valueAt] === Byte.OpenObject) {
      picked[member.name] = { ...member.inner.blank };
      at = pickObject(valueAt, depth + 1, member.inner, picked[member.name]);
    } else {
      at = skipValue(valueAt, depth);
      if (member && at >= 0) keep(picked, member.name, valueAt, at);
    }
    if (at < 0) return INVALID;
    hasMore = input[at] === Byte.Comma;
    if (hasMore) at = skipSpace(at + 1);
  }
  return input[at] === Byte.CloseObject ? at + 1 : INVALID;
}

/**
 * Makes a function that parses only the wanted members of a JSON object, for a third of what parsing it all would cost.
 * It checks every byte that it leaves out. It gives undefined for what is invalid, and for what is merely unusual (very
 * large, indented, with an exponent, an escaped or a repeated name), so that JSON.parse alone decides what is rejected.
 */
export function jsonPruner(wanted: Wanted): (json: Buffer | string) => Json {
  const members = new Members(wanted);
  return (json) => {
    if (json.length > MOST_BYTES) return undefined;
    const length = typeof json === 'string' ? input.write(json) : json.copy(input);
    if (length > MOST_BYTES || input[0] !== Byte.OpenObject) return undefined;
    input[length] = lastEscapeAt = keptCount = 0;
    outputEnd = 1;
    const picked = { ...members.blank };
    const end = pickObject(0, 1, members, picked);
    const isWhole = end === length || (end >= 0 && /^[\r\n]+$/.test(input.toString('latin1', end, length)));
    if (!isWhole) return undefined;
    if (keptCount === 0) return picked;
    output[outputEnd - 1] = Byte.CloseList;
    const values = JSON.parse(output.toString('utf8', 0, outputEnd));
    for (let index = 0; index < keptCount; index++) owners[index][names[index]] = values[index];
    return picked;
  };
}
