/** The newest hour, then three lists by the hour of the day: the last day's complaints, and the earlier days' faded sums. */
export type StoredDay = [hour: number, latest: number[], earlier: number[], days: number[]];

export const DAY_HOURS = 24;
/** A half-life of about a week, so that a weekend does not make Monday look bad. */
const KEPT_PER_DAY = 0.9;
/** An hour of the day is known once it has been seen on two days. */
const LEAST_DAYS = 1.5;
/** A crisis must not become what is usual at once. */
const MOST_LEARNED = { factor: 3, complaints: 5 };

const placeOf = (hour: number): number => ((hour % DAY_HOURS) + DAY_HOURS) % DAY_HOURS;
const noHours = (): number[] => Array(DAY_HOURS).fill(0);

/** One topic's negative votes in each of the last 24 hours, and what is usual at that time of day. */
export class UsualDay {
  private hour: number;
  private readonly latest: number[];
  private readonly earlier: number[];
  private readonly days: number[];

  constructor(stored: StoredDay) {
    [this.hour, this.latest, this.earlier, this.days] = stored;
  }

  static startingAt(hour: number): UsualDay {
    return new UsualDay([hour, noHours(), noHours(), noHours()]);
  }

  stored(): StoredDay {
    const rounded = (values: number[]): number[] => values.map((value) => Math.round(value * 100) / 100);
    return [this.hour, rounded(this.latest), rounded(this.earlier), rounded(this.days)];
  }

  add(hour: number, complaints: number): void {
    this.reach(hour);
    if (hour > this.hour - DAY_HOURS) this.latest[placeOf(hour)] += complaints;
  }

  reach(hour: number): void {
    for (let next = Math.max(this.hour, hour - DAY_HOURS) + 1; next <= hour; next++) this.learn(placeOf(next));
    this.hour = Math.max(this.hour, hour);
  }

  /** For one of the last 24 hours. Undefined while its time of day is not known. */
  at(hour: number): { complaints: number; usual: number } | undefined {
    const place = placeOf(hour);
    if (this.days[place] < LEAST_DAYS) return undefined;
    return { complaints: this.latest[place], usual: this.earlier[place] / this.days[place] };
  }

  /** An hour with none may have been an outage, so it teaches nothing. That errs towards fewer alerts. */
  private learn(place: number): void {
    const { latest, earlier, days } = this;
    if (latest[place] === 0) return;
    const most = days[place] > 0 ? (MOST_LEARNED.factor * earlier[place]) / days[place] : Number.POSITIVE_INFINITY;
    earlier[place] = KEPT_PER_DAY * earlier[place] + Math.min(latest[place], most + MOST_LEARNED.complaints);
    days[place] = KEPT_PER_DAY * days[place] + 1;
    latest[place] = 0;
  }
}
