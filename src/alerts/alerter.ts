import { minuteOf } from '../duration.js';
import type { Clock } from '../panes/clock.js';
import { type EncodedEntry, type PaneRecord, stateIn, stateRecord } from '../panes/pane-records.js';
import { type AlertRule, coveredTopics, type FeedRule, isFeedRule, type TopicRule } from '../topics/alert-rules.js';
import { type AlertRecord, withoutDeleted } from './alert-record.js';
import { type FeedTrial, judgeLosses } from './broken-feed.js';
import { judgeSilence, type Silence } from './dead-feed.js';
import { LATE_MINUTES, type Moment } from './history.js';
import type { Tables } from './period.js';
import { TopicWatch, watchedTopicOf } from './topic-watch.js';
import { DAY_HOURS } from './usual-day.js';
import { RECALLED_MINUTES } from './vote-counter.js';

/** Keeps one publication short in a fast replay. The rest follows at once. */
const PANES_AT_ONCE = 50_000;
/** Counting minutes again is costly, so on a busy feed late posts are gathered for so long. */
const LATE_POSTS_EVERY_MS = 10_000;

interface State {
  /** The rules have seen every earlier minute. Null before the first. */
  judgedBeforeMinute: number | null;
  /** How many minutes with posts they have seen. */
  ticks: number;
  silences: Silence[];
  /** Absent before the first run, and in version 1. */
  trials?: FeedTrial[];
}

