import { z } from 'zod';
import { ROLES } from '../../../workspace/people.js';
import { count, time } from './figures.js';

export const Past = z.object({
  start: time.nullable().describe('With end, the history. Null before the first post.'),
  end: time.nullable(),
  newest_at: time
    .nullable()
    .describe('The minute of the newest post. While a live feed is silent, end moves on without it.'),
  gaps: z.array(z.object({ start: time, end: time })).describe('The latest 100 stretches within it that have no data.'),
  windows: z.array(z.string()).describe('Those that the page offers.'),
  default_window: z.string(),
  demo: z.boolean(),
});

export const Status = Past.extend({
  state: z
    .enum(['waiting', 'catching_up', 'broken', 'silent', 'empty', 'live'])
    .describe("catching_up: over 2,000 records behind. broken and silent: while a feed's alert fires."),
  waiting_for: z.string().nullable(),
  lag: count,
  revision: count.describe('Changes whenever any figure does.'),
  archive: z
    .enum(['following', 'stored', 'off'])
    .describe('stored: nothing feeds it here. off: there is none, and no question about a period is answered.'),
  archive_fault: z.string().nullable().describe('Why the archive has stopped taking posts.'),
  backfill: z
    .object({ topics: z.array(z.string()), done: count, total: count })
    .nullable()
    .describe('The topics whose results are being brought up to date, and how many posts have been gone through.'),
  caller: z.object({
    name: z.string(),
    role: z.enum(ROLES),
    limited: z.boolean().describe('To some topics, and so without all.'),
    topics: z.array(z.string()).readonly().describe("A limited caller's."),
    groups: z.array(z.string()).readonly().describe('Those that a limited caller has whole, in lower case.'),
  }),
  is_temporary: z.literal(true).optional().describe('The workspace ends with the process.'),
  can_edit: z.boolean(),
  can_review: z.boolean(),
  can_sign_out: z.boolean(),
});
