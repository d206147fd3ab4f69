// Free of Node, so that a report's page can export as the API does.
import Papa from 'papaparse';
import { FORMULA } from './formula-guard.js';

/** Some spreadsheets split at semicolons and tabs too. */
const quotes = (cell: unknown): boolean => typeof cell === 'string' && /[;\t]/.test(cell);

/** Text that looks like a formula is kept as text. */
export function csvLines(rows: unknown[][]): string {
  return rows.length > 0 ? `${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes })}\r\n` : '';
}
