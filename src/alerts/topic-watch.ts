import { type EncodedEntry, type PaneRecord, stateIn, stateRecord } from '../panes/pane-records.js';
import type { TopicRule } from '../topics/alert-rules.js';
import type { AlertRecord } from './alert-record.js';
import { AudienceWatch, type StoredAudiences } from './audience-watch.js';
import { DayWatch, type StoredDays } from './day-watch.js';
import type { Moment } from './history.js';
import type { Tables } from './period.js';
import { type Basis, type StoredTrends, TrendWatch } from './trend-watch.js';

const KEY_START = 'watch/';

type StoredWatch = StoredTrends & { audiences?: StoredAudiences; days?: StoredDays };

export const watchedTopicOf = ({ key }: EncodedEntry): string => key.slice(KEY_START.length);

/** One topic under all of its rules, and its record in `panes`. */
export class TopicWatch {
  readonly trends: TrendWatch;
  readonly audiences: AudienceWatch;
  private readonly days: DayWatch;
  /** Whether `panes` has it. */
  isStored: boolean;

  constructor(
    readonly topic: string,
    tables: Tables,
    alerts: AlertRecord[],
    entry: EncodedEntry | undefined,
    next: Moment,
  ) {
    const stored = (entry && stateIn<{ watch: StoredWatch | null }>(entry).watch) ?? undefined;
    this.isStored = stored !== undefined;
    this.days = new DayWatch(topic, tables, alerts, stored?.days);
    this.trends = new TrendWatch(topic, tables, alerts, this.days, stored, next);
    this.audiences = new AudienceWatch(topic, tables.summaries, alerts, stored?.audiences);
  }

  get isFiring(): boolean {
    return this.trends.isFiring || this.days.isFiring || this.audiences.isFiring;
  }

  setRules(rules: readonly TopicRule[], minute: number, basis?: Basis): void {
    const trends = rules.filter((rule) => rule.kind !== 'audience' && rule.kind !== 'bad_day');
    const audiences = rules.filter((rule) => rule.kind === 'audience');
    this.trends.setRules(trends, minute, basis);
    this.days.setRules(
      rules.filter((rule) => rule.kind === 'bad_day'),
      minute,
    );
    this.audiences.setRules(audiences, minute);
  }

  judge(moment: Moment, hasPosts: boolean): void {
    this.trends.judge(moment, hasPosts);
    this.days.judge(moment.minute + 1, this.trends.toldMinute);
    this.audiences.expire(moment.minute + 1);
    if (hasPosts) this.audiences.judge(moment.minute, moment.minute + 1);
  }

  record(): PaneRecord {
    this.isStored = true;
    const watch: StoredWatch = {
      ...this.trends.stored(),
      audiences: this.audiences.stored(),
      days: this.days.stored(),
    };
    return stateRecord(KEY_START + this.topic, { watch });
  }

  /** Rollups are not shown tombstones, so a record of the removal goes first. */
  removalRecords(): PaneRecord[] {
    const key = KEY_START + this.topic;
    return this.isStored ? [stateRecord(key, { watch: null }), { key, value: null }] : [];
  }
}
