import { z } from 'zod';
import { count, Figures, figure, reach, Times, Totals, time } from './figures.js';

const known = z.string().nullable();

export const Original = z.object({
  id: z.string().describe('As points_to, it opens the posts. So it does as repost_of, reply_to and quote_of.'),
  author: known.describe('Null where no post names one, and once it is deleted.'),
  text: known.describe('Its own, or that of its first repost.'),
  url: known,
  created_at: time.nullable().describe('Null unless the original itself is kept.'),
  first_at: time.describe('Of the first of the posts that point to it.'),
  posts: count.describe('Those that point to it in any way.'),
  reposts: count,
  replies: count,
  quotes: count,
  net: Figures.shape.net,
  reach,
  carriers: z.array(z.object({ author: z.string(), followers: figure })).describe('Those with the most followers.'),
});

export const Spread = Times.extend({ posts: z.array(Original) });

export const Thread = Times.extend({
  posts: z.array(
    z.object({ id: z.string(), author: known, created_at: time, text: z.string(), url: known, reply_to: known }),
  ),
  is_whole: z.boolean().describe('False where it goes on, or answers a post that is not kept.'),
});

export const Replies = Times.extend({
  accounts: z.array(z.string()).describe("The topic's own."),
  lack: z
    .enum(['accounts', 'replies', 'posts'])
    .nullable()
    .describe('Why there are no figures: it has no own accounts, none of their replies came in, or posts have gone.'),
  complaints: count.nullable().describe('Negative posts that are no reposts.'),
  answered: count.nullable(),
  share: figure,
  median_wait_seconds: figure.describe('Until the first reply, among those that got one.'),
});

export const Note = z.object({
  id: z.string(),
  text: z.string(),
  date: time,
  topic: known.describe('Null for a note on every topic.'),
  after: Totals.extend({ start: time, end: time })
    .nullable()
    .describe('Up to a week after it. Its previous is the equally long time before.'),
});

export const Notes = Times.extend({
  topic_id: known.describe('What a new note on this topic names it by.'),
  notes: z.array(Note),
});

export const Finding = z.object({
  kind: z.enum(['change', 'volume', 'reason', 'spread', 'rivals']),
  topic: z.string(),
  text: z.string(),
  filter: z.record(z.string(), z.string()).describe('With the topic and the selection, these open its posts.'),
});

export const Findings = Times.extend({ findings: z.array(Finding) });
