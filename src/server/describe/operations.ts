// What each route takes and answers. Those of the questions come from their declarations.
import { z } from 'zod';
import { LABELS } from '../../topics/topic.js';
import { count, figure, Post } from '../api/answers/figures.js';
import { ReviewRequest } from '../api/answers/reviews.js';
import { Status } from '../api/answers/status.js';
import { ANSWERS } from '../api/answers.js';
import { EXPORT_TYPES } from '../api/export-posts.js';
import { text, texts } from '../api/parameters.js';
import { parametersOf } from '../api/question.js';
import { QUESTIONS, type Question } from '../api/questions.js';
import { REPORT } from '../question-routes.js';
import type { Operation } from './operation.js';
import { WORKSPACE_OPERATIONS } from './workspace-operations.js';

function asking(name: Question): [string, Operation] {
  const takes = parametersOf(QUESTIONS[name]);
  const formats = takes.format.schema.enum as string[];
  const types = Object.entries(EXPORT_TYPES).flatMap(([format, type]) => (formats.includes(format) ? type : []));
  return [`GET /api/${name}`, { about: QUESTIONS[name].about, takes, answer: ANSWERS[name], types }];
}

const verdict = { label: z.enum(LABELS), score: figure };
const Explanation = z.object({
  ...verdict,
  topics: z.array(z.object({ topic: z.string(), ...verdict })),
  model: z.string(),
  tokens: z.array(z.object({ token: z.string(), start: count, end: count, share: z.number() })),
  reason: z.string().optional().describe('Why the post is unscored.'),
});

const { format, ...OF_REPORT } = parametersOf(REPORT);

/** By method and path. */
export const OPERATIONS: Record<string, Operation> = {
  ...Object.fromEntries((Object.keys(QUESTIONS) as Question[]).map(asking)),
  ...WORKSPACE_OPERATIONS,
  'GET /healthz': { about: 'Whether the process is alive.', types: ['text/plain'] },
  'GET /readyz': { about: 'Whether it is ready. If not, 503 and what it waits for.', types: ['text/plain'] },
  'GET /metrics': { about: "For Prometheus. Topics' figures need the token.", types: ['text/plain'] },
  'GET /api/openapi.json': { about: 'This description.', answer: z.object({ openapi: z.string() }) },
  'GET /api/status': { about: 'The state of the process, and the extent of its history.', answer: Status },
  'GET /api/report': { about: 'The report, as one HTML file.', takes: OF_REPORT, types: ['text/html'] },
  'GET /api/events': {
    about: 'Server-sent events, once a second. There is no replay.',
    takes: {
      topic: texts('By default, every topic.'),
      events: text('Some of polarity, timeline and alert, with commas between.'),
    },
    types: ['text/event-stream'],
  },
  'POST /api/explain': {
    about: "Scores a text, and gives each word's share of the score.",
    body: z.object({ text: z.string() }),
    answer: Explanation,
  },
  'POST /api/reviews': {
    about: 'Labels a post, or up to 1,000, all or none. 202 and null: it is saved, but not yet in the archive.',
    body: z.union([ReviewRequest, z.object({ reviews: z.array(ReviewRequest) })]),
    answer: z.union([z.object({ post: Post.nullable() }), z.object({ posts: z.array(Post).nullable() })]),
    statuses: [200, 202],
  },
  'POST /api/erase': {
    about: "Deletes one author's posts for good. 202: they go once a processor has passed the request on.",
    body: z.object({ author: z.string() }),
    answer: z.object({
      posts: count.nullable(),
      done: z.boolean(),
      kafka_expires_at: z.string().nullable().describe("When Kafka's copies go: a time, or never."),
      notice: z.string(),
    }),
    statuses: [200, 202],
  },
  'POST /mcp': {
    about: "The questions as read-only tools, by the Model Context Protocol's Streamable HTTP.",
    body: z.object({ jsonrpc: z.literal('2.0'), method: z.string() }),
    answer: z.object({ jsonrpc: z.literal('2.0') }),
    types: ['text/event-stream'],
    statuses: [200, 202],
  },
};
