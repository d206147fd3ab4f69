import { findColumns } from '../columns/find-columns.js';
import type { ReadOptions, Row } from '../files/row.js';
import { isObject, type Json, listOf } from '../json.js';
import { ownTable } from './own-table.js';
import { bestOf, checkedLayout, layoutsFor, widthOf } from './table-layout.js';
import { TableRows } from './table-rows.js';

const HEAD_ROWS = 500;
/** Records that share so few keys are no frame, and as a table would grow with the square of their number. */
const MOST_CELLS_A_VALUE = 20;

interface Frame {
  header: string[];
  records: unknown[][];
}

/** A float too large to hold every whole number is spelt as a spreadsheet spells it, and so is taken for no exact id. */
export const asRounded = (value: number): string => value.toExponential(16).toUpperCase();

function cellOf(value: unknown): string {
  if (typeof value === 'number' && value > Number.MAX_SAFE_INTEGER) return asRounded(value);
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

/** The records are numbered from 1, so the header is line 0. */
function tableFor(name: string, { header, records }: Frame, options: ReadOptions): TableRows {
  const head = [header, ...records.slice(0, HEAD_ROWS)].map((values, line) => ({ cells: values.map(cellOf), line }));
  const filled = head.filter(({ cells }) => widthOf(cells) > 0);
  const layout = bestOf(layoutsFor(filled, '', options, true));
  return new TableRows(name, checkedLayout(name, layout, header, options), options);
}

/** Reads a data frame's records: as a table if they are flat, and with `rowOf` if they are a service's nested ones. */
export function frameReader(
  name: string,
  header: string[],
  rowOf: (value: Json, line: number) => Row,
  options: ReadOptions,
): (records: unknown[][]) => Row[] {
  let table: TableRows | false | undefined;
  let count = 0;
  return (records) => {
    table ??=
      (ownTable(header) !== undefined || !records.some((values) => values.some(isObject))) &&
      tableFor(name, { header, records }, options);
    if (table) {
      for (const values of records) table.row(values.map(cellOf), ++count);
      return table.take();
    }
    return records.map((values) => {
      // A frame has a null wherever a record had no such member.
      const members = header.map((key, column) => [key, values[column]]).filter(([, value]) => value !== null);
      return rowOf(Object.fromEntries(members), ++count);
    });
  };
}

const isKeyedByRow = (value: unknown): boolean =>
  isObject(value) && Object.keys(value as object).every((key) => /^\d+$|^\d{4}-\d\d-\d\dT/.test(key));

/** pandas leaves out the name of a frame's index. Its values tell a time in milliseconds, or a post's id. */
function withIndex(index: unknown[], header: string[], records: unknown[][]): Frame {
  const all = (pattern: RegExp): boolean => index.every((key) => pattern.test(String(key)));
  const role = all(/^\d{15,}$/) ? 'id' : all(/^1\d{12}$|^\d{4}-\d\d-\d\dT/) ? 'date' : undefined;
  if (!role || index.length === 0 || findColumns(header).columns[role] !== undefined) return { header, records };
  return { header: [...header, role], records: records.map((values, row) => [...values, index[row]]) };
}

/** A frame as pandas writes it by columns (its default), by index or split, or as a dictionary of lists. */
export function frameIn(json: Json): Frame | undefined {
  if (Array.isArray(json.columns) && Array.isArray(json.data) && json.data.every(Array.isArray))
    return withIndex(listOf(json.index), json.columns.map(cellOf), json.data);
  const values: Json[] = Object.values(json);
  if (values.length === 0) return undefined;
  if (isKeyedByRow(json) && values.every(isObject)) {
    const keys = values.flatMap(Object.keys);
    const header = [...new Set(keys)];
    if (header.length * values.length > MOST_CELLS_A_VALUE * keys.length) return undefined;
    const records = values.map((record) => header.map((key) => record[key] ?? null));
    return withIndex(Object.keys(json), header, records);
  }
  if (!values.every((value) => Array.isArray(value) || (values.length > 1 ? isObject(value) : isKeyedByRow(value))))
    return undefined;
  const rows = Object.keys(values[0]);
  const columns: unknown[][] = values.map(Object.values);
  const isAligned = (column: unknown[], at: number): boolean =>
    column.length === rows.length && rows.every((row, index) => values[at][row] === column[index]);
  if (rows.length === 0 || !columns.every(isAligned)) return undefined;
  const records = rows.map((_, row) => columns.map((column) => column[row]));
  return withIndex(rows, Object.keys(json), records);
}
