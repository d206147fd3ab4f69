import Papa from 'papaparse';
import { countOf } from '../files/count-of.js';
import type { SizeLimit } from '../files/lines.js';
import { reject } from '../parts/outcomes.js';
import type { Decoded } from '../post.js';

export interface CellSink {
  row(cells: string[], line: number): void;
  broken(why: Decoded, line: number, text: string): void;
}

const BAD_QUOTES = reject('bad_quotes', 'a quote is not closed, or is not doubled inside a quoted cell');

/** The cells of a line whose writer did not double the quotes inside them. Undefined unless those come in pairs. */
function cellsWithBareQuotes(line: string, delimiter: string): string[] | undefined {
  const cells: string[] = [];
  let open: string | undefined;
  let quotes = 0;
  for (const piece of line.split(delimiter)) {
    if (open === undefined && piece[0] !== '"') cells.push(piece);
    else {
      open = open === undefined ? piece : open + delimiter + piece;
      quotes += countOf(piece, '"');
      if (quotes % 2 > 0 || !piece.endsWith('"')) continue;
      cells.push(open.slice(1, -1));
      open = undefined;
    }
  }
  return open === undefined ? cells : undefined;
}

/** Splits blocks of lines into rows of cells. A row with bad quoting costs its first line and no other. */
export class CellSplitter {
  private readonly parser: Papa.Parser;
  private pending = '';
  private line = 1;

  constructor(
    private readonly delimiter: string,
    private readonly limit: SizeLimit,
    isQuoted = true,
  ) {
    this.parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: isQuoted ? undefined : true });
  }

  split(block: string, isLast: boolean, sink: CellSink): void {
    let text = this.pending + block;
    // After a fault the parser gets a little text, then twice as much each time, so that many faults stay cheap.
    let reach = text.length;
    while (text) {
      const end = text.indexOf('\n', reach) + 1 || text.length;
      const { used, isFaulty } = this.parse(text.slice(0, end), sink);
      const hasSeenAll = end === text.length;
      text = text.slice(used);
      reach = end * 2;
      if (!isFaulty && !hasSeenAll) continue;
      if (!isFaulty && (!text || (!isLast && text.length <= this.limit.bytes))) break;
      text = this.takeLine(text, sink);
      reach = 0;
    }
    this.pending = text;
  }

  /** Passes on the sound rows at the start of `text`. */
  private parse(text: string, sink: CellSink): { used: number; isFaulty: boolean } {
    const { data, errors, meta } = this.parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
    const count = errors[0]?.row ?? data.length;
    const isOneLineEach = errors.length === 0 && countOf(text, '\n') === count;
    const firstLine = this.line;
    for (let index = 0; index < count; index++) {
      sink.row(data[index], this.line++);
      if (!isOneLineEach) for (const cell of data[index]) this.line += countOf(cell, '\n');
    }
    if (errors.length === 0) return { used: meta.cursor, isFaulty: false };
    let used = 0;
    for (let line = firstLine; line < this.line; line++) used = text.indexOf('\n', used) + 1;
    return { used, isFaulty: true };
  }

  /** Tab-separated files are often written with no quoting at all, so there a stray quote is just a character. */
  private takeLine(text: string, sink: CellSink): string {
    const end = text.indexOf('\n');
    const line = text.slice(0, end);
    const refusal = this.limit.refusal(line);
    const cells = this.delimiter === '\t' ? line.split('\t') : cellsWithBareQuotes(line, this.delimiter);
    if (cells && !refusal) sink.row(cells, this.line++);
    else sink.broken(refusal ?? BAD_QUOTES, this.line++, line);
    return text.slice(end + 1);
  }
}
