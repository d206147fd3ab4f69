import type { Reading } from './readings.js';
import type { Span } from './spans.js';

/** Each but None comes as a pair: for a span's first token, and for the rest. */
export enum Mark {
  None = 0,
  Name = 1,
  RestOfName = 2,
  Override = 3,
  RestOfOverride = 4,
  Unread = 5,
  RestOfUnread = 6,
}

/** The tokens of a post that a reading takes out of the model's hands: names, overrides and others' words. */
export class Marks {
  kind = new Uint8Array(256);
  /** The user's score, where `kind` is Override. */
  score = new Float32Array(256);
  private dirtyCount = 0;

  /** The first marked token from `index` on, or `end`. */
  firstFrom(index: number, end: number): number {
    let marked = this.dirtyCount === 0 ? end : index;
    while (marked < end && this.kind[marked] === Mark.None) marked++;
    return marked;
  }

  set(tokenCount: number, { names, overrides, unread }: Omit<Reading, 'targets'>): void {
    if (tokenCount > this.kind.length) {
      this.kind = new Uint8Array(2 * tokenCount);
      this.score = new Float32Array(2 * tokenCount);
    }
    for (let index = 0; index < this.dirtyCount; index++) this.kind[index] = Mark.None;
    this.dirtyCount = names.length + overrides.length + unread.length > 0 ? tokenCount : 0;
    if (this.dirtyCount === 0) return;
    for (const span of unread) this.mark(span, Mark.Unread);
    for (const span of names) this.mark(span, Mark.Name);
    // An override of "best" leaves Best Buy alone.
    for (const match of overrides) if (this.mark(match, Mark.Override)) this.score[match.first] = match.score;
  }

  /** Leaves a span alone if any of it is marked already. */
  private mark({ first, end }: Span, mark: Mark): boolean {
    const { kind } = this;
    for (let index = first; index < end; index++) if (kind[index] !== Mark.None) return false;
    for (let index = first; index < end; index++) kind[index] = index === first ? mark : mark + 1;
    return true;
  }
}
