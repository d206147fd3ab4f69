import { z } from 'zod';
import { Alert, count, Times } from './figures.js';

const Suggestion = z.object({
  term: z.string(),
  posts: count.describe('How many posts it would take out or bring in.'),
  marked: count.describe('How many of them have been marked irrelevant.'),
  q: z.string().describe('The query that finds those posts.'),
});

export const Suggestions = Times.extend({ exclude: z.array(Suggestion), missed: z.array(Suggestion) });

export const Backtest = Times.extend({ alerts: z.array(Alert).describe('Newest first.') });
