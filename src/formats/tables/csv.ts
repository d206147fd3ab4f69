import { InputError } from '../../errors.js';
import { lineBlocks, SizeLimit } from '../files/lines.js';
import type { ReadOptions, Row, TextFile } from '../files/row.js';
import { CellSplitter } from './cell-splitter.js';
import {
  bestOf,
  type CellRow,
  checkedLayout,
  isName,
  layoutsFor,
  likelyHeader,
  type TableLayout,
  widthOf,
} from './table-layout.js';
import { TableRows } from './table-rows.js';

const DELIMITERS = [',', '\t', ';', '|'];

function headRows(head: string, delimiter: string, options: ReadOptions): CellRow[] {
  const rows: CellRow[] = [];
  const row = (cells: string[], line: number): unknown => widthOf(cells) > 0 && rows.push({ cells, line });
  new CellSplitter(delimiter, new SizeLimit(options)).split(`${head}\n`, true, { row, broken: () => {} });
  return rows;
}

const looksLikeHeader = (rows: CellRow[]): boolean =>
  rows.length > 2 &&
  rows[0].cells.length > 1 &&
  rows[0].cells.every(isName) &&
  rows.slice(0, -1).every(({ cells }) => cells.length === rows[0].cells.length);

/** In `id, text, date` the space is part of the separator, or no quote after it would open a cell. */
function withSpacedDelimiter(layout: TableLayout, head: string, options: ReadOptions): TableLayout {
  const { header, delimiter, width, firstLine, fit, sample } = layout;
  if (width === 1 || !header?.slice(1).every((cell) => cell.startsWith(' '))) return layout;
  // The rows may not be spaced as the header is.
  const tight = sample.filter((cells) => /^\S/.test(cells[1] ?? '')).length;
  if (tight * 2 > sample.length || new RegExp(`[${delimiter}]"[^"${delimiter}\\s]`).test(head)) return layout;
  const spaced = layoutsFor(headRows(head, `${delimiter} `, options), `${delimiter} `, options, true);
  return spaced.find((other) => other.firstLine === firstLine && other.fit >= fit) ?? layout;
}

/** Finds the separator, the header and the columns. Unless `isTable`, the file may turn out to be plain text. */
export function findLayout({ name, head }: TextFile, options: ReadOptions, isTable: boolean): TableLayout | undefined {
  if (isTable && head.trim() === '') throw new InputError(`${name} is empty`);
  const delimiters =
    options.format === 'tsv' ? ['\t'] : DELIMITERS.filter((mark) => mark === ',' || head.includes(mark));
  const splits = delimiters.map((delimiter) => headRows(head, delimiter, options));
  const layout = bestOf(splits.flatMap((rows, index) => layoutsFor(rows, delimiters[index], options, isTable)));
  if (!isTable && !layout && !splits.some(looksLikeHeader)) return undefined;
  const [widest] = splits.map(likelyHeader).sort((left, right) => right.length - left.length);
  if (widest.length === 0) throw new InputError(`${name} is not CSV or TSV; give its kind with --format`);
  return withSpacedDelimiter(checkedLayout(name, layout, widest, options), head, options);
}

export async function* readCsv(file: TextFile, layout: TableLayout, options: ReadOptions): AsyncGenerator<Row[]> {
  const limit = new SizeLimit(options);
  const splitter = new CellSplitter(layout.delimiter, limit, layout.corpus !== 'semeval' || file.head.startsWith('"'));
  const rows = new TableRows(file.name, layout, options);
  for await (const block of lineBlocks(file.chunks, limit.bytes)) {
    splitter.split(block, false, rows);
    yield rows.take();
  }
  splitter.split('', true, rows);
  yield rows.take();
}
