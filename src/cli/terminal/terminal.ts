import { once } from 'node:events';
import { whole } from '../../wording.js';

const REDRAW_MS = 200;

/** Strangers' text, with the controls that a terminal would obey made harmless. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n]+/g, ' ').replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

/** Writes a result, and waits while the reader is behind. */
export async function print(output: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(output)) await once(process.stdout, 'drain');
}

/** Tells the user something that is no part of the result. */
export function remark(message: string): void {
  process.stderr.write(`moodwire: ${printable(message)}\n`);
}

/** Lines up rows of cells: the columns of words to the left, and the others to the right. */
export function table(rows: readonly (readonly (string | number)[])[], wordColumns = 1): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = cells[0].map((_, column) => cells.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    cell[column < wordColumns ? 'padEnd' : 'padStart'](widths[column]);
  return cells.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}

/** A count that is redrawn in place on a terminal, and silent anywhere else. */
export class Progress {
  private count = 0;
  private drawnAtMs = performance.now();
  private isDrawn = false;

  constructor(private readonly unit: string) {}

  add(count: number): void {
    this.count += count;
    if (!process.stderr.isTTY || performance.now() - this.drawnAtMs < REDRAW_MS) return;
    this.drawnAtMs = performance.now();
    this.isDrawn = true;
    process.stderr.write(`\r${whole(this.count)} ${this.unit}\x1b[K`);
  }

  clear(): void {
    if (this.isDrawn) process.stderr.write('\r\x1b[K');
    this.isDrawn = false;
  }
}
