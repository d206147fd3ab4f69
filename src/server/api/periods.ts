import { roughCountIn } from '../../archive/queries/totals.js';
import type { Span } from '../../archive/store/manifest.js';
import { DAY_MINUTES, durationMs, MINUTE_MS, minuteOf } from '../../duration.js';
import { InputError } from '../../errors.js';
import { isoMinute } from '../../panes/iso-minute.js';
import type { Times } from './answers.js';
import { type Parameter, parsed } from './parameters.js';
import type { Scope } from './scope.js';
import type { Zone } from './zone.js';

/** The window that covers all the history there is. */
export const WHOLE_HISTORY = 'all';
const WHOLE_MINUTES = 'whole minutes, such as 5m, 1h or 7d';

/** Each divides a day or is whole days, so that steps start at round times. */
const STEP_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440, 2880, 10_080, 43_200, 525_600];

const USUAL_WINDOWS = ['5m', '1h', '24h'];
const LONGER_WINDOWS = ['24h', '7d', '30d'];
const POSTS_IN_DEFAULT_WINDOW = 200;
export const MAX_MINUTES = 100 * 525_600;

export interface Period extends Span {
  /** Null for a span given by its times. */
  window: string | null;
}

function wholeMinutes(duration: string): number | undefined {
  const minutes = /^\d+(\.\d+)? ?(ms|s|m|h|d)$/.test(duration) ? durationMs(duration) / MINUTE_MS : 0;
  return Number.isInteger(minutes) && minutes >= 1 && minutes <= MAX_MINUTES ? minutes : undefined;
}

export function minutesIn(window: string): number {
  const minutes = wholeMinutes(window);
  if (minutes) return minutes;
  throw new InputError(`window: expected ${WHOLE_MINUTES}`);
}

export const duration = (description: string): Parameter<number | undefined> =>
  parsed(description, WHOLE_MINUTES, wholeMinutes);

export const AGAINST = duration(
  'How much earlier the period to compare with lies, such as 7d. By default, just before.',
);

/** The published windows, shortest first, then longer ones that the history can fill. */
export function windowsOf({ windows, span }: Pick<Scope, 'windows' | 'span'>): string[] {
  const published = (windows.length > 0 ? windows : USUAL_WINDOWS).toSorted((a, b) => minutesIn(a) - minutesIn(b));
  const longest = minutesIn(published[published.length - 1]);
  const longer = LONGER_WINDOWS.filter(
    (window) => minutesIn(window) > longest && span && minutesIn(window) <= span.to - span.from,
  );
  return [...published, ...longer, WHOLE_HISTORY];
}

/** The shortest window that holds enough posts to mean something. */
export async function defaultWindow(scope: Scope): Promise<string> {
  for (const window of scope.span ? windowsOf(scope).slice(0, -1) : []) {
    const posts = await roughCountIn(scope.snapshot, windowPeriod(scope, window));
    if (posts >= POSTS_IN_DEFAULT_WINDOW) return window;
  }
  return WHOLE_HISTORY;
}

export const spanBetween = (start: string, end: string): Span => ({
  from: minuteOf(Date.parse(start)),
  to: minuteOf(Date.parse(end)),
});

export function windowPeriod({ span }: Pick<Scope, 'span'>, window: string): Period {
  const to = span?.to ?? 0;
  return { window, from: window === WHOLE_HISTORY ? (span?.from ?? to) : to - minutesIn(window), to };
}

export function timesOf({ span }: Scope, { window, from, to }: Period): Pick<Times, 'window' | 'start' | 'end'> {
  return window !== null && !span
    ? { window, start: null, end: null }
    : { window, start: isoMinute(from), end: isoMinute(to) };
}

/** What a period is set against: the equally long one before it, or the one `against` minutes earlier. */
export function earlierSpan({ period, zone }: { period: Period; zone: Zone }, against?: number): Span {
  const shift = against ?? period.to - period.from;
  if (period.window === null && against && against % DAY_MINUTES === 0) {
    // The same hours on an earlier day, whatever the clocks did in between.
    const [from, to] = [period.from, period.to].map((minute) => zone.minutesAt(zone.clockAt(minute) - against)[0]);
    if (from < to && to <= period.from) return { from, to };
  }
  if (shift < period.to - period.from) throw new InputError('against: expected at least the length of the period');
  return { from: period.from - shift, to: period.to - shift };
}

/** The shortest round step that cuts the span into at most so many. */
export function stepFor({ from, to }: Span, maxSteps: number): number {
  return STEP_MINUTES.find((step) => (to - from) / step <= maxSteps) ?? STEP_MINUTES[STEP_MINUTES.length - 1];
}

/** What a chart of the period shows: a rolling window is set against the time before it. */
export function withContext({ span }: Scope, period: Period): Span {
  const { window, from, to } = period;
  if (window === null || window === WHOLE_HISTORY) return period;
  return { from: Math.max(to - Math.max(60, 4 * (to - from)), Math.min(span?.from ?? to, to - 10)), to };
}
