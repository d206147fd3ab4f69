import { DAY_MINUTES, MINUTE_MS } from '../duration.js';
import type { Times } from '../server/api/answers.js';
import { ALL_POSTS } from '../topics/topic.js';

export const NO_FIGURE = '–';

const UNITS: Record<string, string> = { s: 'second', m: 'minute', h: 'hour', d: 'day' };
const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const DAY = { day: 'numeric', month: 'short' } as const;
const clockFormat = new Intl.DateTimeFormat(undefined, CLOCK);
const dayFormat = new Intl.DateTimeFormat(undefined, DAY);
const dateFormat = new Intl.DateTimeFormat(undefined, { ...DAY, year: 'numeric' });
const countFormat = new Intl.NumberFormat();
// Some locales write a million as 1m, which here is a minute.
const shortCountFormat = new Intl.NumberFormat('en-US', { notation: 'compact' });
const languageNames = new Intl.DisplayNames('en', { type: 'language' });

/** A count is null where there is no data, which must not look like 0. */
export const count = (value: number | null): string => (value === null ? NO_FIGURE : countFormat.format(value));
export const shortCount = (value: number | null): string =>
  value === null ? NO_FIGURE : shortCountFormat.format(value);
export const plural = (value: number | null, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;
export const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
/** Asking for the name of what is no language tag would throw. */
export const languageName = (tag: string): string => (/^[a-z]{2,3}$/i.test(tag) && languageNames.of(tag)) || tag;
export const topicName = (topic: string): string => (topic === ALL_POSTS ? 'All posts' : topic);

const TOPICS_NAMED = 3;
export const namesOf = (topics: readonly string[]): string =>
  topics.length > TOPICS_NAMED ? plural(topics.length, 'topic') : topics.join(', ');

export function percent(share: number | null): string {
  if (share === null) return NO_FIGURE;
  return share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100)}%`;
}

export function signed(value: number, digits = 0): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? '−' : '+'}${size}`;
}

/** Net sentiment in points, from −100 to +100. */
export const points = (net: number | null): string => (net === null ? NO_FIGURE : signed(net * 100));

export const clock = (time: string | number): string => clockFormat.format(new Date(time));
export const day = (time: string | number): string => dayFormat.format(new Date(time));
export const moment = (time: string | number): string => `${dateFormat.format(new Date(time))}, ${clock(time)}`;

const isMidnight = (time: string): boolean => new Date(time).setHours(0, 0, 0, 0) === Date.parse(time);

export function period(start: string, end: string): string {
  if (Date.parse(end) - Date.parse(start) <= MINUTE_MS) return moment(start);
  if (isMidnight(start) && isMidnight(end)) return dateFormat.formatRange(Date.parse(start), Date.parse(end) - 1);
  const isOneDay = new Date(start).toDateString() === new Date(Date.parse(end) - 1).toDateString();
  return `${moment(start)} – ${isOneDay ? (isMidnight(end) ? '24:00' : clock(end)) : moment(end)}`;
}

/** `5m` is "5 minutes", and `1h` is "hour". */
export function windowLength(window: string): string {
  const [, amount, unit] = /^([\d.]+) ?([smhd])$/.exec(window) ?? [];
  if (!unit) return window;
  if (window === '7d') return 'week';
  return amount === '1' ? UNITS[unit] : `${amount} ${UNITS[unit]}s`;
}

export function stepLength(minutes: number): string {
  if (minutes % DAY_MINUTES === 0) return windowLength(`${minutes / DAY_MINUTES}d`);
  return windowLength(minutes % 60 === 0 ? `${minutes / 60}h` : `${minutes}m`);
}

export function periodName({ window, start, end }: Omit<Times, 'posts_gone'>): string {
  if (start === null || end === null) return '';
  return window === null || window === 'all'
    ? period(start, end)
    : `Last ${window === '7d' ? '7 days' : windowLength(window)}`;
}

export function timeZone(): string {
  const parts = new Intl.DateTimeFormat(undefined, { timeZoneName: 'long' }).formatToParts();
  return parts.find(({ type }) => type === 'timeZoneName')?.value ?? 'local time';
}
