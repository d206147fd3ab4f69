import { InputError } from '../../errors.js';
import type { ReadOptions, Row } from '../files/row.js';
import { quoted } from '../parts/outcomes.js';
import { bestOf, type CellRow, checkedLayout, layoutsFor, likelyHeader } from './table-layout.js';
import { TableRows } from './table-rows.js';
import { openWorkbook, type Sheet } from './workbook.js';

const BATCH_ROWS = 500;
/** As in Excel. */
const MOST_COLUMNS = 16_384;

/** Fills a row's holes, and leaves out a note that stands to the right of the table. */
function filled(cells: string[], width: number): string[] {
  const row: string[] = new Array(width);
  for (let column = 0; column < width; column++) row[column] = cells[column] ?? '';
  return row;
}

function headOf(sheet: Sheet): CellRow[] {
  const head: CellRow[] = [];
  for (const row of sheet.rows()) if (row.cells.some((cell) => cell.trim()) && head.push(row) === BATCH_ROWS) break;
  const width = Math.min(MOST_COLUMNS, Math.max(...head.map(({ cells }) => cells.length)));
  return head.map(({ cells, line }) => ({ cells: filled(cells, width), line }));
}

function lengthOf(sheet: Sheet): number {
  let length = 0;
  for (const { cells } of sheet.rows()) if (cells.some(Boolean)) length++;
  return length;
}

/** Reads the longest visible sheet of posts, and any other with its columns. An export may open with a cover sheet. */
export async function* readXlsx(
  bytes: AsyncIterable<Buffer>,
  name: string,
  options: ReadOptions,
): AsyncGenerator<Row[]> {
  const all = await openWorkbook(bytes, name);
  const titles = (some: Sheet[]): string => some.map(({ title }) => quoted(title)).join(', ');
  const sheets = all
    .filter(({ title, isHidden }) => (options.sheet ? options.sheet.toLowerCase() === title.toLowerCase() : !isHidden))
    .map((sheet) => {
      const head = headOf(sheet);
      return { ...sheet, firstRow: likelyHeader(head), layout: bestOf(layoutsFor(head, '', options, true)) };
    });
  if (sheets.length === 0) throw new InputError(`${name} has no such sheet. The sheets are ${titles(all)}`);
  const tables = sheets.filter(({ layout }) => layout);
  const rivals = tables.length > 0 ? tables : sheets;
  const lengths = rivals.length > 1 ? rivals.map(lengthOf) : [0];
  const { layout: mainLayout, firstRow } = rivals[lengths.indexOf(Math.max(...lengths))];
  if (firstRow.length === 0) throw new InputError(`${name} is empty`);
  const header = checkedLayout(name, mainLayout, firstRow, options).header?.join();
  const others = tables.filter(({ layout }) => layout?.header?.join() !== header);
  const unread = [...others, ...all.filter(({ isHidden }) => isHidden && !options.sheet)];
  const note = unread.length > 0 ? `; not read: sheet ${titles(unread)} (--sheet)` : '';
  const onLayout = (file: string, layout: string): void => options.onLayout?.(file, layout + note);

  for (const sheet of tables.filter((table) => !others.includes(table))) {
    const title = all.length > 1 ? `${name} [${sheet.title}]` : name;
    const layout = checkedLayout(title, sheet.layout, firstRow, options);
    const rows = new TableRows(title, layout, { ...options, onLayout });
    let count = 0;
    for (const { cells, line } of sheet.rows()) {
      rows.row(filled(cells, layout.width), line);
      if (++count % BATCH_ROWS === 0) yield rows.take();
    }
    yield rows.take();
  }
}
