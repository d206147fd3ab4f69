import type { Span } from '../../archive/store/manifest.js';
import { DAY_MINUTES, MINUTE_MS } from '../../duration.js';

const WEEK = 7 * DAY_MINUTES;
/** The epoch was a Thursday. */
const FIRST_MONDAY = 4 * DAY_MINUTES;

/** Turns minutes since the epoch into those that a zone's clocks show, and back. */
export class Zone {
  private readonly format: Intl.DateTimeFormat | undefined;
  private readonly offsets = new Map<number, number>();

  /** Throws a RangeError for a name that is no zone's. */
  constructor(readonly name = 'UTC') {
    this.format =
      name === 'UTC' ? undefined : new Intl.DateTimeFormat('en', { timeZone: name, timeZoneName: 'longOffset' });
  }

  clockAt(minute: number): number {
    const day = Math.floor(minute / DAY_MINUTES) * DAY_MINUTES;
    const offset = this.offsetAt(day);
    return minute + (offset === this.offsetAt(day + DAY_MINUTES) ? offset : this.offsetAt(minute));
  }

  /** When the clocks show that time: twice as they go back. A time that they skip is moved on by as much. */
  minutesAt(clock: number): number[] {
    const near = [clock - DAY_MINUTES, clock + DAY_MINUTES].map((minute) => clock - (this.clockAt(minute) - minute));
    const real = [...new Set(near)].filter((minute) => this.clockAt(minute) === clock);
    return real.length > 0 ? real : [near[0]];
  }

  /**
   * Where the steps that cover a span begin, and where the last ends. They start at round times on the clock, and weeks
   * on Monday. An hour that comes twice is two steps, or a part of one that is longer.
   */
  stepsOver({ from, to }: Span, stepMinutes: number): number[] {
    const origin = stepMinutes % WEEK === 0 ? FIRST_MONDAY : 0;
    const margin = 120 + stepMinutes;
    const starts = new Set<number>();
    const first = Math.floor((this.clockAt(from) - margin - origin) / stepMinutes) * stepMinutes + origin;
    for (let clock = first; clock <= this.clockAt(to) + margin; clock += stepMinutes)
      for (const start of this.minutesAt(clock).slice(0, stepMinutes > 60 ? 1 : 2)) starts.add(start);
    const all = [...starts].sort((a, b) => a - b);
    return all.slice(
      all.findLastIndex((start) => start <= from),
      all.findIndex((start) => start >= to) + 1,
    );
  }

  private offsetAt(minute: number): number {
    let offset = this.offsets.get(minute);
    if (offset === undefined) {
      const [, sign, hours = 0, minutes = 0] =
        /([+-])(\d\d):(\d\d)/.exec(this.format?.format(minute * MINUTE_MS) ?? '') ?? [];
      offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
      this.offsets.set(minute, offset);
    }
    return offset;
  }
}
