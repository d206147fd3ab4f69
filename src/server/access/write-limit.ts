import { HttpError } from '../http.js';

const BURST = 300;
const A_SECOND = 20;

/** Keeps one caller from flooding the workspace, which every process must read whole. */
export class WriteLimit {
  private readonly allowances = new Map<string, { left: number; atMs: number }>();

  /** Throws if the caller has none left. */
  take(caller: string, nowMs = performance.now()): void {
    const { left, atMs } = this.allowances.get(caller) ?? { left: BURST, atMs: nowMs };
    const allowed = Math.min(BURST, left + ((nowMs - atMs) / 1000) * A_SECOND);
    if (allowed < 1)
      throw new HttpError(429, `Too many changes: ${A_SECOND} a second are taken. Try again in a moment.`, {
        'retry-after': '1',
      });
    this.allowances.set(caller, { left: allowed - 1, atMs: nowMs });
  }
}
