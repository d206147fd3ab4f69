import type { EncodedEntry } from '../panes/pane-records.js';
import { hasRepeater } from './author-sample.js';
import { SPANS, SpanMap, startOf } from './span-map.js';
import { mergeSummaries, type Summary, withoutExamples, withoutSinglePosts } from './summary.js';
import {
  decodeSummary,
  encodeSummary,
  isAddition,
  type MergedBefore,
  nothingMerged,
  type SummaryPlace,
  withoutAlertParts,
  withoutTexts,
} from './summary-records.js';

/** Once over its budget, the table frees this share of it. */
const FREED_SHARE = 1 / 8;

interface Partition {
  spans: SpanMap;
  /**
   * Earlier minutes are in longer spans too. In a fast replay that happens before the timeline and the rules have had
   * them, so they stay until released.
   */
  mergedBefore: MergedBefore;
}

interface Search {
  topic: string;
  startMinute: number;
  endMinute: number;
  usesMerges: boolean;
}

/** A rollup's copy of every partition's summaries, within a budget. */
export class SummaryTable {
  /** How much `window` has decoded so far: a measure of work that needs no clock. */
  decodedBytes = 0;
  /** A topic's name is left out of its words. */
  nameOf = (topic: string): string => topic;
  private readonly partitions: Partition[];
  /** Whole spans, over all partitions and finer spans, so that a long window is a merge of a few parts. */
  private merges = new SpanMap();
  private releasedBeforeMinute = Number.NEGATIVE_INFINITY;

  constructor(
    partitions: number,
    readonly budgetBytes: number,
  ) {
    this.partitions = Array.from({ length: partitions }, () => ({
      spans: new SpanMap(),
      mergedBefore: nothingMerged(),
    }));
  }

  get bytes(): number {
    return this.partitions.reduce((bytes, { spans }) => bytes + spans.bytes, this.merges.bytes);
  }

  set(partition: number, { tier, start, topic }: SummaryPlace, { value }: EncodedEntry): void {
    const { spans } = this.partitions[partition];
    const earlier = isAddition(value) && spans.get(tier, start, topic);
    spans.set(tier, start, topic, earlier ? encodeSummary(mergeSummaries([earlier, value].map(decodeSummary))) : value);
    this.forgetMerges(start, topic);
    this.fit();
  }

  setMergedBefore(index: number, mergedBefore: MergedBefore): void {
    const partition = this.partitions[index];
    for (const tier of SPANS.keys()) {
      for (const start of partition.spans.endingBy(tier, mergedBefore[tier])) {
        if (tier === 0 && start < partition.mergedBefore[0]) continue;
        for (const topic of partition.spans.at(tier, start).keys()) this.forgetMerges(start, topic);
        if (tier > 0) partition.spans.remove(tier, start);
      }
    }
    partition.mergedBefore = mergedBefore;
  }

  /** Lets go of earlier minutes that are in longer spans too. */
  release(minute: number): void {
    this.releasedBeforeMinute = minute;
    for (const { spans, mergedBefore } of this.partitions)
      for (const start of spans.endingBy(0, Math.min(minute, mergedBefore[0]))) spans.remove(0, start);
  }

  close(beforeMinute: number): void {
    for (const spans of [this.merges, ...this.partitions.map((partition) => partition.spans)]) {
      for (const tier of SPANS.keys())
        for (const start of spans.endingBy(tier, beforeMinute)) spans.remove(tier, start);
    }
  }

  /** Each partition's summary of one minute. One that is in a longer span gives no examples: deletes miss it. */
  minute(minute: number, topic: string, { texts = true } = {}): (Summary | undefined)[] {
    return this.partitions.map(({ spans, mergedBefore }) => {
      const value = spans.get(0, minute, topic);
      if (!value) return undefined;
      const summary = decodeSummary(texts ? value : withoutTexts(value));
      return minute < mergedBefore[0] ? withoutExamples(summary) : summary;
    });
  }

  /** Tells without decoding. */
  hasBigPosts(minute: number, topic: string): boolean {
    return this.partitions.some(({ spans }) => spans.get(0, minute, topic)?.includes('"bigPosts":'));
  }

