import { z } from 'zod';
import { Coverage, count, figure, Post, Times } from './figures.js';

const q = z.string().describe('The query that finds its posts.');

export const Trends = Times.extend({
  comparable: z
    .boolean()
    .describe('False where the earlier period has no posts to set these against, or with is_mixed.'),
  is_mixed: z.literal(true).optional().describe('Another model or definition made some results of either period.'),
  previous_coverage: Coverage,
  terms: z
    .array(z.object({ term: z.string(), posts: count, previous: count, q }))
    .describe('By the rise in their share of the posts, so a count may have fallen.'),
});

export const SideWords = z.object({
  posts: count,
  english: count.describe('Those read as English, which alone have built-in aspects and drivers.'),
  terms: z.array(z.object({ term: z.string(), posts: count, q })).describe('The most telling first.'),
});

export const Words = Times.extend({ positive: SideWords, negative: SideWords });

export const Themes = Times.extend({
  sampled: count.describe('How many posts the themes were found in. Their figures are counted over all posts.'),
  posts: count,
  other: count.describe('The posts in no listed theme.'),
  themes: z.array(
    z.object({ name: z.string(), terms: z.array(z.string()), posts: count, net: figure, typical: Post, q }),
  ),
});

export const Copies = Times.extend({
  copies: z
    .array(z.object({ posts: count, authors: count.nullable(), net: figure, typical: Post }))
    .describe("The filter copies_of, with the id of typical, opens a group's posts."),
});
