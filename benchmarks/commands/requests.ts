// What the server is asked. A question that is missing here fails the type check.
import type { Question } from '../../src/server/api/questions.js';
import { idOf } from '../pipeline/posts.js';

/** Given which time it is sent, so that no answer comes from a cache and no name is taken. */
export type Request = (turn: number) => [path: string, method?: string, body?: object];

const OF_TOPIC = 'topic=work';
const QUESTIONS: Record<Question, string[]> = {
  topics: ['', 'format=csv', 'search=today'],
  summary: [OF_TOPIC, `${OF_TOPIC}&q=today`],
  timeline: [OF_TOPIC, 'label=negative'],
  alerts: [''],
  posts: [OF_TOPIC, 'q=today', `${OF_TOPIC}&format=csv`],
  'posts/page': ['q=today', 'q=quillair', 'sort=-score'],
  authors: [OF_TOPIC],
  breakdown: ['by=lang', 'by=aspect', 'by=author', 'by=topic'],
  fields: [''],
  trial: ['q=today'],
  reviews: [OF_TOPIC],
  'reviews/queue': [OF_TOPIC],
  'reviews/estimate': [OF_TOPIC],
  trends: [OF_TOPIC],
  words: [OF_TOPIC],
  themes: [OF_TOPIC],
  copies: [OF_TOPIC],
  spread: [OF_TOPIC],
  thread: [`id=${idOf(1)}`],
  replies: [OF_TOPIC],
  notes: [OF_TOPIC],
  findings: ['', OF_TOPIC],
  suggestions: ['q=coffee'],
  backtest: [OF_TOPIC],
};
const PLAIN = ['status', 'openapi.json', 'workspace', 'workspace/history', 'workspace/export', 'workspace/keys'];

const windowOf = (turn: number): string => `${24 * 60 + 1 + turn}m`;

export const toolCall = (turn: number): object => ({
  jsonrpc: '2.0',
  id: turn + 1,
  method: 'tools/call',
  params: { name: 'summary', arguments: { topic: 'work', window: windowOf(turn) } },
});

/** Those that have the past scored again, or erased, come last. */
const POSTED: Record<string, (turn: number) => object> = {
  '/api/explain': () => ({ text: 'Not a bad day at work, but the coffee was awful :(' }),
  '/mcp': toolCall,
  '/api/reviews': (turn) => ({ id: idOf(turn), label: 'neutral' }),
  '/api/workspace/views': (turn) => ({ name: `view ${turn}`, address: OF_TOPIC }),
  '/api/workspace/notes': (turn) => ({ text: `note ${turn}`, date: new Date().toISOString() }),
  '/api/workspace/rules': (turn) => ({ kind: 'spike', name: `rule ${turn}` }),
  '/api/workspace/topics': (turn) => ({ name: `quillair${turn}` }),
  '/api/workspace/overrides': (turn) => ({ phrase: `quillair${turn}`, score: 1 }),
  '/api/workspace/aspects': (turn) => ({ name: `quillair${turn}` }),
  '/api/erase': (turn) => ({ author: `u${turn}` }),
};

const asked = (path: string): [string, Request] => [path, (turn) => [`${path}&window=${windowOf(turn)}`]];

export const READS: [name: string, Request][] = [
  ...['/readyz', '/metrics', ...PLAIN.map((name) => `/api/${name}`)].map((path): [string, Request] => [
    path,
    () => [path],
  ]),
  ...Object.entries({ ...QUESTIONS, report: [OF_TOPIC] }).flatMap(([name, queries]) =>
    queries.map((query) => asked(`/api/${name}?${query}`)),
  ),
];

export const WRITES = Object.entries(POSTED).map(([path, body]): [string, Request] => [
  `POST ${path}`,
  (turn) => [path, 'POST', body(turn)],
]);

/** By the fragment of its address, something that a view shows once it has its answers. */
export const VIEWS = {
  '': 'tbody .cell-topic',
  [OF_TOPIC]: '.posts li',
  [`${OF_TOPIC}&lang=en`]: '.posts li',
  'view=posts&query=today': '.posts li',
  [`view=review&${OF_TOPIC}`]: '.card',
  'view=setup': '.card',
  'view=setup&part=history': '.card',
  'view=setup&part=rules': '.card',
  [`view=setup&part=topics&${OF_TOPIC}`]: '.posts li',
  'view=people': '.card',
};
