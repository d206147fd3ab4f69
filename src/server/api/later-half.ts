import { MINUTE_MS } from '../../duration.js';
import type { Times } from './answers.js';

/** For a period with nothing before it: the later half of its data, which can be set against the earlier half. */
export function laterHalf(
  period: Pick<Times, 'start' | 'end'>,
  data: Pick<Times, 'start' | 'end'>,
): { from: string; to: string } | undefined {
  const fromMs = Math.max(Date.parse(period.start ?? ''), Date.parse(data.start ?? ''));
  const toMs = Math.min(Date.parse(period.end ?? ''), Date.parse(data.end ?? ''));
  const halfMs = Math.floor((toMs - fromMs) / 2 / MINUTE_MS) * MINUTE_MS;
  return halfMs > 0 ? { from: new Date(toMs - halfMs).toISOString(), to: new Date(toMs).toISOString() } : undefined;
}
