import { takingTurns } from '../taking-turns.js';
import { HttpError } from './http.js';

/** In a queue that is over half full, which no one person's page makes it. Less than the page waits for an answer. */
const LONGEST_WAIT_MS = 15_000;
const TELL_EVERY_MS = 60_000;

/** Admits a few requests, queues some, and refuses the rest at once, so that memory does not grow with the callers. */
export class Lane {
  private readonly inTurn;
  private inHand = 0;
  private toldAtMs = 0;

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
    if (this.inHand >= this.atOnce + this.queued) throw this.refusal();
    left?.throwIfAborted();
    const waiting = new AbortController();
    const timer = setTimeout(() => {
      if (this.inHand > this.atOnce + this.queued / 2) waiting.abort(this.refusal());
    }, LONGEST_WAIT_MS);
    left?.addEventListener('abort', () => waiting.abort(left.reason));
    this.inHand++;
    try {
      return await this.inTurn(() => {
        clearTimeout(timer);
        return work();
      }, waiting.signal);
    } finally {
      this.inHand--;
      clearTimeout(timer);
    }
  }

  private refusal(): HttpError {
    const message = `Too many ${this.what} are under way.`;
    if (Date.now() - this.toldAtMs >= TELL_EVERY_MS) {
      this.toldAtMs = Date.now();
      console.error(`${message} Some get status 503.`);
    }
    return new HttpError(503, `${message} Try again in a moment.`, { 'retry-after': '2' });
  }
}

/** Apart, so that slow searches and stalled downloads hold up no page. They are the process's, as its memory is. */
export const LANES = {
  questions: new Lane('questions', 4, 200),
  searches: new Lane('searches', 2, 40),
  downloads: new Lane('exports and reports', 2, 6),
};
