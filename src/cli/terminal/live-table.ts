import { postsIn } from '../../panes/counts.js';
import type { WindowRecord } from '../../rollup/outputs.js';
import { totalsTable } from './totals-table.js';

const MOST_ROWS = 16;
const PIPED_EVERY_MS = 5000;

/** One window's polarity on standard output: redrawn in place on a terminal, and printed now and then elsewhere. */
export class LiveTable {
  private readonly latest = new Map<string, WindowRecord>();
  private linesShown = 0;
  private shown = { text: '', atMs: 0 };

  constructor(private readonly window: string) {}

  update(polarity: readonly WindowRecord[]): void {
    for (const record of polarity) if (record.window === this.window) this.latest.set(record.topic, record);
    if (process.stdout.isTTY || Date.now() - this.shown.atMs >= PIPED_EVERY_MS) this.draw();
  }

  draw(): void {
    const records = [...this.latest.values()];
    if (!this.shown.text && !records.some(postsIn)) return;
    const busiest =
      records.length > MOST_ROWS ? records.sort((a, b) => postsIn(b) - postsIn(a)).slice(0, MOST_ROWS) : records;
    const text = `${totalsTable(`last ${this.window}`, busiest)}\n`;
    if (text === this.shown.text && (this.linesShown > 0 || !process.stdout.isTTY)) return;
    this.clear();
    // Wrapping is off meanwhile, so that the lines can be counted.
    process.stdout.write(process.stdout.isTTY ? `\x1b[?7l${text}\x1b[?7h` : text);
    this.shown = { text, atMs: Date.now() };
    if (process.stdout.isTTY) this.linesShown = text.split('\n').length - 1;
  }

  clear(): void {
    if (this.linesShown > 0) process.stdout.write(`\x1b[${this.linesShown}F\x1b[J`);
    this.linesShown = 0;
  }
}
