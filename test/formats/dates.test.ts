import fc from 'fast-check';
import { expect, it } from 'vitest';
import { joinDate } from '../../src/formats/columns/join-date.js';
import { isoTime } from '../../src/formats/iso-time.js';
import { AMBIGUOUS_DATE, ordersFitting, parseDateMs } from '../../src/formats/parts/dates.js';

const AT_MS = Date.parse('2027-01-31T21:30:00Z');

it.each([
  '2027-01-31 21:30',
  '2027-01-31T21:30:00',
  '2027-01-31T22:30:00.000+01:00',
  '2027-01-31 13:30:00 -0800',
  '2027-01-31 21:30:00+00',
  '2027-02-01 03:00:00.000000+05:30',
  '2027-01-31T18:00:00-0330',
  '2027/1/31 9:30 PM',
  'Sun Jan 31 21:30:00 +0000 2027',
  'Sun Jan 31 13:30:00 PST 2027',
  'Sun Jan 31 21:30:00 2027',
  'Sun, 31 Jan 2027 21:30:00 GMT',
  'Sun Jan 31 2027 22:30:00 GMT+0100 (Central European Time)',
  '31.01.2027 21:30',
  '31/01/27 21:30',
  '1/31/2027, 9:30:00\u202fpm',
  '31-Jan-2027 09:30PM',
  'January 31st, 2027 at 9:30 p.m.',
  '9:30 PM · Jan 31, 2027',
  '21:30 31 Jan 2027',
  '21:30 Jan 31 2027',
  '20270131T213000Z',
  '46418.8958333333',
  AT_MS,
  AT_MS / 1000,
  AT_MS * 1000,
  String(AT_MS),
])('reads %s', (date) => expect(parseDateMs(date)).toBe(AT_MS));

it.each([
  '2027-02-29T00:00:00Z',
  '2027-01-31T24:30:00Z',
  'post 12',
  '2027',
  '13/13/2027',
  '2027-01-31 10:00 IST',
  '0001-01-01',
  5,
  true,
])('refuses %s', (date) => expect(parseDateMs(date)).toBeNaN());

it('does not guess the order of day and month', () => {
  expect(parseDateMs('01/02/2027 10:00')).toBe(AMBIGUOUS_DATE);
  expect(parseDateMs('01/02/2027', 'dmy')).toBe(Date.parse('2027-02-01'));
  expect(parseDateMs('01/02/2027', 'mdy')).toBe(Date.parse('2027-01-02'));
  expect(ordersFitting(['01/02/2027', '', '13/02/2027'])).toEqual(['dmy']);
  expect(ordersFitting(['01/02/2027', '03/02/2027'])).toEqual(['dmy', 'mdy']);
  expect(ordersFitting(['13/02/2027', '02/13/2027'])).toEqual([]);
});

it('agrees with Date on every instant', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 2e13 }), (ms) => {
      expect(isoTime(ms)).toBe(new Date(ms).toISOString());
      expect(parseDateMs(new Date(ms).toISOString())).toBe(ms);
      expect(parseDateMs(new Date(ms).toUTCString())).toBe(ms - (ms % 1000));
    }),
    { seed: 4, numRuns: 2000 },
  );
});

it.each([
  ['2027-01-31', '21:30:00', undefined],
  ['31.01.2027', '9:30 PM', undefined],
  ['20270131', '21:30', 'UTC'],
  ['2027-01-31 00:00:00', '13:30:00', 'PST'],
  ['2027-01-31', '22:30:00', '+01:00'],
  ['2027-02-01 05:30:00 CST', '05:30:00', '+0800'],
  ['2027-01-31 15:30:00 CST', '15:30:00', '-0600'],
  ['2027-02-01 03:00:00 India Standard Time', '03:00:00', '+0530'],
  ['2027-02-01 05:30:00 中国标准时间', '05:30:00', '+0800'],
  ['2027-01-31 18:30:00 -03', '18:30:00', '-0300'],
  ['2027-01-31 23:30:00 CEST', '23:30:00', '+0100'],
  ['2027-01-31 21:30:00', undefined, 'Eastern Time (US & Canada)'],
  ['2027-01-31 21:30:00', undefined, 'EST'],
  [String(AT_MS), '05:30:00', '+0800'],
])('joins %s, %s and %s', (...cells) => expect(parseDateMs(joinDate(...cells))).toBe(AT_MS));

it('gives an instant in range, a doubt or NaN for any text, and never a doubt once the order is known', () => {
  const piece = fc.oneof(
    fc.nat(2100).map(String),
    fc.constantFrom(...'-/.:, TZ+', 'Jan', 'pm', 'CST', 'Sun'),
    fc.string(),
  );
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, text, (...cells) => {
      for (const date of [cells[0], joinDate(...cells)]) {
        const ms = parseDateMs(date);
        expect(Number.isNaN(ms) || (Number.isInteger(ms) && ms >= AMBIGUOUS_DATE && ms < 2.6e14)).toBe(true);
        expect(parseDateMs(date, 'dmy')).not.toBe(AMBIGUOUS_DATE);
      }
    }),
    { seed: 4, numRuns: 3000 },
  );
});
