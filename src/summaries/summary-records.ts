import {
  type EncodedEntry,
  encodeState,
  type PaneRecord,
  refuseForeign,
  stateIn,
  stateRecord,
} from '../panes/pane-records.js';
import { type KeptExample, type Sides, textKeyOf } from './examples.js';
import { SPANS } from './span-map.js';
import type { Summary } from './summary.js';
import type { WordCount } from './word-counts.js';

/** One topic in the span of a tier that starts at this minute. */
export interface SummaryPlace {
  tier: number;
  start: number;
  topic: string;
}

export const summaryKey = (tier: number, start: number, topic: string): string => `summary/${tier}/${start}/${topic}`;

export function readSummaryKey(key: string): SummaryPlace {
  const [, tier, start, topic] = /^summary\/([0-3])\/(-?\d+)\/(.*)$/s.exec(key) ?? refuseForeign(key);
  return { tier: Number(tier), start: Number(start), topic };
}

/** The cuts below rely on this order, and on that of `Words`. */
export const encodeSummary = ({ posts, anonymous, authors, words, texts, bigPosts }: Summary): string =>
  encodeState({ posts, anonymous, authors, words, texts, bigPosts });

/** Cuts off the sampled texts and all that follows, which only the rules read. */
export function withoutTexts(value: string): string {
  const end = value.indexOf(',"texts":');
  return end < 0 ? value : `${value.slice(0, end)}}`;
}

/** Cuts off the terms and all that follows, which is most of a busy minute's summary and of no use to a window. */
export function withoutAlertParts(value: string): string {
  const end = isVersion1(value) ? -1 : value.indexOf(',"terms":');
  return end < 0 ? value : `${value.slice(0, end)},"terms":[],"termPosts":0,"examples":{"positive":[],"negative":[]}}}`;
}

/** An addition holds only the posts since the last record with its key. Every other summary replaces that record. */
export const encodeAddition = (summary: Summary): string => `${encodeSummary(summary).slice(0, -1)},"isAddition":true}`;

export const isAddition = (value: string): boolean => value.endsWith('"isAddition":true}');

export const isVersion1 = (value: string): boolean => value.startsWith('{"v":1,');

export function decodeSummary(value: string): Summary {
  const summary = JSON.parse(value);
  return isVersion1(value) && summary.words ? { ...summary, words: fromVersion1(summary.words) } : summary;
}

/** Version 1 held its examples' text, and called drivers `terms`. */
function fromVersion1(
  old: Record<'terms' | 'hashtags' | 'aspects', WordCount[]> &
    Sides<{ id: string; created_at: string; text: string; score: number }>,
): Summary['words'] {
  const { terms: drivers, hashtags, aspects } = old;
  const words = [...drivers, ...hashtags, ...aspects].map(([word]) => word);
  const [positive, negative] = [old.positive, old.negative].map((examples) =>
    examples.map(({ id, created_at, text, score }): KeptExample => {
      const added = words.filter((word) => text.toLowerCase().includes(word));
      return { id, atMs: Date.parse(created_at), score, textKey: textKeyOf(text), words: added };
    }),
  );
  return { drivers, hashtags, aspects, terms: [], termPosts: 0, examples: { positive, negative } };
}

/** For each tier, the minute before which a partition has merged its summaries into the next, or dropped them. */
export type MergedBefore = number[];

export const nothingMerged = (): MergedBefore => SPANS.map(() => Number.MIN_SAFE_INTEGER);

export const mergedBeforeRecord = (floors: MergedBefore): PaneRecord => stateRecord('floors', { floors });

export const mergedBeforeIn = (entry: EncodedEntry): MergedBefore => stateIn<{ floors: MergedBefore }>(entry).floors;
