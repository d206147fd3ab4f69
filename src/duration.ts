import { UsageError } from './errors.js';

export const MINUTE_MS = 60_000;
export const DAY_MINUTES = 1440;

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function durationMs(value: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(value) ?? [];
  if (!unit) throw new UsageError('expected a duration such as 100ms, 30s, 5m, 48h or 7d');
  return Math.round(Number(amount) * UNIT_MS[unit]);
}
