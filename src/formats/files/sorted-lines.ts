const NEWLINE = 10;

/** A file of lines in byte order, searched where it lies: opening one costs a read and no parsing. */
export class SortedLines {
  constructor(private readonly bytes: Buffer) {}

  /** Every line that starts with `prefix`, which must be ASCII to match. */
  startingWith(prefix: string): string[] {
    const lines: string[] = [];
    for (let at = this.firstNotBelow(prefix); at < this.bytes.length && this.compare(at, prefix) === 0; ) {
      const end = this.endOfLine(at);
      lines.push(this.bytes.toString('latin1', at, end));
      at = end + 1;
    }
    return lines;
  }

  private firstNotBelow(prefix: string): number {
    let low = 0;
    let high = this.bytes.length;
    while (low < high) {
      let start = (low + high) >>> 1;
      while (start > low && this.bytes[start - 1] !== NEWLINE) start--;
      if (this.compare(start, prefix) < 0) low = this.endOfLine(start) + 1;
      else high = start;
    }
    return low;
  }

  private compare(at: number, prefix: string): number {
    for (let i = 0; i < prefix.length; i++) {
      const difference = (this.bytes[at + i] ?? 0) - prefix.charCodeAt(i);
      if (difference !== 0) return difference;
    }
    return 0;
  }

  private endOfLine(start: number): number {
    let at = start;
    while (at < this.bytes.length && this.bytes[at] !== NEWLINE) at++;
    return at;
  }
}
