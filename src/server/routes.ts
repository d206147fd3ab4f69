import { InputError, messageOf } from '../errors.js';
import { ENTRANCE_ROUTES } from './access/entrance-routes.js';
import { PEOPLE_ROUTES } from './access/people-routes.js';
import { checkParameters } from './api/parameters.js';
import { QUESTIONS, type Question } from './api/questions.js';
import { MOST_REVIEWS_BYTES, requestsOf } from './api/review-requests.js';
import { type Exchange, HttpError, readJson, send, sendJson } from './http.js';
import { topicMetrics } from './metrics/topic-metrics.js';
import { pageAsset } from './pages.js';
import { sendAnswer, sendReport } from './question-routes.js';
import type { Route, Site } from './site.js';
import { WORKSPACE_ROUTES } from './workspace-routes.js';

function readiness(site: Site, { response }: Exchange): void {
  const { isReady, waitingFor = 'the processor' } = site.options.status();
  send(response, isReady ? 200 : 503, 'text/plain', isReady ? 'ready\n' : `waiting for ${waitingFor}\n`);
}

async function reviews(site: Site, exchange: Exchange): Promise<void> {
  const { request, response } = exchange;
  const { reviewer } = site.options;
  if (request.method !== 'POST') return sendAnswer('reviews', site, exchange);
  if (!reviewer) throw new HttpError(403, 'This server takes no reviews. It needs an archive, and --reviews.');
  const body = await readJson(request, MOST_REVIEWS_BYTES);
  const posts = await reviewer.review(exchange.caller.name, requestsOf(body)).catch((error: unknown) => {
    if (error instanceof InputError) throw error;
    throw new HttpError(503, `The workspace cannot be written: ${messageOf(error)}`);
  });
  sendJson(response, posts ? 200 : 202, 'reviews' in body ? { posts: posts ?? null } : { post: posts?.[0] ?? null });
}

async function explain(site: Site, { request, response }: Exchange): Promise<void> {
  const { text } = await readJson(request);
  if (typeof text !== 'string') throw new InputError('Expected {"text": "a post"}.');
  sendJson(response, 200, await site.options.explain(text));
}

/** Anyone may see how the process is doing. What people say of each topic needs the same access as the API. */
async function metrics(site: Site, { request, response, caller }: Exchange): Promise<void> {
  const isAdmitted = caller.role !== null;
  // A scraper with the wrong token must not look healthy while its topics go missing.
  if (!isAdmitted && !site.access.isLocked && request.headers.authorization)
    throw new HttpError(401, 'That is not the token.');
  const { options, present } = site;
  const processor = options.status();
  const parts = [site.metrics.text(processor, options.keeping())];
  if (isAdmitted) parts.push(topicMetrics(present, options.metricTopics, processor.isReady));
  send(response, 200, 'text/plain; version=0.0.4', (await Promise.all(parts)).join('\n'));
}

async function status(site: Site, { response, query }: Exchange): Promise<void> {
  checkParameters(query, []);
  sendJson(response, 200, await site.status());
}

// These two are loaded when they are first asked for, as their libraries would slow every start.
async function description(_: Site, { response }: Exchange): Promise<void> {
  sendJson(response, 200, (await import('./describe/openapi.js')).openApi(ROUTES));
}

const tools: Route['handle'] = async (site, exchange) => (await import('./mcp/over-http.js')).serveMcp(site, exchange);

const fixed = (kind: Route['kind'], type: string, body: () => string): Route => ({
  kind,
  handle: (_, { response }) => send(response, 200, type, body()),
});

const questionRoutes = (Object.keys(QUESTIONS) as Question[]).map((name): [string, Route] => [
  `/api/${name}`,
  { kind: 'data', handle: (site, exchange) => sendAnswer(name, site, exchange) },
]);

export const ROUTES: Record<string, Route> = {
  '/healthz': fixed('probe', 'text/plain', () => 'ok\n'),
  '/readyz': { kind: 'probe', handle: readiness },
  '/metrics': { kind: 'probe', handle: metrics },
  ...ENTRANCE_ROUTES,
  '/page/sign-in.js': fixed('entrance', 'text/javascript', () => pageAsset('sign-in.js')),
  '/page/live.js': fixed('entrance', 'text/javascript', () => pageAsset('live.js')),
  '/page/style.css': fixed('entrance', 'text/css', () => pageAsset('style.css')),
  ...Object.fromEntries(questionRoutes),
  ...WORKSPACE_ROUTES,
  ...PEOPLE_ROUTES,
  '/mcp': { kind: 'data', methods: ['POST'], isReadOnly: true, handle: tools },
  '/api/openapi.json': { kind: 'data', handle: description },
  '/api/status': { kind: 'data', handle: status },
  '/api/report': { kind: 'data', handle: sendReport },
  '/api/reviews': { kind: 'data', methods: ['GET', 'HEAD', 'POST'], handle: reviews },
  '/api/events': {
    kind: 'data',
    methods: ['GET'],
    handle: (site, exchange) => site.events.open(exchange, () => site.status()),
  },
  '/api/explain': { kind: 'data', methods: ['POST'], isReadOnly: true, handle: explain },
};
