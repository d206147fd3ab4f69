// What the API answers. Only types, so that the page can share them.

import type { Analysis } from '../../analysis/scored-post.js';
import type { ListedAlert } from '../../archive/alerts.js';
import type { Coverage } from '../../archive/history.js';
import type { Progress } from '../../archive/progress.js';
import type { Results } from '../../archive/provenance.js';
import type { AuthorRow } from '../../archive/queries/authors.js';
import type { StoredReview } from '../../archive/queries/reviews.js';
import type { Review } from '../../formats/post.js';
import type { Figures } from '../../panes/counts.js';
import type { Explanation } from '../../scoring/scorer.js';
import type { Sides } from '../../summaries/examples.js';
import type { Highlights } from '../../summaries/highlights.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import type { Role } from '../../workspace/people.js';

export type { Coverage, ListedAlert };

export interface Example {
  id: string;
  created_at: string;
  /** A long post is cut to the part that decided it, with `…` at the cuts. */
  text: string;
  score: number;
  /** The deciding words, in order, as UTF-16 offsets into `text`, each with its signed share of the score. */
  spans: { start: number; end: number; share: number }[];
}

export interface Times {
  /** Null for a period given by its times. */
  window: string | null;
  /** Both are null for a window while there are no posts, and so no clock. */
  start: string | null;
  end: string | null;
}

export interface Past {
  /** The history, in event time. Null before the first post. */
  start: string | null;
  end: string | null;
  /** The stretches between `start` and `end` that have no data. */
  gaps: { start: string; end: string }[];
  windows: string[];
  default_window: string;
  demo: boolean;
}

export interface Status extends Past {
  state: 'waiting' | 'catching_up' | 'broken' | 'silent' | 'empty' | 'live';
  waiting_for: string | null;
  lag: number;
  /** Changes whenever any figure does. */
  revision: number;
  /** `stored`: nothing feeds it. `off`: this process has none, and answers no question about a period. */
  archive: 'following' | 'stored' | 'off';
  /** Why the archive has stopped taking posts, in words for the operator. */
  archive_fault: string | null;
  /** The topics that are getting their past, and how many of the archive's posts have been gone through. */
  backfill: Progress | null;
  /** One who is `limited` has only these `topics`, and no `all`. */
  caller: { name: string; role: Role; limited: boolean; topics: readonly string[] };
  can_edit: boolean;
  can_review: boolean;
  can_sign_out: boolean;
}

/** With no coverage the counts are null, never 0. */
export type KnownFigures = { [Name in keyof Figures]: Figures[Name] | null };

export interface Totals extends KnownFigures {
  topic: string;
  coverage: Coverage;
  /** The archive has posts for a part of the period that this topic's query has not been put to. */
  lacks_past: boolean;
  /** Whether today's model and definition made this period's results, and the earlier period's. */
  results: Results;
  previous_results: Results;
  posts: number | null;
  /** Potential reach: the sum of each post's followers. Null where no post gives any. */
  reach: number | null;
  /** Distinct authors. Null where the posts name none, are not all kept, or are too many to count at once. */
  authors: number | null;
  /** The equally long period before. Null unless both periods are covered in full, with current results. */
  previous: Figures | null;
  /** `net` minus the previous `net`, and the 95% interval of that. */
  change: number | null;
  change_low: number | null;
  change_high: number | null;
}

export interface TopicRow extends Totals {
  group: string | null;
  /** This topic's share of its group's posts. One that lacks its past has none, and is in no other's. */
  share: number | null;
  /** The rules that are firing. */
  alerts: string[];
  /** What people praise and blame most: an aspect, or else a word. */
  praised: string | null;
  blamed: string | null;
  praised_kind: 'aspect' | 'driver' | null;
  blamed_kind: 'aspect' | 'driver' | null;
  /** `net` in equal steps up to the end of the period, oldest first. */
  sparkline: (number | null)[];
}

export interface Overview extends Times {
  all: TopicRow;
  watched: number;
  /** How many topics match `q`, before `limit`. */
  total: number;
  topics: TopicRow[];
}

