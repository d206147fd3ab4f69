import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inTemporaryFolder } from '../formats/files/temporary-folder.js';

const DEFAULT_RUN_BYTES = 8_000_000;
const BLOCK_BYTES = 32_768;
/** An entry is its rank (8 bytes), the length of its text (4 bytes), its tie (8 bytes), and the text. */
const HEADER_BYTES = 20;

interface Spooled {
  rank: number;
  text: string;
}

/** Reads one sorted run back, a block at a time. */
class RunReader implements Spooled {
  rank = 0;
  tie = 0;
  text = '';
  private block = Buffer.alloc(0);
  private at = 0;

  constructor(
    private readonly file: number,
    /** Where `block` starts in the file. It also orders runs of equal rank. */
    public position: number,
    private readonly end: number,
  ) {}

  advance(): boolean {
    if (this.position + this.at === this.end) return false;
    this.need(HEADER_BYTES);
    const size = HEADER_BYTES + this.block.readUInt32LE(this.at + 8);
    this.need(size);
    this.rank = this.block.readDoubleLE(this.at);
    this.tie = this.block.readDoubleLE(this.at + 12);
    this.text = this.block.toString('utf8', this.at + HEADER_BYTES, this.at + size);
    this.at += size;
    return true;
  }

  private need(bytes: number): void {
    if (this.at + bytes <= this.block.length) return;
    this.position += this.at;
    this.at = 0;
    const size = Math.max(bytes, BLOCK_BYTES);
    if (this.block.length !== size) this.block = Buffer.allocUnsafe(size);
    readSync(this.file, this.block, 0, size, this.position);
  }
}

const precedes = (left: RunReader, right: RunReader): boolean =>
  (left.rank - right.rank || left.tie - right.tie || left.position - right.position) < 0;

function siftDown(heap: RunReader[]): void {
  for (let parent = 0, child = 1; child < heap.length; parent = child, child = 2 * child + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], heap[parent])) return;
    [heap[parent], heap[child]] = [heap[child], heap[parent]];
  }
}

/** A stable external sort: texts go to a temporary file in sorted runs, which are merged as they are read. */
export class SortedSpool {
  private readonly file: number;
  private readonly runEnds: number[] = [];
  private run: Buffer;
  private output: Buffer = Buffer.alloc(0);
  private used = 0;
  private starts: number[] = [];
  private ranks: number[] = [];
  private ties: number[] = [];

  constructor(runBytes = DEFAULT_RUN_BYTES) {
    this.run = Buffer.allocUnsafe(runBytes);
    const path = join(tmpdir(), `moodwire-${randomUUID()}`);
    this.file = inTemporaryFolder(() => openSync(path, 'wx+', 0o600));
    // With no name, the file goes when the process does, however it ends.
    unlinkSync(path);
  }

  /** `tie` orders equal ranks. */
  add(rank: number, text: string, tie = 0): void {
    const mostBytes = HEADER_BYTES + 3 * text.length;
    if (this.used + mostBytes > this.run.length) this.spill();
    if (mostBytes > this.run.length) this.run = Buffer.allocUnsafe(mostBytes);
    const bytes = this.run.write(text, this.used + HEADER_BYTES);
    this.run.writeDoubleLE(rank, this.used);
    this.run.writeUInt32LE(bytes, this.used + 8);
    this.run.writeDoubleLE(tie, this.used + 12);
    this.ties.push(tie);
    this.starts.push(this.used);
    this.ranks.push(rank);
    this.used += HEADER_BYTES + bytes;
  }

  /** Each entry is good until the next is asked for. Nothing may be added afterwards. */
  *sorted(): Generator<Spooled> {
    this.spill();
    this.run = this.output = Buffer.alloc(0);
    const heap = this.runEnds
      .map((end, index) => new RunReader(this.file, this.runEnds[index - 1] ?? 0, end))
      .filter((reader) => reader.advance())
      .sort((left, right) => (precedes(left, right) ? -1 : 1));
    while (heap.length > 0) {
      yield heap[0];
      if (!heap[0].advance()) {
        heap[0] = heap[heap.length - 1];
        heap.pop();
      }
      siftDown(heap);
    }
  }

  close(): void {
    closeSync(this.file);
  }

  private spill(): void {
    const { run, ranks, ties, starts, used } = this;
    const order = ranks
      .map((_, index) => index)
      .sort((left, right) => ranks[left] - ranks[right] || ties[left] - ties[right] || left - right);
    const isInOrder = order.every((entry, index) => entry === index);
    if (!isInOrder && this.output.length < used) this.output = Buffer.allocUnsafe(run.length);
    const output = (isInOrder ? run : this.output).subarray(0, used);
    let written = 0;
    if (!isInOrder)
      for (const entry of order) written += run.copy(output, written, starts[entry], starts[entry + 1] ?? used);
    inTemporaryFolder(() => writeFileSync(this.file, output));
    this.runEnds.push((this.runEnds.at(-1) ?? 0) + used);
    this.used = 0;
    this.starts = [];
    this.ranks = [];
    this.ties = [];
  }
}
