import { MINUTE_MS } from '../duration.js';
import { isMostlyUnscored } from '../panes/counts.js';
import type { TrendRule } from '../topics/alert-rules.js';
import { type AlertRecord, isOfRule, resolvedRecord } from './alert-record.js';
import type { DayWatch } from './day-watch.js';
import { describeBreach, describeCalm, figuresOf } from './describe.js';
import { History, LATE_MINUTES, type Moment, type StoredHistory } from './history.js';
import { Period, type Tables } from './period.js';
import { type Breach, CALM_MINUTES, findBreach, findCalm, LEAD_UP_MINUTES } from './rules.js';
import { type CountedMinute, RECALLED_MINUTES, VoteCounter } from './vote-counter.js';

/** By then the baseline has mostly moved to the new level. */
const NEW_NORMAL_MINUTES = 24 * 60;
/** A minute is counted again once it has grown by this share. Fewer stragglers could not move it much. */
const LEAST_LATE_SHARE = 0.05;

interface Firing {
  record: AlertRecord;
  breach: Breach;
  firedMinute: number;
  /** How late the posts were that fired it. Newer minutes may only seem calm, so its end is sought as far back. */
  lateMinutes?: number;
}

export interface StoredTrends {
  history: StoredHistory;
  firing: Firing[];
  /** When each rule last resolved. What came before that cannot fire it again. */
  resolved: [rule: string, minute: number][];
  /** Earlier minutes are never counted again. Version 1 had none. */
  sinceMinute?: number;
  /** The query and the model that the history is of. */
  basis?: string;
}

/** The query and the model that a topic is counted with. */
export interface Basis {
  digest: string;
  /** Earlier minutes may hold posts that were counted with the last. */
  fromMinute: number;
}

/** One topic under its drop, spike and threshold rules. */
export class TrendWatch {
  private rules: readonly TrendRule[] = [];
  private keptMinutes = 0;
  private history: History;
  private basis: string | undefined;
  private wantedBasis: Basis | undefined;
  private firing: Firing[];
  private readonly resolved: Map<string, number>;
  private sinceMinute: number;
  private counter: VoteCounter | undefined;

  /** `next` is the first moment that the rules have yet to see. */
  constructor(
    private readonly topic: string,
    private readonly tables: Tables,
    private readonly alerts: AlertRecord[],
    private readonly days: Pick<DayWatch, 'add' | 'forget'>,
    stored: StoredTrends | undefined,
    next: Moment,
  ) {
    this.history = stored ? History.from(stored.history) : History.startingAt(next.tick);
    this.basis = stored?.basis;
    this.firing = stored?.firing ?? [];
    this.resolved = new Map(stored?.resolved);
    this.sinceMinute = stored?.sinceMinute ?? next.minute;
  }

  get isFiring(): boolean {
    return this.firing.length > 0;
  }

  /** The minutes before this one may have been part of an alert. */
  get toldMinute(): number {
    if (this.firing.some(({ record }) => record.kind !== 'threshold')) return Number.POSITIVE_INFINITY;
    return Math.max(...this.rules.map(({ name }) => this.resolved.get(name) ?? Number.NEGATIVE_INFINITY));
  }

  stored(): StoredTrends {
    const { firing, sinceMinute, basis } = this;
    return { history: this.history.stored(), firing, resolved: [...this.resolved], sinceMinute, basis };
  }

  /** Resolves the alerts of rules that are gone. */
  setRules(rules: readonly TrendRule[], minute: number, basis?: Basis): void {
    this.rules = rules;
    this.basis ??= basis?.digest;
    if (basis?.digest !== this.wantedBasis?.digest) this.wantedBasis = basis;
    this.keptMinutes =
      Math.max(0, ...rules.map((rule) => rule.windowMinutes)) + Math.max(LEAD_UP_MINUTES, LATE_MINUTES);
    for (const firing of this.firing) {
      if (rules.some((rule) => isOfRule(firing.record, rule))) continue;
      this.resolve(firing, minute, resolvedRecord(firing.record, minute * MINUTE_MS, 'its rule was removed'));
    }
  }

  /** Takes the next settled minute in which this topic had posts, or while it is firing, in which any topic had. */
  judge(moment: Moment, hasPosts: boolean): void {
    const endMinute = moment.minute + 1;
    if (!this.settleBasis(moment)) return;
    if (hasPosts) {
      const { votes, complaints, posts } = this.count(moment.minute);
      this.days.add(moment.minute, complaints);
      this.history.age(endMinute, this.keptMinutes);
      this.history.set(moment, votes, posts);
    }
    for (const rule of this.rules) {
      const firing = this.firingOf(rule);
      if (firing) this.tryToResolve(rule, firing, endMinute - (firing.lateMinutes ?? 0));
      else if (hasPosts) this.tryToFire(rule, endMinute);
    }
  }