/** Every count is of posts, and is the `total` of the same question to `/api/posts`. */
export interface Summary extends Totals, Highlights, Times {
  /** The posts that the lists are counted from. Under `posts` where older ones have left the archive. */
  posts_kept: number;
  examples: Sides<Example>;
}

export interface Point extends KnownFigures {
  start: string;
  coverage: Coverage;
  reach: number | null;
}

export interface Series extends Times {
  step_minutes: number;
  series: { topic: string; points: Point[] }[];
}

export interface Posts {
  total: number;
  posts: ScoredRecord[];
  /** The `cursor` of the next page. */
  next: string | null;
}

export interface Authors extends Times {
  /** Distinct authors, before `limit`. */
  total: number;
  authors: AuthorRow[];
}

/** Posts with no language or no emotion are in neither list. */
export interface Breakdown extends Times {
  languages: { lang: string; posts: number; net: number | null }[];
  emotions: { emotion: string; posts: number }[];
}

export interface Trends extends Times {
  /** False where the earlier period has no posts to set these against. */
  comparable: boolean;
  previous_coverage: Coverage;
  /** `q` is the query for a term's posts. */
  terms: { term: string; posts: number; previous: number; q: string }[];
}

export interface SideWords {
  posts: number;
  /** Those read as English, which alone have built-in aspects and drivers. */
  english: number;
  /** The most telling first. `q`, with the side as `label`, finds a term's posts. */
  terms: { term: string; posts: number; q: string }[];
}

export interface Words extends Times {
  positive: SideWords;
  negative: SideWords;
}

export interface Themes extends Times {
  /** How many posts the themes were found in. Their figures are counted over all `posts`. */
  sampled: number;
  posts: number;
  /** The posts in no listed theme. */
  other: number;
  themes: { name: string; terms: string[]; posts: number; net: number | null; typical: ScoredRecord; q: string }[];
}

/** `copies_of`, with the id of `typical`, opens a group's posts. */
export interface Copies extends Times {
  copies: { posts: number; authors: number | null; net: number | null; typical: ScoredRecord }[];
}

/** What a query would have matched, with each post's overall label. */
export interface Trial extends Times, Figures {
  posts: number;
  step_minutes: number;
  points: Point[];
}

/** One review of `POST /api/reviews`. A null label takes the review back. */
export interface ReviewRequest {
  id: string;
  /** `all`, the default, is the post's overall label. */
  topic?: string;
  label?: Review['label'] | null | undefined;
  /** In place of a label: goes back to what was there before the review. */
  undo?: true;
  /** The review that the sender saw, or null for none. If it is another by now, nothing changes. */
  was?: Review['label'] | null | undefined;
  /** As the queue dealt it. Only such reviews enter the estimate. */
  ticket?: string;
}

export interface ListedReview extends StoredReview {
  by: string | null;
  at: string | null;
}

/** What `/api/explain` answers. */
export type PostExplanation = Analysis & Explanation;

/** Posts drawn at random that nobody has been dealt yet, with no label. */
export interface ReviewQueue {
  posts: { id: string; created_at: string; text: string; author?: string; ticket: string }[];
}

/** From the random reviews alone. The figures are null until there are enough. */
export interface Estimate extends Times {
  reviews: number;
  /** Random reviews that are no fair sample of this period, and are not used. */
  set_aside: number;
  accuracy: number | null;
  accuracy_low: number | null;
  accuracy_high: number | null;
  model_net: number | null;
  net: number | null;
  net_low: number | null;
  net_high: number | null;
}

/** By the path after `/api/`. */
export interface Answers {
  topics: Overview;
  summary: Summary;
  timeline: Series;
  alerts: { alerts: ListedAlert[] };
  posts: Posts;
  authors: Authors;
  breakdown: Breakdown;
  trends: Trends;
  words: Words;
  themes: Themes;
  copies: Copies;
  trial: Trial;
  reviews: { total: number; reviews: ListedReview[] };
  'reviews/queue': ReviewQueue;
  'reviews/estimate': Estimate;
}
