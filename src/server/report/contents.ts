// What a report's page carries in place of a server. Free of Node, so that the page can share it.
import type { ScoredRecord } from '../../task/scored-record.js';
import type { Answers, KnownFigures, ListedAlert, Overview, Past, Series } from '../api/answers.js';

/** How many rows each of the page's panels shows, and so a report holds. */
export const SHOWN = { authors: '8', groups: '8', terms: '8', words: '10', themes: '6', copies: '3', originals: '3' };
/** How many posts a report holds behind one of those rows. */
export const POSTS_KEPT = 10;

/** The filter of `/api/posts` that a list stands for. `posts` has none but the label, and `reach` is those by reach. */
export type ListKind =
  | 'posts'
  | 'reach'
  | 'driver'
  | 'hashtag'
  | 'aspect'
  | 'lang'
  | 'emotion'
  | 'author'
  | 'q'
  | 'id'
  | 'copies_of'
  | 'points_to'
  | 'repost_of'
  | 'reply_to'
  | 'quote_of'
  | 'answered'
  | 'without'
  | `field.${string}`;

/**
 * The posts behind one figure: how many they are, and the ids of the first few. `side` is empty for any label. An aspect
 * also has how many posts judge it the other way.
 */
export type PostList = [kind: ListKind, term: string, side: string, total: number, ids: string[], against?: number];

/** A stretch of one topic whose evidence was counted exactly: the whole period, a step, or an alert's minutes. */
export interface Slice {
  start: string;
  end: string;
  /** Only where no step of the timeline has them. */
  figures?: KnownFigures;
  /** Of each kind and side, in the order of `/api/summary`. */
  lists: PostList[];
}

/** Why the API would not answer. */
export interface Refused {
  error: string;
}

export interface Insights {
  /** By the order that was asked for. */
  authors: Record<string, Answers['authors']>;
  /** By what they break the topic down by. */
  breakdowns: Record<string, Answers['breakdown']>;
  trends?: Answers['trends'] | Refused;
  /** Of the period's later half, where nothing comes before the period. */
  laterTrends?: Answers['trends'] | Refused;
  words?: Answers['words'] | Refused;
  themes?: Answers['themes'] | Refused;
  copies?: Answers['copies'] | Refused;
  estimate: Answers['reviews/estimate'] | Refused;
}

export type Stories = Pick<Answers, 'findings' | 'spread' | 'replies' | 'notes'>;

export interface TopicContents {
  topic: string;
  /** The whole period first. */
  slices: Slice[];
  insights?: Insights | undefined;
  stories?: Stories | undefined;
  /** What those open, over the whole period. */
  storyLists: PostList[];
}

export interface ReportContents {
  /** The names of its files, where it is of files. */
  title?: string | undefined;
  /** The query string that it was asked for with. */
  request: string;
  past: Past;
  /** Those that open the overview. */
  findings: Answers['findings'];
  overview: Overview;
  timeline: Series;
  /** Of the period that it is set against, where one is named. */
  earlier?: Series | undefined;
  alerts: ListedAlert[];
  topics: TopicContents[];
  posts: ScoredRecord[];
}
