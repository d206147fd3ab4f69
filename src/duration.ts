import { UsageError } from './errors.js';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;
export const DAY_MINUTES = 1440;

/** Whole minutes since 1970. */
export const minuteOf = (timeMs: number): number => Math.floor(timeMs / MINUTE_MS);

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };

export function durationMs(value: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(value) ?? [];
  if (!unit) throw new UsageError('expected a duration such as 100ms, 30s, 5m, 48h or 7d');
  return Math.round(Number(amount) * UNIT_MS[unit]);
}
