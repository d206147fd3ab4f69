import { DAY_MS, MINUTE_MS } from '../../duration.js';
import type { DateOrder } from '../decode-options.js';

/** Returned for a date such as 01/02/2027 when no order is given. Every real result is 0 or more. */
export const AMBIGUOUS_DATE = -1;

const YEAR_10000_MS = Date.UTC(10_000, 0);
const SPREADSHEET_DAYS_TO_1970 = 25_569;
const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const SHORT_MONTHS = new Map(MONTHS.map((name, index) => [name[0].toUpperCase() + name.slice(1, 3), index + 1]));
// Names that mean several zones, such as IST, are left out.
const ZONE_HOURS = new Map(
  Object.entries({
    ...{ Z: 0, UT: 0, UTC: 0, GMT: 0, WET: 0, WEST: 1, BST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, JST: 9 },
    ...{ EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7, AEST: 10, AEDT: 11 },
  }),
);

const ISO = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{3,9})?(?:Z| ?[+-][01]\d:?[0-5]\d)?$/;
const TWITTER = /^\w{3} \w{3} \d\d \d\d:\d\d:\d\d (?:\+0000|[A-Z]{3}) \d{4}$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)(Z|[+-]\d{4})?)?$/;
const CLOCK =
  /(?:T|\b)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\b\.?)?\s*((?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?\b|(?!jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{1,4}\b)?/i;
const FILLER = /\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of)\b|(?<=\d)(?:st|nd|rd|th)\b|\(.*\)/gi;

function dayMs(year: number, month: number, day: number): number {
  const leapDays = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 1 : 0;
  const length = DAYS_BEFORE_MONTH[month] - DAYS_BEFORE_MONTH[month - 1] + (month === 2 ? leapDays : 0);
  if (!(day >= 1 && day <= length)) return Number.NaN;
  const past = year - 1;
  const pastLeapDays = Math.floor(past / 4) - Math.floor(past / 100) + Math.floor(past / 400) - 477;
  return (
    ((year - 1970) * 365 + pastLeapDays + DAYS_BEFORE_MONTH[month - 1] + (month > 2 ? leapDays : 0) + day - 1) * DAY_MS
  );
}

function clockMs(hour: number, minute: number, second: number): number {
  return hour < 24 && minute < 60 && second <= 60 ? ((hour * 60 + minute) * 60 + second) * 1000 : Number.NaN;
}

export function zoneMs(zone = 'Z'): number {
  const hours = ZONE_HOURS.get(zone.toUpperCase());
  if (hours !== undefined) return hours * 60 * MINUTE_MS;
  const [, sign, hour, minute = 0] = /([+-])(\d\d?):?(\d\d)?$/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * clockMs(Number(hour), Number(minute), 0);
}

function digits(text: string, start: number, count: number): number {
  let value = 0;
  for (let at = start; at < start + count; at++) value = value * 10 + text.charCodeAt(at) - 48;
  return value;
}

/** Both fixed layouts have hh:mm:ss at offset 11. */
const fixedClockMs = (text: string): number => clockMs(digits(text, 11, 2), digits(text, 14, 2), digits(text, 17, 2));

/** The +0100 or +01:00 that an ISO date may end in. */
function endOffsetMs(text: string): number {
  const signAt = text.length - (text[text.length - 3] === ':' ? 6 : 5);
  const sign = text[signAt] === '+' ? 1 : text[signAt] === '-' ? -1 : 0;
  return sign && sign * (digits(text, signAt + 1, 2) * 60 + digits(text, text.length - 2, 2)) * MINUTE_MS;
}

/** Seconds, milliseconds, microseconds or nanoseconds: from 1973 on, their sizes do not overlap. */
function epochMs(count: number): number {
  if (count < 1e8) return Number.NaN;
  if (count < 1e11) return Math.round(count * 1000);
  return Math.floor(count < 1e14 ? count : count / (count < 1e17 ? 1e3 : 1e6));
}

function calendarMs(text: string, order: DateOrder | undefined): number {
  const parts = text.replace(FILLER, ' ').match(/\d+|\p{L}+/gu);
  if (parts?.length !== 3) return Number.NaN;
  const yearOf = (part: string): number => Number(part) + (part.length !== 2 ? 0 : Number(part) < 70 ? 2000 : 1900);
  const name = parts.find((part) => !/^\d/.test(part));
  if (name) {
    const month = MONTHS.findIndex((full) => name.length >= 3 && full.startsWith(name.toLowerCase())) + 1;
    const [first, second] = parts.filter((part) => part !== name);
    return first.length === 4
      ? dayMs(Number(first), month, Number(second))
      : dayMs(yearOf(second ?? ''), month, Number(first));
  }
  const [first, second, third] = parts.map(Number);
  if (parts[0].length === 4) return dayMs(first, second, third);
  const dayFirstMs = dayMs(yearOf(parts[2]), second, first);
  const monthFirstMs = dayMs(yearOf(parts[2]), first, second);
  if (order) return order === 'dmy' ? dayFirstMs : monthFirstMs;
  if (Number.isNaN(dayFirstMs)) return monthFirstMs;
  // Where dates are written with dots, the day comes first.
  return Number.isNaN(monthFirstMs) || first === second || /\d\.\d/.test(text) ? dayFirstMs : AMBIGUOUS_DATE;
}

function spelledMs(text: string, order: DateOrder | undefined): number {
  if (text.length > 100) return Number.NaN;
  if (COMPACT.test(text))
    return spelledMs(text.replace(COMPACT, text.length > 8 ? '$1-$2-$3 $4:$5:$6$7' : '$1-$2-$3'), order);
  if (/^\d+(?:[.,]\d+)?$|^\d\.\d{12,}E\+\d+$/i.test(text)) {
    const count = Number(text.replace(',', '.'));
    const isSpreadsheetDay = count > 30_000 && count < 80_000;
    return isSpreadsheetDay ? Math.round((count - SPREADSHEET_DAYS_TO_1970) * 86_400) * 1000 : epochMs(count);
  }
  const clock = CLOCK.exec(text);
  if (!clock) return calendarMs(text, order);
  const [whole, hour, minute, second = 0, fraction = '', half, zone] = clock;
  const midnightMs = calendarMs(text.replace(whole, ' '), order);
  if (midnightMs === AMBIGUOUS_DATE) return AMBIGUOUS_DATE;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  const fractionMs = Number(fraction.padEnd(3, '0').slice(0, 3));
  return midnightMs + clockMs(hours, Number(minute), Number(second)) + fractionMs - zoneMs(zone);
}

function textMs(text: string, order: DateOrder | undefined): number {
  // Nearly every post has one of two fixed layouts, and reading their digits in place beats Date.parse.
  if (ISO.test(text)) {
    const fractionMs = text[19] === '.' ? digits(text, 20, 3) : 0;
    return (
      dayMs(digits(text, 0, 4), digits(text, 5, 2), digits(text, 8, 2)) +
      fixedClockMs(text) +
      fractionMs -
      endOffsetMs(text)
    );
  }
  const month = TWITTER.test(text) && SHORT_MONTHS.get(text.slice(4, 7));
  if (!month) return spelledMs(text.trim(), order);
  const offsetMs = text.length === 30 ? 0 : zoneMs(text.slice(20, 23));
  return dayMs(digits(text, text.length - 4, 4), month, digits(text, 8, 2)) + fixedClockMs(text) - offsetMs;
}

/**
 * Epoch milliseconds, AMBIGUOUS_DATE, or NaN. A time with no zone is UTC. Date.parse would use the host's zone,
 * guess at the order of day and month, and find a date in almost any text.
 */
export function parseDateMs(value: unknown, order?: DateOrder): number {
  const ms = typeof value === 'string' ? textMs(value, order) : typeof value === 'number' ? epochMs(value) : Number.NaN;
  return ms >= AMBIGUOUS_DATE && ms < YEAR_10000_MS ? ms : Number.NaN;
}

/** The orders of day and month that fit all of these dates. */
export function ordersFitting(dates: readonly string[]): DateOrder[] {
  const numbered = dates.filter((date) => /(?<!\d)\d\d?\D\d\d?\D\d\d/.test(date) && !Number.isNaN(parseDateMs(date)));
  return (['dmy', 'mdy'] as const).filter((order) => numbered.every((date) => parseDateMs(date, order) >= 0));
}

/** The order of day and month, if these dates settle it. */
export function orderOf(dates: readonly string[]): DateOrder | undefined {
  const orders = ordersFitting(dates);
  return orders.length === 1 ? orders[0] : undefined;
}
