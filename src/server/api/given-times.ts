import type { Span } from '../../archive/store/manifest.js';
import { minuteOf } from '../../duration.js';
import { InputError } from '../../errors.js';
import { parsed, text, valuesOf } from './parameters.js';
import { MAX_MINUTES } from './periods.js';
import { Zone } from './zone.js';

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(T[\d:.]+)?(Z|[+-]\d\d:\d\d)?$/;
/** Ten digits are most likely seconds, and would ask about January 1970. */
const EPOCH_MS = /^(0|\d{11,14})$/;

function zoneOf(name: string): Zone | undefined {
  try {
    // An unescaped + arrives as a space.
    return new Zone(name.replace(' ', '+'));
  } catch {
    return undefined;
  }
}

export const TIMES = {
  window: text(
    'Whole minutes such as 1h or 7d, or all. It ends at the newest post. By default, the shortest that has 200 posts.',
  ),
  from: text('In place of window: a day, an ISO 8601 time or epoch milliseconds, cut to the minute.'),
  to: text('Likewise, and outside the period. Either end may be left out.'),
  tz: parsed('The IANA zone of days, weeks and steps. By default, UTC.', 'a zone such as Europe/Paris', zoneOf),
};

function givenMinute(name: string, given: string | undefined, zone: Zone | undefined): number | undefined {
  if (given === undefined) return undefined;
  if (EPOCH_MS.test(given)) return minuteOf(Number(given));
  const [, day, time, offset] = ISO_TIME.exec(given.replace(/ (?=\d\d:\d\d$)/, '+')) ?? [];
  const minute = minuteOf(Date.parse(`${day}${time ?? 'T00:00'}${offset ?? 'Z'}`));
  // Date.parse takes 30 February for 2 March.
  const isReal = !Number.isNaN(minute) && new Date(day).toISOString().startsWith(day);
  if (isReal && (time ? offset || zone : !offset)) return zone && !offset ? zone.minutesAt(minute)[0] : minute;
  throw new InputError(`${name}: expected a day, a time such as 2027-01-01T09:30:00Z, or epoch milliseconds`);
}

/** A period with only one of its times runs to that end of the history. */
export function givenSpan(query: URLSearchParams, history: Span | undefined): Span | undefined {
  const times = valuesOf(TIMES, query);
  const [givenFrom, givenTo] = (['from', 'to'] as const).map((name) => givenMinute(name, times[name], times.tz));
  const given = givenFrom ?? givenTo;
  if (given === undefined) return undefined;
  if (times.window) throw new InputError('window: expected either this, or from and to');
  const from = givenFrom ?? Math.min(given - 1, history?.from ?? given);
  const to = givenTo ?? Math.max(given + 1, history?.to ?? given);
  if (to <= from || to - from > MAX_MINUTES) throw new InputError('to: expected a time after from, by under 100 years');
  return { from, to };
}