  /** What a window shows: it has no terms, and names no post. */
  window(topic: string, startMinute: number, endMinute: number): Summary {
    const summary = this.merge(this.partsOf({ topic, startMinute, endMinute, usesMerges: true }));
    this.fit();
    return summary;
  }

  /** Every summary that is kept of these minutes, each post in one. */
  between(topic: string, startMinute: number, endMinute: number): Summary[] {
    return this.partsOf({ topic, startMinute, endMinute, usesMerges: false }).map(decodeSummary);
  }

  /** Goes through a tier's spans from `from` to `to`, and the finer ones inside them. */
  private partsOf(search: Search, tier = SPANS.length - 1, from = search.startMinute, to = search.endMinute): string[] {
    const { topic, startMinute, endMinute } = search;
    const all: string[] = [];
    for (let start = startOf(from, tier); start < to; start += SPANS[tier]) {
      const end = start + SPANS[tier];
      const isWhole = start >= startMinute && end <= endMinute;
      const isMerged = search.usesMerges && tier > 0 && isWhole;
      const known = isMerged && this.merges.get(tier, start, topic);
      if (known) {
        all.push(known);
        continue;
      }
      let parts = tier > 0 ? this.partsOf(search, tier - 1, Math.max(from, start), Math.min(to, end)) : [];
      this.decodedBytes += this.partitions.length;
      for (const { spans, mergedBefore } of this.partitions) {
        const value = start >= mergedBefore[tier] && spans.get(tier, start, topic);
        if (!value) continue;
        // A longer span cannot be cut, so it is inside a window if the middle of what it holds is.
        const middle = tier === 0 ? start : (start + Math.max(start, Math.min(end, mergedBefore[tier - 1]))) / 2;
        if (isWhole || (middle >= startMinute && middle < endMinute)) parts.push(value);
      }
      if (isMerged && parts.length > 1) {
        parts = [encodeSummary(this.merge(parts))];
        this.merges.set(tier, start, topic, parts[0]);
      }
      all.push(...parts);
    }
    return all;
  }

  private merge(values: readonly string[]): Summary {
    const shown = values.map(withoutAlertParts);
    for (const value of shown) this.decodedBytes += value.length;
    return mergeSummaries(shown.map((value) => withoutSinglePosts(decodeSummary(value))));
  }

  private forgetMerges(minute: number, topic: string): void {
    for (let tier = 1; tier < SPANS.length; tier++) this.merges.set(tier, startOf(minute, tier), topic, undefined);
  }

  /**
   * Gives up what matters least first, oldest first. Last goes a minute that the rules still need and in which someone
   * posted again and again, since without it they would take that account for a crowd.
   */
  private fit(): void {
    if (this.bytes <= this.budgetBytes) return;
    const places = this.partitions
      .flatMap((partition) =>
        SPANS.flatMap((span, tier) =>
          partition.spans.endingBy(tier).map((start) => ({ ...partition, tier, start, end: start + span })),
        ),
      )
      .sort((a, b) => a.end - b.end);
    const thin = (spans: SpanMap, tier: number, start: number, change: (value: string) => string | undefined): void => {
      for (const [topic, value] of spans.at(tier, start)) spans.set(tier, start, topic, change(value));
    };
    const passes: ((place: (typeof places)[number]) => void)[] = [
      ({ spans, tier, start, mergedBefore }) => {
        if (tier === 0 && start < mergedBefore[0]) thin(spans, tier, start, withoutWords);
      },
      () => {
        this.merges = new SpanMap();
      },
      ({ spans, tier, start }) => {
        if (tier > 0 || start < this.releasedBeforeMinute) spans.remove(tier, start);
        else thin(spans, tier, start, (value) => (couldMislead(decodeSummary(value)) ? value : undefined));
      },
      ({ spans, tier, start }) => spans.remove(tier, start),
    ];
    for (const pass of passes) {
      for (const place of places) if (this.bytes > this.budgetBytes * (1 - FREED_SHARE)) pass(place);
    }
  }
}

const withoutWords = (value: string): string =>
  value.includes('"words":') ? encodeSummary({ ...decodeSummary(value), words: undefined }) : value;

function couldMislead({ authors, texts = [], bigPosts }: Summary): boolean {
  const keys = texts.flatMap(([, , firstKey]) => firstKey ?? []);
  return bigPosts !== undefined || hasRepeater(authors) || new Set(keys).size < keys.length;
}
