import { isoTime } from '../formats/iso-time.js';
import type { Counts, Figures } from '../panes/counts.js';
import { isoMinute } from '../panes/iso-minute.js';
import type { KeptExample, Sides } from '../summaries/examples.js';
import { type Highlights, highlightsOf, NO_HIGHLIGHTS } from '../summaries/highlights.js';
import { mergeSummaries, type Summary } from '../summaries/summary.js';

/** A post, by its id in `scored`. */
export interface Example {
  id: string;
  created_at: string;
  score: number;
}

/** A record of `polarity`, or with the window `1m`, of `timeline`. `start` is inside the window and `end` is not. */
export interface WindowRecord extends Figures, Highlights {
  topic: string;
  /** Where the topic's id is not its name. */
  topic_id?: string;
  window: string;
  start: string;
  end: string;
  /** On `polarity` alone, while it has minutes from before the topic was added, or it or the model was changed. */
  mixed_before?: string;
  /** On `timeline` alone: the minute's latest posts, newest first. Absent where none are kept. */
  examples?: Sides<Example>;
}

export function windowRecord(
  topic: string,
  window: string,
  startMinute: number,
  endMinute: number,
  counts: Counts,
  highlights: Highlights = NO_HIGHLIGHTS,
): WindowRecord {
  // Spreading is several times slower, which tells with thousands of topics.
  const { positive, neutral, negative, unscored, net, net_low, net_high, mean } = counts.figures();
  const { authors, drivers, hashtags, aspects } = highlights;
  const [start, end] = [isoMinute(startMinute), isoMinute(endMinute)];
  return {
    topic,
    window,
    start,
    end,
    positive,
    neutral,
    negative,
    unscored,
    net,
    net_low,
    net_high,
    mean,
    authors,
    drivers,
    hashtags,
    aspects,
  };
}

const exampleOf = ({ id, atMs, score }: KeptExample): Example => ({ id, created_at: isoTime(atMs), score });

/** `parts` are the partitions' summaries of that minute. */
export function timelineRecord(topic: string, minute: number, counts: Counts, parts: Summary[]): WindowRecord {
  if (parts.length === 0) return windowRecord(topic, '1m', minute, minute + 1, counts);
  const summary = mergeSummaries(parts);
  const record = windowRecord(topic, '1m', minute, minute + 1, counts, highlightsOf(summary, topic, counts));
  const { positive = [], negative = [] } = summary.words?.examples ?? {};
  if (positive.length + negative.length > 0)
    record.examples = { positive: positive.map(exampleOf), negative: negative.map(exampleOf) };
  return record;
}

export const polarityKey = (record: WindowRecord): string => `${record.topic}|${record.window}`;

export const timelineKey = (record: WindowRecord): string => `${record.topic}|${record.start}`;
