import { SCORE_SCALE } from '../scoring/verdict.js';
import { codeAt } from '../text/characters.js';

enum Code {
  Quote = 0x22,
  Minus = 0x2d,
  Point = 0x2e,
  Zero = 0x30,
  Backslash = 0x5c,
}

const LEAST_BYTES = 4096;
/** By UTF-16 code unit: 1 for the ASCII that needs no escape. */
const IS_PLAIN = new Uint8Array(0x10000).fill(1, 0x20, 0x7f);
IS_PLAIN[Code.Quote] = IS_PLAIN[Code.Backslash] = 0;
/** JSON allows these controls as they are, but a terminal that shows the output would obey them. */
const RAW_CONTROLS = /[\u007f-\u009f]/g;

/** ASCII that is written for post after post, such as a field's name, packed eight bytes to a number. */
export class Fixed {
  readonly length: number;
  readonly eights: number[];

  constructor(text: string) {
    const bytes = Buffer.from(text.padEnd(8 * Math.ceil(text.length / 8)));
    this.length = text.length;
    this.eights = Array.from({ length: bytes.length / 8 }, (_, index) => bytes.readDoubleLE(8 * index));
  }
}

/**
 * JSON written straight into one growing buffer. Joining a record from strings and then encoding it costs more than
 * scoring the post, and most of that is garbage.
 */
export class JsonBytes {
  length = 0;
  private bytes = Buffer.allocUnsafeSlow(LEAST_BYTES);
  private numbers = new DataView(this.bytes.buffer);

  fixed({ length, eights }: Fixed): void {
    this.reserve(length + 8);
    for (let index = 0; index < eights.length; index++)
      this.numbers.setFloat64(this.length + 8 * index, eights[index], true);
    this.length += length;
  }

  /** Any text as it is, in UTF-8. */
  raw(text: string): void {
    const { length } = text;
    const bytes = this.reserve(3 * length);
    const start = this.length;
    let allBits = 0;
    for (let at = 0; at < length; at++) {
      const code = codeAt(text, at);
      bytes[start + at] = code;
      allBits |= code;
    }
    this.length += allBits < 0x80 ? length : bytes.write(text, start);
  }

  string(text: string): void {
    const { length } = text;
    const bytes = this.reserve(length + 2);
    let end = this.length;
    bytes[end++] = Code.Quote;
    for (let at = 0; at < length; at++) {
      const code = codeAt(text, at);
      if (IS_PLAIN[code] === 0) {
        this.value(text);
        return;
      }
      bytes[end++] = code;
    }
    bytes[end++] = Code.Quote;
    this.length = end;
  }

  /** One digit before the point, and no zero at the end. */
  score(score: number | null): void {
    if (score === null) {
      this.raw('null');
      return;
    }
    const bytes = this.reserve(1);
    const units = Math.round(Math.abs(score) * SCORE_SCALE) | 0;
    bytes[this.length] = Code.Minus;
    this.length += Number(score < 0 && units > 0);
    this.decimal(units, 1, 4);
    while (this.bytes[this.length - 1] === Code.Zero) this.length--;
    if (this.bytes[this.length - 1] === Code.Point) this.length--;
  }

  /** A whole number below 2^31, as so many digits before a point and after it. */
  decimal(units: number, before: number, after: number): void {
    const bytes = this.reserve(before + 1 + after);
    const point = this.length + before;
    bytes[point] = Code.Point;
    for (let at = point + after, rest = units | 0; at >= this.length; at -= at === point + 1 ? 2 : 1) {
      const tens = (rest / 10) | 0;
      bytes[at] = Code.Zero + rest - 10 * tens;
      rest = tens;
    }
    this.length = point + 1 + after;
  }

  /** By the slow and general way. */
  value(value: unknown): void {
    const json = JSON.stringify(value).replace(RAW_CONTROLS, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
    this.length += this.reserve(3 * json.length).write(json, this.length);
  }

  view(start: number, end: number): Buffer {
    return this.bytes.subarray(start, end);
  }

  /** Hands over what was written, and starts afresh with room for as much again. */
  take(): Buffer {
    const written = this.view(0, this.length);
    this.length = 0;
    if (written.length > 0) this.move(1.25 * written.length);
    return written;
  }

  private reserve(count: number): Buffer {
    if (this.length + count > this.bytes.length) this.move(1.5 * (this.length + count));
    return this.bytes;
  }

  private move(size: number): void {
    const bytes = Buffer.allocUnsafeSlow(Math.max(LEAST_BYTES, Math.ceil(size)));
    this.bytes.copy(bytes, 0, 0, this.length);
    this.bytes = bytes;
    this.numbers = new DataView(bytes.buffer);
  }
}
