import { z } from 'zod';
import { REVIEW_LABELS } from '../../../formats/post.js';
import { LABELS } from '../../../topics/topic.js';
import { count, figure, Times, time } from './figures.js';

const label = z.enum(REVIEW_LABELS);

export const ReviewRequest = z.object({
  id: z.string(),
  topic: z.string().optional().describe("By default all: the post's overall label."),
  label: label.nullish().describe('Null takes the review back.'),
  undo: z.literal(true).optional().describe('In place of a label: goes back one step, up to ten times.'),
  was: label
    .nullish()
    .describe('The review that you saw, or null for none. If it is another by now, the answer is 409.'),
  ticket: z.string().optional().describe('As the queue dealt it. Only such reviews enter the estimate.'),
});

export const ListedReview = z.object({
  id: z.string(),
  topic: z.string(),
  text: z.string(),
  label,
  model_label: z.enum(LABELS),
  random: z.boolean().describe('The queue dealt the post.'),
  by: z.string().nullable(),
  at: time.nullable(),
});

export const Reviews = Times.extend({ total: count, reviews: z.array(ListedReview) });

export const ReviewQueue = Times.extend({
  posts: z.array(
    z.object({ id: z.string(), created_at: time, text: z.string(), author: z.string().optional(), ticket: z.string() }),
  ),
});

export const Estimate = Times.extend({
  reviews: count.describe('The random reviews used. The figures are null until there are enough.'),
  set_aside: count.describe('Random reviews that are no fair sample of this selection.'),
  accuracy: figure,
  accuracy_low: figure,
  accuracy_high: figure,
  model_net: figure,
  net: figure.describe("The model's net, corrected by the reviews."),
  net_low: figure,
  net_high: figure,
});
