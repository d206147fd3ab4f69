// Free of Node, so that a report's page can export as the API does.
import Papa from 'papaparse';

/** A spreadsheet would run text that starts so, even after blanks. An author's own ' gets one more, to tell it from ours. */
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** Some spreadsheets split at semicolons and tabs too. */
const quotes = (cell: unknown): boolean => typeof cell === 'string' && /[;\t]/.test(cell);

/** A cell's text as it was before `csvLines` wrote it. */
export const unguarded = (cell: string): string => (cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell);

/** Text that looks like a formula is kept as text. */
export function csvLines(rows: unknown[][]): string {
  return rows.length > 0 ? `${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes })}\r\n` : '';
}
