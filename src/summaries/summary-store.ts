import type { EncodedEntry, PaneRecord } from '../panes/pane-records.js';
import { SPANS, SpanMap, startOf } from './span-map.js';
import { mergeSummaries, type Summary, sum, withoutExamples, withoutPost, withoutSinglePosts } from './summary.js';
import {
  decodeSummary,
  encodeAddition,
  encodeSummary,
  isVersion1,
  mergedBeforeIn,
  mergedBeforeRecord,
  nothingMerged,
  readSummaryKey,
  summaryKey,
} from './summary-records.js';

/** One span's share of the budget, so that many topics cannot crowd out all history. Busy topics may go past it. */
const SPAN_SHARE = 1 / 8;
const BUSY_SPAN_SHARE = 1 / 3;
/** Fewer posts in a minute can mislead no rule. */
export const BUSY_POSTS = 3;
/** How much of a tier moves up at once. */
const MERGED_SHARE = 1 / 8;

/** One partition's summaries as they stand in `panes`. Over its budget, it merges old ones into longer spans. */
export class SummaryStore {
  private readonly spans = new SpanMap();
  private mergedBefore = nothingMerged();
  private records: PaneRecord[] = [];
  private hasVersion1 = false;

  constructor(private readonly budgetBytes: number) {}

  restore(entry: EncodedEntry): void {
    if (entry.kind === 'floors') this.mergedBefore = mergedBeforeIn(entry);
    if (entry.kind === 'summary') this.restoreSummary(entry.key, entry.value);
  }

  /** Undefined forgets the summary. */
  restoreSummary(key: string, value: string | undefined): void {
    const { tier, start, topic } = readSummaryKey(key);
    this.spans.set(tier, start, topic, value);
    this.hasVersion1 ||= value !== undefined && isVersion1(value);
  }

  has(minute: number, topic: string): boolean {
    return this.spans.get(0, minute, topic) !== undefined;
  }

  hasRoom(tier: number, start: number, topic: string, isBusy: boolean): boolean {
    const share = isBusy ? BUSY_SPAN_SHARE : SPAN_SHARE;
    return this.spans.bytesAt(tier, start) < this.budgetBytes * share || this.spans.at(tier, start).has(topic);
  }

  /** Takes a minute's newest posts. The rules get them even where that minute's summary is not kept. */
  add(minute: number, topic: string, isBusy: boolean, summaryAfter: (earlier: Summary | undefined) => Summary): void {
    const value = minute >= this.mergedBefore[0] && this.spans.get(0, minute, topic);
    const earlier = value ? decodeSummary(value) : undefined;
    const summary = summaryAfter(earlier);
    if (earlier) this.write(0, minute, topic, mergeSummaries([earlier, summary]));
    if (earlier || this.keep(minute, topic, summary, isBusy) === 0) return;
    const key = summaryKey(0, minute, topic);
    this.records.push({ key, value: encodeAddition(withoutExamples(summary)) }, { key, value: null });
  }

  removePost(minute: number, topic: string, id: string): void {
    const value = this.spans.get(0, minute, topic);
    if (value?.includes(`"id":${JSON.stringify(id)}`))
      this.write(0, minute, topic, withoutPost(decodeSummary(value), id));
  }

  /** Frees memory from the largest tier, oldest first. Minutes from `keptFromMinute` on stay as they are. */
  fit(keptFromMinute: number): void {
    const before = this.mergedBefore.join();
    while (this.spans.bytes > this.budgetBytes) {
      const { tierBytes } = this.spans;
      const largestFirst = [...SPANS.keys()].sort((a, b) => tierBytes[b] - tierBytes[a]);
      if (!largestFirst.some((tier) => this.mergeOldest(tier, keptFromMinute))) break;
    }
    if (this.mergedBefore.join() !== before) this.records.push(mergedBeforeRecord(this.mergedBefore));
  }

  close(beforeMinute: number): void {
    for (const tier of SPANS.keys())
      for (const start of this.spans.endingBy(tier, beforeMinute)) this.take(tier, start);
  }

  drain(): PaneRecord[] {
    // Written again at once, so that compaction takes the posts' text out of `panes`.
    for (const start of this.hasVersion1 ? this.spans.endingBy(0) : []) {
      for (const [topic, value] of this.spans.at(0, start))
        if (isVersion1(value)) this.write(0, start, topic, decodeSummary(value));
    }
    this.hasVersion1 = false;
    const { records } = this;
    this.records = [];
    return records;
  }

  /** Adds to the finest summary that is still kept for this minute, and gives its tier, unless there is no room. */
  private keep(minute: number, topic: string, summary: Summary, isBusy: boolean): number | undefined {
    const tier = this.mergedBefore.findIndex((before) => minute >= before);
    const start = startOf(minute, tier);
    if (tier < 0 || !this.hasRoom(tier, start, topic, isBusy && tier === 0)) return undefined;
    const earlier = this.spans.get(tier, start, topic);
    const added = tier > 0 ? withoutSinglePosts(summary) : summary;
    this.write(tier, start, topic, earlier ? mergeSummaries([decodeSummary(earlier), added]) : added);
    return tier;
  }

  /** False if the tier has nothing old enough. */
  private mergeOldest(tier: number, keptFromMinute: number): boolean {
    const starts = this.spans.endingBy(tier, keptFromMinute);
    const targetBytes = this.spans.tierBytes[tier] * (1 - MERGED_SHARE);
    let gathered = new Map<string, Summary[]>();
    for (const [index, start] of starts.entries()) {
      this.mergedBefore[tier] = Math.max(this.mergedBefore[tier], start + SPANS[tier]);
      for (const [topic, value] of this.take(tier, start))
        gathered.set(topic, [...(gathered.get(topic) ?? []), withoutSinglePosts(decodeSummary(value))]);
      const isDone = this.spans.tierBytes[tier] <= targetBytes || index === starts.length - 1;
      if (!isDone && startOf(starts[index + 1], tier + 1) === startOf(start, tier + 1)) continue;
      const merged = [...gathered].map(([topic, summaries]) => ({ topic, summary: mergeSummaries(summaries) }));
      merged.sort((a, b) => sum(b.summary.posts) - sum(a.summary.posts));
      for (const { topic, summary } of merged) this.keep(start, topic, summary, false);
      gathered = new Map();
      if (isDone) return true;
    }
    return false;
  }

  private take(tier: number, start: number): ReadonlyMap<string, string> {
    const values = this.spans.remove(tier, start);
    for (const topic of values.keys()) this.records.push({ key: summaryKey(tier, start, topic), value: null });
    return values;
  }

  private write(tier: number, start: number, topic: string, summary: Summary): void {
    const value = encodeSummary(summary);
    this.spans.set(tier, start, topic, value);
    this.records.push({ key: summaryKey(tier, start, topic), value });
  }
}
