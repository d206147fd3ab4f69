import { MINUTE_MS } from '../duration.js';
import type { BadDayRule } from '../topics/alert-rules.js';
import { type AlertRecord, isOfRule, resolvedRecord } from './alert-record.js';
import { describeBadDay } from './describe.js';
import { Period, type Tables } from './period.js';
import { LEAST_SURPRISE } from './rules.js';
import { DAY_HOURS, type StoredDay, UsualDay } from './usual-day.js';
import { surpriseOfCount } from './votes.js';

const HOUR = 60;
/** Shorter surges are for the spike rule. So long a calm also ends an alert. */
const LEAST_MINUTES = 6 * HOUR;

const hourOf = (minute: number): number => Math.floor(minute / HOUR);

export interface StoredDays {
  day: StoredDay;
  firing: AlertRecord[];
  /** When each rule last resolved. What came before that cannot fire it again. */
  resolved: [rule: string, minute: number][];
}

/** The hours from `startMinute` to now. */
interface Stretch {
  startMinute: number;
  complaints: number;
  usual: number;
}

/** One topic under its rules for a bad day: far more negative posts, for hours, than it usually has at those hours. */
export class DayWatch {
  private rules: readonly BadDayRule[] = [];
  private day: UsualDay | undefined;
  private firing: AlertRecord[];
  private readonly resolved: Map<string, number>;

  constructor(
    private readonly topic: string,
    private readonly tables: Tables,
    private readonly alerts: AlertRecord[],
    stored: StoredDays | undefined,
  ) {
    this.day = stored && new UsualDay(stored.day);
    this.firing = stored?.firing ?? [];
    this.resolved = new Map(stored?.resolved);
  }

  get isFiring(): boolean {
    return this.firing.length > 0;
  }

  stored(): StoredDays | undefined {
    return this.day && { day: this.day.stored(), firing: this.firing, resolved: [...this.resolved] };
  }

  setRules(rules: readonly BadDayRule[], minute: number): void {
    this.rules = rules;
    if (rules.length === 0) this.forget();
    for (const record of this.firing)
      if (!rules.some((rule) => isOfRule(record, rule))) this.resolve(record, minute, 'its rule was removed');
  }

  add(minute: number, complaints: number): void {
    if (this.rules.length === 0 || complaints === 0) return;
    this.day ??= UsualDay.startingAt(hourOf(minute));
    this.day.add(hourOf(minute), complaints);
  }

  /** For another query or model, which has another usual day. */
  forget(): void {
    this.day = undefined;
  }

  /** What came before `toldMinute` has had an alert of another rule. */
  judge(endMinute: number, toldMinute: number): void {
    const stretches = this.stretchesTo(endMinute);
    for (const rule of this.rules) {
      const record = this.firing.find((one) => isOfRule(one, rule));
      const fromMinute = Math.max(toldMinute, this.resolved.get(rule.name) ?? toldMinute);
      if (!record)
        this.tryToFire(
          rule,
          stretches.filter(({ startMinute }) => startMinute >= fromMinute),
          endMinute,
        );
      else if (stretches.length === 0) this.resolve(record, endMinute, 'its query or model has changed');
      else if (isCalm(rule, record, stretches[0]))
        this.resolve(record, endMinute, 'negative posts are near their usual number again');
    }
  }

  /** From the start of each hour that is 6 to 24 hours back, the shortest first. */
  private stretchesTo(endMinute: number): Stretch[] {
    const { day } = this;
    const lastHour = hourOf(endMinute - 1);
    day?.reach(lastHour);
    const stretches: Stretch[] = [];
    let [complaints, usual] = [0, 0];
    for (let hour = lastHour; day && hour > lastHour - DAY_HOURS; hour--) {
      const [known, startMinute] = [day.at(hour), hour * HOUR];
      complaints += known?.complaints ?? 0;
      usual += (known?.usual ?? 0) * Math.min(1, (endMinute - startMinute) / HOUR);
      if (known && endMinute - startMinute >= LEAST_MINUTES) stretches.push({ startMinute, complaints, usual });
    }
    return stretches;
  }

  private tryToFire(rule: BadDayRule, stretches: Stretch[], endMinute: number): void {
    const surpriseOf = ({ complaints, usual }: Stretch): number => surpriseOfCount(complaints, usual);
    const [worst] = stretches
      .filter(({ complaints, usual }) => complaints >= Math.max(rule.minAuthors, rule.factor * usual))
      .sort((a, b) => surpriseOf(b) - surpriseOf(a));
    if (!worst || surpriseOf(worst) < LEAST_SURPRISE) return;
    const period = new Period(this.tables, this.topic, worst.startMinute, endMinute);
    if (period.mostAuthors + Math.max(0, worst.complaints - period.counts.posts) < rule.minAuthors) return;
    const record = describeBadDay(rule, worst.complaints / worst.usual, period);
    this.firing.push(record);
    this.alerts.push(record);
  }

  private resolve(record: AlertRecord, minute: number, outcome: string): void {
    this.firing = this.firing.filter((other) => other !== record);
    this.resolved.set(record.rule, minute);
    this.alerts.push(resolvedRecord(record, minute * MINUTE_MS, outcome));
  }
}

/** Halfway back to the usual, in hours that all came after it fired. */
const isCalm = (rule: BadDayRule, { fired_at }: AlertRecord, { startMinute, complaints, usual }: Stretch): boolean =>
  startMinute * MINUTE_MS >= Date.parse(fired_at) && complaints < (usual * (1 + rule.factor)) / 2;
