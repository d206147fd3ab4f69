import { type AlertRecord, namedAlert } from '../alerts/alert-record.js';
import { Alerter } from '../alerts/alerter.js';
import { minuteOf } from '../duration.js';
import { Clock, type ClockOptions } from '../panes/clock.js';
import { isoMinute } from '../panes/iso-minute.js';
import { type EncodedEntry, type PaneEntry, type PaneRecord, stateIn, stateRecord } from '../panes/pane-records.js';
import { PaneTable } from '../panes/pane-table.js';
import { SPANS } from '../summaries/span-map.js';
import { mergedBeforeIn, readSummaryKey } from '../summaries/summary-records.js';
import { SummaryTable } from '../summaries/summary-table.js';
import { type AlertRule, DEFAULT_ALERT_RULES } from '../topics/alert-rules.js';
import { nameOf, type TopicNaming } from '../topics/compile-topics.js';
import { ALL_POSTS } from '../topics/topic.js';
import { Makings } from './makings.js';
import { timelineRecord, type WindowRecord } from './outputs.js';
import type { PublisherMark } from './publisher-mark.js';
import { RollingWindow, type WindowSpec } from './rolling-window.js';
import { UnpublishedPanes } from './unpublished-panes.js';
import { WindowHighlights } from './window-highlights.js';

export interface RollupOptions extends ClockOptions {
  windows: readonly WindowSpec[];
  /** The most memory that summaries may take; 0 turns them off. */
  summaryBytes: number;
  /** For a run that wants only the alerts. */
  skipsTimeline?: boolean;
}

/** What is new since the last publication. The publisher commits all of it together. */
export interface Publication {
  polarity: WindowRecord[];
  timeline: WindowRecord[];
  alerts: AlertRecord[];
  /** For partition 0 of `panes`, from where every rollup reads it back. */
  state: PaneRecord[];
  /** More is ready: publish again without waiting. */
  hasMore: boolean;
}

/** Sums the partitions' panes into the timeline and the rolling windows. Pure: wall time is passed in. */
export class Rollup {
  readonly clock: Clock;
  /** The publisher's last committed mark, as read back from `panes`. */
  mark: PublisherMark = { closedBeforeMinute: null, throughOffsets: -1, revisions: [] };
  readonly summaries: SummaryTable;
  readonly makings = new Makings();
  private readonly panes: PaneTable;
  private readonly unpublished: UnpublishedPanes;
  private readonly alerter: Alerter;
  private readonly windows: RollingWindow[];
  private naming: TopicNaming;
  private readonly leftNames = new Set<string>();

  constructor(private readonly options: RollupOptions) {
    this.clock = new Clock(options);
    this.panes = new PaneTable(options.partitions);
    this.unpublished = new UnpublishedPanes(options.partitions, this.panes);
    this.summaries = new SummaryTable(options.partitions, options.summaryBytes);
    this.alerter = new Alerter({ panes: this.panes, summaries: this.summaries }, this.clock);
    this.windows = options.windows.map((spec) => {
      const highlights = options.summaryBytes > 0 ? new WindowHighlights(this.summaries, spec.minutes) : undefined;
      return new RollingWindow(spec, this.panes, highlights);
    });
  }

  /** Called at the start and whenever the topics change. A watched topic is published even while empty. */
  watch(
    topics: readonly string[],
    rules: readonly AlertRule[] = DEFAULT_ALERT_RULES,
    naming?: TopicNaming,
    basisOf?: (topic: string) => string,
  ): void {
    for (const { id, name } of this.naming?.byId.values() ?? [])
      if (nameOf(naming, id) !== name) this.leftNames.add(name);
    for (const id of topics) this.leftNames.delete(nameOf(naming, id));
    this.naming = naming;
    this.summaries.nameOf = (id) => nameOf(naming, id);
    this.touch([ALL_POSTS, ...topics]);
    this.alerter.setRules(topics, rules, basisOf);
  }

  /** Takes one committed record of `panes`. Tombstones are not passed on: a key's leaving never subtracts. */
  apply(partition: number, entry: PaneEntry): void {
    if (entry.kind === 'counts') {
      const { minute, topic } = entry;
      if (this.isClosed(minute)) return;
      const change = this.panes.set(partition, minute, topic, entry.counts);
      for (const window of this.windows) window.add(minute, topic, change);
      this.unpublished.add(partition, minute, topic, entry.revision);
    } else if (entry.kind === 'checkpoint') this.clock.observe(partition, entry.checkpoint);
    else if (entry.kind === 'publisher') this.close(stateIn(entry));
    else if (entry.kind === 'floors') this.summaries.setMergedBefore(partition, mergedBeforeIn(entry));
    else if (entry.kind === 'summary') this.addSummary(partition, entry);
    else if (entry.kind === 'makings') this.touch(this.makings.restore(entry));
    else this.alerter.restore(entry);
  }

