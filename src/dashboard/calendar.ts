import { MINUTE_MS } from '../duration.js';
import type { View } from './view.js';

/** As short as the API takes it. */
export const timeText = (timeMs: number): string => new Date(timeMs).toISOString().replace(':00.000Z', 'Z');

/** As a `datetime-local` field wants it. */
export function localText(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

export const CALENDAR_PERIODS = {
  today: 'Today against yesterday',
  yesterday: 'Yesterday',
  'this-week': 'This week against last',
  'last-week': 'Last week',
  'last-month': 'Last month',
};

/** Its times by the reader's calendar, counted from the history's end, so that it moves on. Weeks start on Monday. */
export function calendarPeriod(name: string | undefined, end: string | null | undefined): View | undefined {
  if (!end || !name || !Object.hasOwn(CALENDAR_PERIODS, name)) return undefined;
  const newest = new Date(Date.parse(end) - 1);
  const [year, month, today] = [newest.getFullYear(), newest.getMonth(), newest.getDate()];
  const monday = today - ((newest.getDay() + 6) % 7);
  const midnight = (day: number, inMonth = month): string => timeText(new Date(year, inMonth, day).getTime());
  return {
    today: { from: midnight(today), to: end, against: '1d' },
    yesterday: { from: midnight(today - 1), to: midnight(today) },
    'this-week': { from: midnight(monday), to: end, against: '7d' },
    'last-week': { from: midnight(monday - 7), to: midnight(monday) },
    'last-month': { from: midnight(1, month - 1), to: midnight(1) },
  }[name as keyof typeof CALENDAR_PERIODS];
}
