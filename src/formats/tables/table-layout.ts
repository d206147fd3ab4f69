import { InputError } from '../../errors.js';
import type { Collector } from '../columns/collectors.js';
import { type Columns, findColumns, isDate } from '../columns/find-columns.js';
import { foldName, namedFields, ROLES } from '../columns/roles.js';
import { labelNamed } from '../files/labels.js';
import type { ReadOptions } from '../files/row.js';
import { quoted } from '../parts/outcomes.js';
import { isPythonBytes } from '../parts/python-text.js';
import { ownTable } from './own-table.js';

const MAX_TITLE_ROWS = 30;
const NAMING_ROWS = 200;
/** A tweet's id, perhaps as a spreadsheet left it. */
const LONG_ID = /^\d[\d.,]{4,}(?:E\+\d+)?$/i;

export interface TableLayout {
  /** Empty where the cells were never text, as in a spreadsheet. */
  delimiter: string;
  columns: Columns;
  collector?: Collector;
  width: number;
  /** The first line of posts. */
  firstLine: number;
  header?: string[];
  corpus?: 'stanford' | 'semeval';
  /** The posts' rows in the head of the file. */
  sample: string[][];
  /** The share of those rows that bear the columns out. */
  fit: number;
}

export interface CellRow {
  cells: string[];
  line: number;
}

type Found = Pick<TableLayout, 'columns' | 'corpus' | 'collector'>;

export const widthOf = (cells: string[]): number => cells.findLastIndex((cell) => cell.trim() !== '') + 1;
export const isName = (cell: string): boolean => /^(?:[\p{L}_][\p{L}\d_ .-]{0,30})?$/u.test(cell);
const isLabelWord = (cell = ''): boolean => labelNamed(cell) !== undefined;
const knownIn = ({ columns }: Found): number => Object.keys(columns).length;

/** The published corpora have no header, and are known by their cells. */
function corpusColumns(cells: string[], delimiter: string): Found | undefined {
  const [first, second, third] = cells.map((cell) => cell.trim());
  const width = widthOf(cells);
  if (width === 6 && /^[024]$/.test(first) && /^(\d*|[\d.,]+E\+\d+)$/.test(second) && /^$|\d:\d|\d{4}/.test(third))
    return { corpus: 'stanford', columns: { label: 0, id: 1, date: 2, topic: 3, author: 4, text: 5 } };
  const corpus = delimiter === '\t' ? 'semeval' : undefined;
  if (width === 4 && LONG_ID.test(first) && (isLabelWord(third) || /^(-?[012]|off topic)$/.test(third)))
    return { corpus, columns: { id: 0, topic: 1, label: 2, text: 3 } };
  if (width === 3 && LONG_ID.test(first) && isLabelWord(second))
    return { corpus, columns: { id: 0, label: 1, text: 2 } };
  // tweepy's best-known scripts write the text last, and no header.
  const date = width === 2 || (width === 3 && LONG_ID.test(first)) ? width - 2 : -1;
  if (date >= 0 && isPythonBytes(cells[date + 1]) && isDate(cells[date]))
    return { columns: { text: date + 1, date, ...(date > 0 && { id: 0 }) } };
  if (width === 2 && isLabelWord(first)) return { columns: { label: 0, text: 1 } };
  return width === 2 && isLabelWord(second) ? { columns: { text: 0, label: 1 } } : undefined;
}

/** The columns that this row names if it is a header, with the user's choices laid over them. */
function headerColumns(cells: string[], sample: string[][], options: ReadOptions): Found {
  const own = ownTable(cells);
  const { columns, collector } = own ? findColumns(own.named) : findColumns(cells, sample);
  for (const [role, name] of namedFields(options)) {
    const named = cells.findIndex((cell) => foldName(cell) === foldName(name));
    const index = named < 0 && /^\d+$/.test(name) ? Number(name) - 1 : named;
    for (const other of ROLES) if (columns[other] === index && other !== 'text') delete columns[other];
    columns[role] = index < cells.length ? index : -1;
  }
  if (options.textField) for (const role of ['title', 'spareText', 'originalText'] as const) delete columns[role];
  return { columns, collector };
}