  /**
   * A rollup that is not the publisher gets the same `polarity`, and nothing else. One that is must have read `panes`
   * to its end, and is discarded if a publication of its own fails.
   */
  publish(nowMs: number, isPublisher: boolean): Publication {
    const { clock, alerter, windows } = this;
    clock.tick(nowMs);
    for (const window of windows) window.moveTo(minuteOf(clock.displayMs ?? nowMs) + 1);
    const made = isPublisher
      ? this.makings.adopt(clock.displayMs === null ? undefined : minuteOf(clock.displayMs) + 1)
      : [];
    const isQuiet = clock.quietSinceMs !== null;
    const polarity = windows.flatMap((window) => [
      ...[...this.leftNames].flatMap((name) => window.emptyRecord(name)),
      ...window.drain(nowMs, isQuiet || !clock.isLive).map((record) => this.named(this.marked(record), record.topic)),
    ]);
    this.leftNames.clear();
    const hasTimeToSpare = isQuiet && windows.some((window) => window.highlights?.isBehind);
    const { minutes, nextMinute } = this.unpublished.take(this.mark.revisions);
    const hasMore = nextMinute < Infinity || hasTimeToSpare;
    if (!isPublisher) {
      this.summaries.release(Infinity);
      return { polarity, timeline: [], alerts: [], state: [], hasMore };
    }
    const timeline = minutes.flatMap(([minute, topics]) => this.timelineOf(minute, topics));
    const judged = alerter.run(nowMs);
    const alerts = judged.alerts.map((alert) => namedAlert(alert, this.naming));
    const unfinishedMinute = Math.min(nextMinute, judged.hasMore ? alerter.panesNeededFromMinute : Infinity);
    const state = [...made, ...judged.state, ...this.nextMark(unfinishedMinute, nextMinute === Infinity)];
    this.summaries.release(Math.min(nextMinute, alerter.neededFromMinute));
    return { polarity, timeline, alerts, state, hasMore: hasMore || judged.hasMore };
  }

  private timelineOf(minute: number, topics: Iterable<string>): WindowRecord[] {
    const records: WindowRecord[] = [];
    for (const topic of topics) {
      this.alerter.notice(minute, topic);
      if (this.options.skipsTimeline) continue;
      const parts = this.summaries.minute(minute, topic, { texts: false }).filter((part) => part !== undefined);
      const record = timelineRecord(nameOf(this.naming, topic), minute, this.panes.total(topic, minute), parts);
      records.push(this.named(record, topic));
    }
    return records;
  }

  private touch(topics: string[]): void {
    for (const window of this.windows) window.touch(topics);
  }

  private marked(record: WindowRecord): WindowRecord {
    const since = this.makings.sinceMinute(record.topic);
    if (since !== undefined && minuteOf(Date.parse(record.start)) < since) record.mixed_before = isoMinute(since);
    return record;
  }

  private named(record: WindowRecord, id: string): WindowRecord {
    record.topic = nameOf(this.naming, id);
    if (record.topic !== id) record.topic_id = id;
    return record;
  }

  private isClosed(minute: number): boolean {
    return minute < (this.mark.closedBeforeMinute ?? minute);
  }

  private addSummary(partition: number, entry: EncodedEntry): void {
    const place = readSummaryKey(entry.key);
    if (this.summaries.budgetBytes === 0 || this.isClosed(place.start + SPANS[place.tier] - 1)) return;
    this.summaries.set(partition, place, entry);
    for (const window of this.windows) window.highlights?.touch(place.topic);
  }

  /** `unfinishedMinute` is the first that the timeline or the alert rules still need, or infinite. */
  private nextMark(unfinishedMinute: number, isTimelineWhole: boolean): PaneRecord[] {
    const mark = { ...this.mark, shown: this.clock.shown };
    const { finalBeforeMinute, offsetSum } = this.clock;
    if (finalBeforeMinute !== null) {
      const doneBeforeMinute = Math.min(finalBeforeMinute, unfinishedMinute);
      mark.closedBeforeMinute = Math.max(doneBeforeMinute, mark.closedBeforeMinute ?? doneBeforeMinute);
    }
    if (unfinishedMinute === Infinity) mark.throughOffsets = offsetSum;
    mark.revisions = isTimelineWhole ? this.unpublished.revisions : (mark.revisions ?? []);
    return JSON.stringify(mark) === JSON.stringify(this.mark) ? [] : [stateRecord('publisher', mark)];
  }

  private close(mark: PublisherMark): void {
    const hasMoved = mark.closedBeforeMinute !== this.mark.closedBeforeMinute;
    this.mark = mark;
    this.clock.restoreShown(mark.shown);
    if (!hasMoved || mark.closedBeforeMinute === null) return;
    for (const minute of this.panes.minutesBetween(Number.NEGATIVE_INFINITY, mark.closedBeforeMinute)) {
      for (const window of this.windows) window.addMinute(minute, -1);
      this.panes.forget(minute);
      this.unpublished.forget(minute);
    }
    this.summaries.close(mark.closedBeforeMinute);
  }
}
