import { totalIn } from '../../archive/queries/totals.js';
import type { Span } from '../../archive/store/manifest.js';
import { durationMs, MINUTE_MS } from '../../duration.js';
import { InputError } from '../../errors.js';
import { isoMinute } from '../../panes/iso-minute.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { Times } from './answers.js';
import type { Scope } from './scope.js';

/** The window that covers all the history there is. */
export const WHOLE_HISTORY = 'all';
export const PERIOD = ['window', 'from', 'to'];

/** Each divides a day or is whole days, so that steps start at round times. */
const STEP_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440, 2880, 10_080, 43_200, 525_600];

const USUAL_WINDOWS = ['5m', '1h', '24h'];
const LONGER_WINDOWS = ['24h', '7d', '30d'];
const POSTS_IN_DEFAULT_WINDOW = 200;
const MAX_MINUTES = 100 * 525_600;

export interface Period extends Span {
  /** Null for a span given by its times. */
  window: string | null;
}

export function minutesIn(duration: string, parameter = 'window'): number {
  const minutes = /^\d+(\.\d+)? ?(ms|s|m|h|d)$/.test(duration) ? durationMs(duration) / MINUTE_MS : 0;
  if (Number.isInteger(minutes) && minutes >= 1 && minutes <= MAX_MINUTES) return minutes;
  throw new InputError(`${parameter}: expected whole minutes, such as 5m, 1h or 7d`);
}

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
    const { counts } = await totalIn(scope.snapshot, windowPeriod(scope, window), ALL_POSTS);
    if (counts.posts >= POSTS_IN_DEFAULT_WINDOW) return window;
  }
  return WHOLE_HISTORY;
}

function windowPeriod({ span }: Scope, window: string): Period {
  const to = span?.to ?? 0;
  return { window, from: window === WHOLE_HISTORY ? (span?.from ?? to) : to - minutesIn(window), to };
}

export function timesOf({ span }: Scope, { window, from, to }: Period): Times {
  return window !== null && !span
    ? { window, start: null, end: null }
    : { window, start: isoMinute(from), end: isoMinute(to) };
}

function timeParameter(query: URLSearchParams, name: string): number | undefined {
  // An unescaped + arrives as a space.
  const time = query.get(name)?.replace(/ (?=\d\d:\d\d$)/, '+');
  if (time === undefined) return undefined;
  const day = /^(\d{4}-\d\d-\d\d)(T.+(Z|[+-]\d\d:\d\d))?$/.exec(time)?.[1];
  // Date.parse takes 30 February for 2 March.
  if (day && !Number.isNaN(Date.parse(time)) && new Date(day).toISOString().startsWith(day))
    return Math.floor(Date.parse(time) / MINUTE_MS);
  throw new InputError(`${name}: expected a time such as 2027-01-01T09:30:00Z`);
}

/** A period with only one of its times runs to that end of the history. */
export function givenSpan(query: URLSearchParams, history: Span | undefined): Span | undefined {
  const [givenFrom, givenTo] = [timeParameter(query, 'from'), timeParameter(query, 'to')];
  const given = givenFrom ?? givenTo;
  if (given === undefined) return undefined;
  if (query.has('window')) throw new InputError('window: expected either this, or from and to');
  const from = givenFrom ?? Math.min(given - 1, history?.from ?? given);
  const to = givenTo ?? Math.max(given + 1, history?.to ?? given);
  if (to <= from || to - from > MAX_MINUTES) throw new InputError('to: expected a time after from, by under 100 years');
  return { from, to };
}

/** From `from` and `to`, or else from `window`. */
export async function periodOf(scope: Scope, query: URLSearchParams): Promise<Period> {
  const span = givenSpan(query, scope.span);
  return span ? { window: null, ...span } : windowPeriod(scope, query.get('window') ?? (await defaultWindow(scope)));
}

/** For a question that looks at all time unless it is told otherwise. */
export const periodIfGiven = async (scope: Scope, query: URLSearchParams): Promise<Period | undefined> =>
  PERIOD.some((name) => query.has(name)) ? periodOf(scope, query) : undefined;

/** What a period is set against: the equally long one before it, or the one `against` earlier. */
export function earlierSpan({ from, to }: Span, query: URLSearchParams): Span {
  const against = query.get('against');
  const shift = against === null ? to - from : minutesIn(against, 'against');
  if (shift < to - from) throw new InputError('against: expected at least the length of the period');
  return { from: from - shift, to: to - shift };
}

/** The shortest round step that cuts the span into at most so many. */
export function stepFor({ from, to }: Span, maxSteps: number): number {
  return STEP_MINUTES.find((step) => (to - from) / step <= maxSteps) ?? STEP_MINUTES[STEP_MINUTES.length - 1];
}

export function alignedTo({ from, to }: Span, stepMinutes: number): Span {
  return { from: Math.floor(from / stepMinutes) * stepMinutes, to: Math.ceil(to / stepMinutes) * stepMinutes };
}

/** What a chart of the period shows: a rolling window is set against the time before it. */
export function withContext({ span }: Scope, period: Period): Span {
  const { window, from, to } = period;
  if (window === null || window === WHOLE_HISTORY) return period;
  return { from: Math.max(to - Math.max(60, 4 * (to - from)), Math.min(span?.from ?? to, to - 10)), to };
}
