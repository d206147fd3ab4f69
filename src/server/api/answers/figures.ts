import { z } from 'zod';
import type { ListedAlert } from '../../../archive/alerts.js';
import type { ScoredRecord } from '../../../task/scored-record.js';

export const count = z.int();
export const figure = z.number().nullable();
export const time = z.iso.datetime();

/** Records that have a published schema of their own. */
export const Post = z.custom<ScoredRecord>().meta({ $ref: '#/components/schemas/scored' });
export const Alert = z.custom<ListedAlert>().meta({ $ref: '#/components/schemas/alerts' });

export const Coverage = z
  .enum(['full', 'partial', 'none'])
  .describe('How much of the period the figures cover. With none, every count is null.');

export const Results = z
  .enum(['current', 'updating', 'earlier'])
  .describe(
    "Current, if today's model and definition made them all. Else updating, or earlier where the posts have gone.",
  );

export const Times = z.object({
  window: z.string().nullable().describe('Null for a period given by its times.'),
  start: time.nullable().describe('With end, null for a window while there are no posts.'),
  end: time.nullable(),
  posts_gone: count.describe(
    "The topic's posts in this period that are no longer kept. No list or filtered figure has them. Of a limited caller's topics together, a post counts once for each.",
  ),
});

const NETS = {
  net: figure.describe('Positive minus negative, over the scored posts: -1 to 1. Null where most are unscored.'),
  net_low: figure.describe('With net_high, the 95% interval of net.'),
  net_high: figure,
  mean: figure.describe('The mean score.'),
};

export const Figures = z.object({ positive: count, neutral: count, negative: count, unscored: count, ...NETS });

const known = count.nullable();
export const KnownFigures = z.object({ positive: known, neutral: known, negative: known, unscored: known, ...NETS });

export const reach = figure.describe("The sum of each post's followers. Null where no post gives any.");

export const Totals = KnownFigures.extend({
  topic: z.string(),
  coverage: Coverage,
  lacks_past: z.boolean().describe("The topic's query has not been put to all of the period's posts."),
  results: Results,
  previous_results: Results,
  posts: known,
  posts_kept: count.describe('Those whose text is still kept.'),
  reach,
  authors: known.describe('Distinct authors. Null where posts name none, are not all kept, or are too many to count.'),
  previous: Figures.nullable().describe('Of the earlier period. Null unless both are covered in full, and current.'),
  previous_start: time.nullable(),
  previous_end: time.nullable(),
  change: figure.describe('Net minus the previous net.'),
  change_low: figure.describe('With change_high, the 95% interval of the change.'),
  change_high: figure,
});

export const Point = KnownFigures.extend({ start: time, end: time, coverage: Coverage, reach });
