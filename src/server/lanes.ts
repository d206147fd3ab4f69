import { takingTurns } from '../taking-turns.js';
import { HttpError } from './http.js';

/** Less than the page waits for an answer. */
const LONGEST_WAIT_MS = 15_000;

/** Admits a few requests, queues some, and refuses the rest at once, so that memory does not grow with the callers. */
export class Lane {
  private readonly inTurn;
  private inHand = 0;

  constructor(
    private readonly what: string,
    private readonly atOnce: number,
    private readonly queued: number,
  ) {
    this.inTurn = takingTurns(atOnce);
  }

  get isBusy(): boolean {
    return this.inHand >= this.atOnce;
  }

  /** `left` tells that the asker has gone. */
  async take<T>(work: () => Promise<T>, left?: AbortSignal): Promise<T> {
    const busy = (): HttpError =>
      new HttpError(503, `Too many ${this.what} are under way. Try again in a moment.`, { 'retry-after': '2' });
    if (this.inHand >= this.atOnce + this.queued) throw busy();
    left?.throwIfAborted();
    const waiting = new AbortController();
    const giveUp = (): void => waiting.abort(busy());
    const timer = setTimeout(giveUp, LONGEST_WAIT_MS);
    left?.addEventListener('abort', giveUp);
    this.inHand++;
    try {
      return await this.inTurn(work, waiting.signal);
    } finally {
      this.inHand--;
      clearTimeout(timer);
    }
  }
}

/** Apart, so that slow searches and stalled downloads hold up no page. They are the process's, as its memory is. */
export const LANES = {
  questions: new Lane('questions', 4, 200),
  searches: new Lane('searches', 2, 40),
  downloads: new Lane('exports and reports', 2, 6),
};
