import { DEFAULT_MAX_RECORD_BYTES, type DecodeOptions } from '../decode-options.js';
import { tooLarge } from '../parts/outcomes.js';
import type { Decoded } from '../post.js';
import type { Row, TextFile } from './row.js';

/** The limit on one row of a file. */
export class SizeLimit {
  readonly bytes: number;

  constructor(options: DecodeOptions) {
    this.bytes = options.maxRecordBytes ?? DEFAULT_MAX_RECORD_BYTES;
  }

  refusal(text: string): Decoded | undefined {
    return text.length * 3 > this.bytes && Buffer.byteLength(text) > this.bytes ? tooLarge(this.bytes) : undefined;
  }

  /** Gives a rejected row the text that it came from. */
  withRaw(row: Row, text: string): Row {
    if (row.kind === 'reject') row.raw ??= Buffer.from(text.slice(0, this.bytes)).toString('utf8', 0, this.bytes);
    return row;
  }

  /** Adds to `rows` whatever was read from `text`. */
  collect(rows: Row[], read: Row | Row[] | undefined, text: string): void {
    if (Array.isArray(read)) for (const row of read) rows.push(row);
    else if (read) rows.push(this.withRaw(read, text));
  }
}

/** Blocks of whole lines, each ending in \n. A line that runs past the limit is cut, though left over the limit. */
export async function* lineBlocks(chunks: AsyncIterable<string>, mostLength: number): AsyncGenerator<string> {
  let partial = '';
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf('\n') + 1;
    if (end > 0) {
      yield partial + chunk.slice(0, end);
      partial = chunk.slice(end);
    } else if (partial.length <= mostLength) partial += chunk;
  }
  if (partial) yield `${partial}\n`;
}

/** Reads a file line by line. `read` returns nothing for a line that is not a row. */
export async function* mapLines(
  file: TextFile,
  limit: SizeLimit,
  read: (text: string, line: number) => Row | Row[] | undefined,
  mostLength = limit.bytes,
): AsyncGenerator<Row[]> {
  let line = 0;
  for await (const block of lineBlocks(file.chunks, mostLength)) {
    const rows: Row[] = [];
    for (let start = 0, end = block.indexOf('\n'); end >= 0; start = end + 1, end = block.indexOf('\n', start)) {
      // Files that were joined together keep a byte-order mark at each seam.
      const text = block.slice(block.charCodeAt(start) === 0xfeff ? start + 1 : start, end);
      limit.collect(rows, read(text, ++line), text);
    }
    yield rows;
  }
}
