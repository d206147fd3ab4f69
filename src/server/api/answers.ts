// What the API answers. Import only types from here: the schemas are slow to load, and only descriptions need them.
import type { z } from 'zod';
import type { Analysis } from '../../analysis/scored-post.js';
import type { ListedAlert } from '../../archive/alerts.js';
import type { Coverage } from '../../archive/history.js';
import type { Explanation } from '../../scoring/scorer.js';
import * as editing from './answers/editing.js';
import type * as figures from './answers/figures.js';
import * as reviews from './answers/reviews.js';
import * as slices from './answers/slices.js';
import type * as status from './answers/status.js';
import * as stories from './answers/stories.js';
import * as wording from './answers/wording.js';

/** By the path after `/api/`. */
export const ANSWERS = {
  topics: slices.Overview,
  summary: slices.Summary,
  timeline: slices.Series,
  alerts: slices.Alerts,
  posts: slices.Posts,
  'posts/page': slices.PostsPage,
  authors: slices.Authors,
  breakdown: slices.Breakdown,
  fields: slices.Fields,
  trial: slices.Trial,
  trends: wording.Trends,
  words: wording.Words,
  themes: wording.Themes,
  copies: wording.Copies,
  spread: stories.Spread,
  thread: stories.Thread,
  replies: stories.Replies,
  notes: stories.Notes,
  findings: stories.Findings,
  suggestions: editing.Suggestions,
  backtest: editing.Backtest,
  reviews: reviews.Reviews,
  'reviews/queue': reviews.ReviewQueue,
  'reviews/estimate': reviews.Estimate,
};

export type Answers = { [Name in keyof typeof ANSWERS]: z.infer<(typeof ANSWERS)[Name]> };

export type { Coverage, ListedAlert };
export type Times = z.infer<typeof figures.Times>;
export type KnownFigures = z.infer<typeof figures.KnownFigures>;
export type Totals = z.infer<typeof figures.Totals>;
export type Point = z.infer<typeof figures.Point>;
export type Past = z.infer<typeof status.Past>;
export type Status = z.infer<typeof status.Status>;
export type TopicRow = z.infer<typeof slices.TopicRow>;
export type Example = z.infer<typeof slices.Example>;
export type Group = z.infer<typeof slices.Group>;
export type Original = z.infer<typeof stories.Original>;
export type Note = z.infer<typeof stories.Note>;
export type Finding = z.infer<typeof stories.Finding>;
export type SideWords = z.infer<typeof wording.SideWords>;
export type ReviewRequest = z.infer<typeof reviews.ReviewRequest>;
export type ListedReview = z.infer<typeof reviews.ListedReview>;
export type Overview = Answers['topics'];
export type Summary = Answers['summary'];
export type Series = Answers['timeline'];
export type Posts = Answers['posts'];
export type Trends = Answers['trends'];
export type Words = Answers['words'];
export type Themes = Answers['themes'];
export type Copies = Answers['copies'];
export type ReviewQueue = Answers['reviews/queue'];
export type Estimate = Answers['reviews/estimate'];

/** What `/api/explain` answers. */
export type PostExplanation = Analysis & Explanation;
