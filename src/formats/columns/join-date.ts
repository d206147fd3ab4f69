import { MINUTE_MS } from '../../duration.js';
import type { DateOrder } from '../decode-options.js';
import { parseDateMs, zoneMs } from '../parts/dates.js';

const CLOCK_ALONE = /^\s*\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?\s*(?:[A-Z]{1,4}|[+-]\d\d:?\d\d)?\s*$/i;
const OFFSET_ALONE = /^(?:UTC|GMT)?[+-]\d\d:?\d\d$/;
/** A data frame or a spreadsheet turns +0800 into 800. */
const OFFSET_AS_NUMBER = /^(-?)(1?\d(?:00|30|45))(?:\.0)?$/;
const PLACE = /^[A-Z][a-z]+\/[\w/-]+$/;
const MIDNIGHT = /[T ]00:00(?::00(?:\.0+)?)?Z?$/;
const ZONE_NAME = /(?<=:\d\d(?: ?[AP]M)?) +(?![AP]M\b)(\p{L}\D*)$/u;

export const isClock = (text: string): boolean => text.length < 40 && CLOCK_ALONE.test(text);

const offsetFormats = new Map<string, Intl.DateTimeFormat>();

/** The offset of a zone such as America/New_York at a time on its own clocks. One that is not known spoils the date. */
function offsetIn(timeZone: string, localMs: number): string {
  try {
    const format =
      offsetFormats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    offsetFormats.set(timeZone, format);
    const offsetAt = (ms: number): string => format.format(ms).replace(/.* /, '');
    return offsetAt(localMs - zoneMs(offsetAt(localMs)));
  } catch {
    return timeZone;
  }
}

/** One date from the columns that a table spreads it over. */
export function joinDate(date: unknown, time: unknown, zoneCell: unknown, order?: DateOrder): unknown {
  if ((time === undefined && zoneCell === undefined) || typeof date !== 'string' || date.length > 100) return date;
  const day = date
    .trim()
    .replace(MIDNIGHT, '')
    .replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, '$1-$2-$3');
  const isSplit = typeof time === 'string' && isClock(time) && !/\d:\d|^[\d.]*$/.test(day.replace(/\.\d+\./, '-'));
  const whole = isSplit ? `${day} ${time.trim()}` : date.trim();
  const zone = String(zoneCell ?? '').replace(
    OFFSET_AS_NUMBER,
    (_, sign, digits) => (sign || '+') + digits.padStart(4, '0'),
  );
  if (!/\d:\d/.test(whole) || /:\d\d(?:\.\d+)? ?(?:Z|[+-]\d)/.test(whole)) return whole;
  const name = ZONE_NAME.exec(whole)?.[1];
  const localMs = isSplit && !name && PLACE.test(zone) ? parseDateMs(whole, order) : Number.NaN;
  if (localMs >= 0) return `${whole} ${offsetIn(zone, localMs)}`;
  // Beside a whole date, a zone's name is the author's home, and says nothing of the date.
  if (!OFFSET_ALONE.test(zone)) return isSplit && !name && /^[A-Z]{3,4}$/.test(zone) ? `${whole} ${zone}` : whole;
  // CST is Chicago and Beijing, and the offset tells which. But only the name knows of summer time.
  const isNameRight = name && (/^(?:UTC|GMT)$/.test(name) || Math.abs(zoneMs(name) - zoneMs(zone)) <= 60 * MINUTE_MS);
  return isNameRight ? whole : `${whole.replace(ZONE_NAME, '')} ${zone}`;
}