/** Runs the alert rules on each minute in order, and again for late posts. All that it remembers goes out with its alerts. */
export class Alerter {
  private state: State = { judgedBeforeMinute: null, ticks: 0, silences: [] };
  /** Undefined once it has run: from then on it is ahead of what `panes` brings back. */
  private readBack: Map<string, EncodedEntry> | undefined = new Map();
  private readonly watches = new Map<string, TopicWatch>();
  private readonly firing = new Set<TopicWatch>();
  private readonly changed = new Set<TopicWatch>();
  /** What the watches have fired and resolved in this run. */
  private readonly alerts: AlertRecord[] = [];
  private newRules: Map<string, TopicRule[]> | undefined;
  private basisOf: ((topic: string) => string) | undefined;
  private feedRules: FeedRule[] = [];
  private neededMinutes = 0;
  private latePanes: [minute: number, topic: string][] = [];
  private readonly lateTopics = new Set<string>();
  private lateJudgedAtMs = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly tables: Tables,
    private readonly clock: Clock,
  ) {}

  /** A bad day is told with the counts of all its minutes, but with whichever of their summaries are still there. */
  get panesNeededFromMinute(): number {
    return this.next.minute - DAY_HOURS * 60;
  }

  /** The rules may yet want the summaries from this minute on. */
  get neededFromMinute(): number {
    return this.next.minute - this.neededMinutes;
  }

  setRules(topics: readonly string[], rules: readonly AlertRule[], basisOf?: (topic: string) => string): void {
    this.basisOf = basisOf;
    this.feedRules = rules.filter(isFeedRule);
    this.newRules = new Map();
    this.neededMinutes = 0;
    for (const rule of rules) {
      if (isFeedRule(rule)) continue;
      const windowMinutes = rule.kind === 'bad_day' ? 0 : rule.windowMinutes;
      this.neededMinutes = Math.max(this.neededMinutes, windowMinutes, LATE_MINUTES + RECALLED_MINUTES);
      for (const topic of new Set(coveredTopics(rule, topics)))
        this.newRules.set(topic, [...(this.newRules.get(topic) ?? []), rule]);
    }
  }

  restore(entry: EncodedEntry): void {
    if (this.readBack && entry.kind === 'judge') this.state = stateIn(entry);
    else this.readBack?.set(watchedTopicOf(entry), entry);
  }

  /** Is told of each pane that has changed. */
  notice(minute: number, topic: string): void {
    if (minute < this.next.minute) this.latePanes.push([minute, topic]);
  }

  run(nowMs: number): { alerts: AlertRecord[]; state: PaneRecord[]; hasMore: boolean } {
    const { clock, state: before } = this;
    const state = this.adoptRules(nowMs);
    const endMinute = Math.max(this.next.minute, clock.completeBeforeMinute ?? this.next.minute);
    this.judgeLatePosts(nowMs, endMinute > this.next.minute || clock.quietSinceMs !== null);
    this.judgeMinutes(endMinute);
    this.judgeFeed(nowMs);
    for (const watch of this.changed) state.push(watch.record());
    if (JSON.stringify(this.state) !== JSON.stringify(before)) state.push(stateRecord('judge', this.state));
    this.changed.clear();
    const alerts = this.alerts.splice(0).map((alert) => (alert.status === 'firing' ? alert : withoutDeleted(alert)));
    return { alerts, state, hasMore: this.next.minute < endMinute };
  }

  private get next(): Moment {
    return { minute: this.state.judgedBeforeMinute ?? Number.MIN_SAFE_INTEGER, tick: this.state.ticks };
  }

  /** Gives the records that remove the topics which no rule covers any more. */
  private adoptRules(nowMs: number): PaneRecord[] {
    const { newRules, watches, readBack, alerts } = this;
    if (!newRules) return [];
    const removals: PaneRecord[] = [];
    const fromMinute = minuteOf(this.clock.displayMs ?? 0) + 1;
    for (const topic of new Set([...watches.keys(), ...(readBack?.keys() ?? []), ...newRules.keys()])) {
      const watch = watches.get(topic) ?? new TopicWatch(topic, this.tables, alerts, readBack?.get(topic), this.next);
      const alertCount = alerts.length;
      const rules = newRules.get(topic);
      const basis = this.basisOf && { digest: this.basisOf(topic), fromMinute };
      watch.setRules(rules ?? [], this.state.judgedBeforeMinute ?? minuteOf(nowMs), basis);
      this.update(watch, rules !== undefined && (alerts.length > alertCount || !watch.isStored));
      if (rules) watches.set(topic, watch);
      else {
        watches.delete(topic);
        removals.push(...watch.removalRecords());
      }
    }
    // The last publisher may have been gathering late posts when it stopped.
    for (let back = 1; readBack && back <= LATE_MINUTES; back++)
      this.tables.panes.forEachAt(this.next.minute - back, (topic) => this.lateTopics.add(topic));
    this.readBack = undefined;
    this.newRules = undefined;
    return removals;
  }

  private judgeLatePosts(nowMs: number, cannotWait: boolean): void {
    const { next } = this;
    for (const [minute, topic] of this.latePanes) {
      const watch = this.watches.get(topic);
      if (watch) this.update(watch, watch.audiences.judge(minute, next.minute));
      if (minute >= next.minute - LATE_MINUTES) this.lateTopics.add(topic);
    }
    this.latePanes = [];
    if (this.lateTopics.size === 0 || (!cannotWait && nowMs - this.lateJudgedAtMs < LATE_POSTS_EVERY_MS)) return;
    for (const topic of this.lateTopics) {
      const watch = this.watches.get(topic);
      if (watch) this.update(watch, watch.trends.judgeLatePosts(next));
    }
    this.lateTopics.clear();
    this.lateJudgedAtMs = nowMs;
  }

  private judgeMinutes(endMinute: number): void {
    if (endMinute === this.next.minute) return;
    const { panes } = this.tables;
    let { ticks } = this.state;
    let paneCount = 0;
    let judgedBeforeMinute = endMinute;
    for (const minute of panes.minutesBetween(this.next.minute, endMinute)) {
      if (paneCount >= PANES_AT_ONCE) {
        judgedBeforeMinute = minute;
        break;
      }
      const topics = panes.topicsAt(minute);
      const silent = [...this.firing].map(({ topic }) => topic).filter((topic) => !topics.has(topic));
      for (const topic of [...silent, ...topics]) {
        const watch = this.watches.get(topic);
        watch?.judge({ minute, tick: ticks }, topics.has(topic));
        if (watch) this.update(watch, true);
      }
      paneCount += topics.size;
      ticks++;
    }
    this.state = { ...this.state, judgedBeforeMinute, ticks };
  }

  private judgeFeed(nowMs: number): void {
    const { feedRules, state, alerts } = this;
    const feed = { panes: this.tables.panes, clock: this.clock, nowMs };
    const dead = feedRules.filter((rule) => rule.kind === 'dead_feed');
    const broken = feedRules.filter((rule) => rule.kind === 'broken_feed');
    const silences = judgeSilence(dead, state.silences, feed, alerts);
    this.state = { ...state, silences, trials: judgeLosses(broken, state.trials, feed, alerts) };
  }

  private update(watch: TopicWatch, hasChanged: boolean): void {
    if (hasChanged) this.changed.add(watch);
    if (watch.isFiring) this.firing.add(watch);
    else this.firing.delete(watch);
  }
}