  /** Judges again from the first recent minute that late posts have grown, and says whether there was one. */
  judgeLatePosts(next: Moment): boolean {
    if (!this.settleBasis(next)) return false;
    let firstMinute: number | undefined;
    for (let minute = Math.max(this.sinceMinute, next.minute - LATE_MINUTES); minute < next.minute; minute++) {
      const { posts: total } = this.tables.panes.total(this.topic, minute);
      const hasGrown = total > this.history.postsIn(minute) * (1 + LEAST_LATE_SHARE);
      if (hasGrown && firstMinute === undefined) [firstMinute, this.counter] = [minute, undefined];
      if (firstMinute === undefined || total === 0) continue;
      const { votes, complaints, posts } = this.count(minute);
      const newShare = 1 - this.history.postsIn(minute) / posts;
      // Where nothing came, a summary may since have been given up, and the first count is the better one.
      if (newShare > 0) {
        this.days.add(minute, complaints * newShare);
        this.history.set({ minute, tick: next.tick - (next.minute - minute) }, votes, posts);
      }
      for (const rule of this.rules)
        if (!this.firingOf(rule)) this.tryToFire(rule, minute + 1, next.minute - firstMinute);
    }
    return firstMinute !== undefined;
  }

  /** Another query or model is not judged by the last one's baseline. A firing alert is seen to its end first. */
  private settleBasis({ minute, tick }: Moment): boolean {
    const wanted = this.wantedBasis;
    if (!wanted || wanted.digest === this.basis || this.isFiring) return true;
    if (minute < wanted.fromMinute) return false;
    [this.basis, this.history, this.sinceMinute] = [wanted.digest, History.startingAt(tick), minute];
    this.days.forget();
    return true;
  }

  private count(minute: number): CountedMinute {
    const { panes, summaries } = this.tables;
    if (summaries.budgetBytes === 0) {
      const { positive, neutral, negative, posts } = panes.total(this.topic, minute);
      return { votes: { positive, neutral, negative, voices: posts }, complaints: negative, posts };
    }
    if (!this.counter) {
      this.counter = new VoteCounter();
      for (let earlier = minute - RECALLED_MINUTES; earlier < minute; earlier++)
        if (summaries.minute(earlier, this.topic).some(Boolean)) this.count(earlier);
    }
    return this.counter.count(minute, panes.byPartition(minute, this.topic), summaries.minute(minute, this.topic));
  }

  private firingOf(rule: TrendRule): Firing | undefined {
    return this.firing.find(({ record }) => record.rule === rule.name);
  }

  private tryToFire(rule: TrendRule, endMinute: number, lateMinutes?: number): void {
    const fromMinute = Math.max(endMinute - rule.windowMinutes, this.resolved.get(rule.name) ?? -Infinity);
    const breach = findBreach(rule, this.history, fromMinute, endMinute);
    if (!breach) return;
    const isLevel = rule.kind === 'threshold' && rule.netBelow !== undefined;
    if (isLevel && isMostlyUnscored(this.tables.panes.total(this.topic, breach.startMinute, endMinute))) return;
    const period = new Period(this.tables, this.topic, breach.startMinute, endMinute);
    // A few accounts can gather enough votes by posting minute after minute.
    const closedVoices = Math.max(0, breach.votes.voices - period.counts.posts);
    if (period.mostAuthors + closedVoices < rule.minAuthors) return;
    const record = describeBreach(rule, breach, period);
    this.firing.push({ record, breach, firedMinute: endMinute, lateMinutes });
    this.alerts.push(record);
  }

  private tryToResolve(rule: TrendRule, firing: Firing, endMinute: number): void {
    const firingMinutes = endMinute - firing.firedMinute;
    if (firingMinutes < CALM_MINUTES) return;
    const calmMinute = findCalm(rule, this.history, firing.breach, endMinute);
    if (calmMinute === undefined && (rule.kind === 'threshold' || firingMinutes < NEW_NORMAL_MINUTES)) return;
    const startMinute = calmMinute ?? endMinute - rule.windowMinutes;
    const now = { ...firing.breach, startMinute, votes: this.history.between(startMinute, endMinute) };
    const figures = figuresOf(now, new Period(this.tables, this.topic, startMinute, endMinute));
    const outcome = `${calmMinute === undefined ? 'the change has lasted a day: ' : ''}${describeCalm(figures)}`;
    this.resolve(firing, endMinute, resolvedRecord(firing.record, endMinute * MINUTE_MS, outcome, figures));
  }

  private resolve(firing: Firing, minute: number, record: AlertRecord): void {
    this.firing = this.firing.filter((other) => other !== firing);
    this.resolved.set(record.rule, minute);
    this.alerts.push(record);
  }
}