/** The layout if the row at `index` is the header, or the first row of a corpus that has none. */
function layoutAt(rows: CellRow[], index: number, delimiter: string, options: ReadOptions): TableLayout | undefined {
  const { cells, line } = rows[index];
  const corpus = options.textField ? undefined : corpusColumns(cells, delimiter);
  const below = rows.slice(index + 1, index + 1 + NAMING_ROWS).map((row) => row.cells);
  const found = corpus ?? headerColumns(cells, below, options);
  const { columns } = found;
  if (!((columns.text ?? -1) >= 0)) return undefined;
  const hasHeader = !corpus && (!/^\d+$/.test(options.textField ?? '') || knownIn(findColumns(cells)) > 0);
  const known = knownIn(found);
  const above = rows.slice(0, index);
  const isFull = (row: CellRow): boolean => widthOf(row.cells) >= Math.max(2, widthOf(cells));
  // Below other full rows, this is no header but a row with a cell such as "tweet".
  if (hasHeader && known === 1 && above.some(isFull)) return undefined;

  const sample = rows.slice(hasHeader ? index + 1 : index).map((row) => row.cells);
  const fits = (row: string[]): boolean =>
    corpus ? !!corpusColumns(row, delimiter) : row.length >= widthOf(cells) && widthOf(row) <= cells.length;
  const fit = sample.length === 0 ? 1 : sample.filter(fits).length / sample.length;
  if (corpus && fit < 0.5) return undefined;
  // With no header, an odd row at the top is still a row, unless it is a title or names the columns.
  const title = above.findLast((row) => !isFull(row) || row.cells.every(isName));
  const firstLine = (hasHeader ? line : (title?.line ?? 0)) + 1;
  const header = hasHeader ? cells : undefined;
  return { ...found, delimiter, width: cells.length, firstLine, header, sample, fit };
}

/** A line of plain text may hold a comma and the word "text" or "negative", so a doubtful file must fit well. */
function isConvincing(layout: TableLayout, index: number): boolean {
  const { fit, width, header, sample } = layout;
  const known = knownIn(layout);
  if (fit < 0.8 || width === 1) return false;
  if (index > 0) return known > 1 && sample.length > index;
  const isProse = (header ?? sample[0]).some((cell) => cell.startsWith(' '));
  return !isProse || sample.length > 2 || (header !== undefined && known > 1);
}

const meritOf = (layout: TableLayout): number => knownIn(layout) + layout.fit + (layout.width > 1 ? 1 : 0);

export const bestOf = (layouts: TableLayout[]): TableLayout | undefined =>
  layouts.sort((left, right) => meritOf(right) - meritOf(left)).at(0);

/** The ways to read these rows. Unless `isTable`, they may be plain text. */
export function layoutsFor(rows: CellRow[], delimiter: string, options: ReadOptions, isTable: boolean): TableLayout[] {
  const layouts: TableLayout[] = [];
  for (let index = 0; index < Math.min(rows.length, MAX_TITLE_ROWS); index++) {
    const layout = layoutAt(rows, index, delimiter, options);
    if (!layout || !(isTable || isConvincing(layout, index))) continue;
    layouts.push(layout);
    // Only a title, such as "Tweets", is passed over in favour of a later row.
    if (knownIn(layout) > 1 || (layout.fit >= 0.5 && widthOf(rows[index].cells) === layout.width)) break;
  }
  return layouts;
}

/** The first row that is as full as most, and so no title. */
export function likelyHeader(rows: CellRow[]): string[] {
  const widths = rows.slice(0, NAMING_ROWS).map(({ cells }) => widthOf(cells));
  const usual = widths.toSorted((left, right) => left - right)[widths.length >> 1];
  return rows[widths.findIndex((width) => width >= usual)]?.cells ?? [];
}

/** The layout, if there is one and it has all that the user named. `firstRow` is shown if not. */
export function checkedLayout(
  name: string,
  layout: TableLayout | undefined,
  firstRow: string[],
  options: ReadOptions,
): TableLayout {
  const missing = namedFields(options).find(([role]) => layout?.columns[role] === -1)?.[1];
  const lacking = missing ?? options.fields?.find((field) => !layout?.header?.map(foldName).includes(foldName(field)));
  if (layout && !lacking) return layout;
  const wanted = layout ? lacking : options.textField;
  const fix = wanted
    ? `no column is called "${wanted}"`
    : 'found no column of text; give --text-field NAME|NUMBER, or --format text';
  throw new InputError(
    `${name}: ${fix}. The columns are ${(layout?.header ?? firstRow).slice(0, 30).map(quoted).join(', ')}`,
  );
}
