import { Counts } from './counts.js';
import { TopicNumbers } from './topic-numbers.js';

/** A row is a topic's number, its four counts, and its sum of scores in two parts. */
const ROW = 7;
const LOW_PART = 2 ** 30;
const GROWTH = 1.5;

/** One minute's rows, in the order of their topics' numbers. */
interface Rows {
  cells: Int32Array;
  length: number;
}

/** One partition's counts by minute and topic. As objects, two days of 200 topics would take six times the memory. */
export class CountsTable {
  private readonly rowsByMinute = new Map<number, Rows>();

  constructor(private readonly topics = new TopicNumbers()) {}

  get(minute: number, topic: string): Counts | undefined {
    const rows = this.rowsByMinute.get(minute);
    if (!rows) return undefined;
    const number = this.topics.of(topic);
    const at = placeOf(number, rows);
    return at < rows.length && rows.cells[at] === number ? countsAt(rows.cells, at) : undefined;
  }

  /** Gives the counts that it replaces. */
  set(minute: number, topic: string, counts: Counts): Counts | undefined {
    const number = this.topics.of(topic);
    let rows = this.rowsByMinute.get(minute);
    if (!rows) {
      rows = { cells: new Int32Array(2 * ROW), length: 0 };
      this.rowsByMinute.set(minute, rows);
    }
    const at = placeOf(number, rows);
    const earlier = at < rows.length && rows.cells[at] === number ? countsAt(rows.cells, at) : undefined;
    if (!earlier) insertRow(rows, at);
    const { cells } = rows;
    cells[at] = number;
    cells[at + 1] = counts.positive;
    cells[at + 2] = counts.neutral;
    cells[at + 3] = counts.negative;
    cells[at + 4] = counts.unscored;
    cells[at + 5] = Math.trunc(counts.scoreSum / LOW_PART);
    cells[at + 6] = counts.scoreSum % LOW_PART;
    return earlier;
  }

  forEachAt(minute: number, visit: (topic: string, counts: Counts) => void): void {
    const rows = this.rowsByMinute.get(minute);
    for (let at = 0; rows && at < rows.length; at += ROW)
      visit(this.topics.names[rows.cells[at]], countsAt(rows.cells, at));
  }

  minutes(): number[] {
    return [...this.rowsByMinute.keys()];
  }

  /** How many panes are from before this minute. */
  countBefore(endMinute: number): number {
    let length = 0;
    for (const [minute, rows] of this.rowsByMinute) if (minute < endMinute) length += rows.length;
    return length / ROW;
  }

  forget(minute: number): void {
    this.rowsByMinute.delete(minute);
  }
}

const countsAt = (cells: Int32Array, at: number): Counts =>
  new Counts(cells[at + 1], cells[at + 2], cells[at + 3], cells[at + 4], cells[at + 5] * LOW_PART + cells[at + 6]);

/** Where this topic's row is, or belongs. */
function placeOf(number: number, { cells, length }: Rows): number {
  let low = 0;
  for (let high = length / ROW; low < high; ) {
    const middle = (low + high) >> 1;
    if (cells[middle * ROW] < number) low = middle + 1;
    else high = middle;
  }
  return low * ROW;
}

function insertRow(rows: Rows, at: number): void {
  if (rows.length === rows.cells.length) {
    const grown = new Int32Array(Math.ceil((rows.length / ROW) * GROWTH) * ROW);
    grown.set(rows.cells);
    rows.cells = grown;
  }
  rows.cells.copyWithin(at + ROW, at, rows.length);
  rows.length += ROW;
}
