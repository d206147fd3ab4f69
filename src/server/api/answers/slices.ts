import { z } from 'zod';
import { Alert, Coverage, count, Figures, figure, Point, Post, reach, Times, Totals, time } from './figures.js';

const sides = <Item extends z.ZodType>(item: Item): z.ZodObject<Record<'positive' | 'negative', z.ZodArray<Item>>> =>
  z.object({ positive: z.array(item), negative: z.array(item) });

const reasonKind = z.enum(['aspect', 'driver']).nullable();

export const TopicRow = Totals.extend({
  group: z.string().nullable(),
  share: figure.describe("Of its group's posts. One that lacks its past has none, and is in no other's."),
  alerts: z.array(z.string()).describe('The rules that are firing.'),
  praised: z.string().nullable().describe('What people praise most: an aspect, or else a word.'),
  blamed: z.string().nullable(),
  praised_kind: reasonKind,
  blamed_kind: reasonKind,
  sparkline: z.array(figure).describe('Net in equal steps up to the end of the period, oldest first.'),
});

export const Overview = Times.extend({
  all: TopicRow.nullable().describe('Null for a caller who has only some topics.'),
  watched: count,
  total: count.describe('How many topics match q, before limit.'),
  topics: z.array(TopicRow),
});

export const Example = z.object({
  id: z.string(),
  created_at: time,
  text: z.string().describe('A long post is cut to the part that decided it.'),
  score: z.number(),
  spans: z
    .array(z.object({ start: count, end: count, share: z.number() }))
    .describe('The deciding words, as UTF-16 offsets into text, each with its signed share of the score.'),
});

const terms = sides(z.object({ term: z.string(), count: count.describe('Posts.') }));
const aspects = z.array(z.object({ aspect: z.string(), positive: count, negative: count }));

export const Summary = Times.extend({
  ...Totals.shape,
  drivers: terms.describe("The words that pushed the way of a post's label."),
  hashtags: terms,
  aspects: z.object({ praised: aspects, blamed: aspects }),
  examples: sides(Example),
});

export const Series = Times.extend({
  step_minutes: count.describe('A step in which the clocks change is shorter or longer.'),
  series: z.array(z.object({ topic: z.string(), points: z.array(Point) })),
});

export const Trial = Times.extend({
  ...Figures.shape,
  posts: count,
  coverage: Coverage,
  step_minutes: count,
  points: z.array(Point),
});

export const Alerts = Times.extend({ alerts: z.array(Alert) });

const page = { posts: z.array(Post), next: z.string().nullable().describe('The cursor of the next page.') };

export const PostsPage = Times.extend(page);

export const Posts = Times.extend({
  total: count,
  offset: count.describe('How many of them come before this page.'),
  ...page,
});

export const Authors = Times.extend({
  total: count.describe('Distinct authors, before limit.'),
  authors: z.array(
    z.object({
      author: z.string(),
      posts: count,
      followers: figure.describe('The most that any of the posts gives.'),
      reach,
      net: figure,
    }),
  ),
});

export const Group = Figures.extend({
  value: z.string().nullable().describe('Null for the posts that have none.'),
  name: z.string().describe('For people, such as English for en.'),
  filter: z.record(z.string(), z.string()).describe('The parameter that narrows any question to this group.'),
  posts: count,
  reach,
});

export const Breakdown = Times.extend({
  total: count.optional().describe('How many values there are, before limit.'),
  groups: z.array(Group).optional().describe('With by: the largest first, and then the unknown.'),
  languages: z
    .array(z.object({ lang: z.string(), posts: count, net: figure }))
    .optional()
    .describe('Without by.'),
  emotions: z
    .array(z.object({ emotion: z.string(), posts: count }))
    .optional()
    .describe('Without by.'),
});

export const Fields = Times.extend({ fields: z.array(z.string()) });
