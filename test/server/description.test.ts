import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it } from 'vitest';
import { ANSWERS } from '../../src/server/api/answers.js';
import { ROUTES } from '../../src/server/routes.js';
import { post } from '../archive/support.js';
import { alert } from './support.js';
import { TOKEN, team } from './team.js';

const TEXTS = ['Acme lost my bag again, awful service', 'Acme crew was lovely today', 'bolt is late?'];
const posts = Array.from({ length: 90 }, (_, at) =>
  post(at, (['negative', 'positive', 'neutral'] as const)[at % 3], at % 3 === 2 ? 'Bolt' : 'Acme', {
    id: `d${at}`,
    text: TEXTS[at % 3] + (at > 60 ? ' strike' : ''),
    author: `author${at % 7}`,
    followers: at,
    lang: 'en',
    emotion: at % 2 ? 'anger' : undefined,
    hashtags: ['fail'],
    fields: { Region: 'EMEA' },
    drivers: [{ term: 'awful', start: 0, end: 4, share: at % 3 ? 1 : -1 }],
    aspects: [{ aspect: 'bag', start: 0, end: 4, label: 'negative', score: -0.5 }],
    ...(at > 80 && { reply: true, reply_to: { id: 'd0', author: 'author0' } }),
    ...(at === 3 && { reviewed: [{ topic: 'Acme', label: 'negative', model_label: 'neutral', model_score: 0 }] }),
  }),
);

/** What a request needs in order to be answered, or to have something in its answer. */
const QUERIES = {
  '/api/trial': 'q=bag',
  '/api/suggestions': 'q=bag',
  '/api/breakdown': 'by=field.region',
  '/api/trends': 'window=25m',
  '/api/summary': 'window=25m',
  '/api/thread': 'id=d0',
};
const BODIES = {
  '/api/explain': { text: 'fine' },
  '/api/reviews': { id: 'd1', label: 'neutral' },
  '/api/erase': { author: 'someone' },
  '/api/workspace/topics': { name: 'Nova' },
  '/api/workspace/aspects': { name: 'bags', words: ['bag'] },
  '/api/workspace/overrides': { phrase: 'sick', score: 0.7 },
  '/api/workspace/rules': { kind: 'drop', topics: ['acme'] },
  '/api/workspace/views': { name: 'Acme', address: 'topic=Acme' },
  '/api/workspace/notes': { text: 'Launch', date: '2009-06-01T12:30Z' },
  '/api/workspace/keys': { name: 'Grafana', role: 'viewer' },
  '/api/workspace/people': { email: 'ann@example.com', role: 'editor', topics: ['acme'] },
  '/mcp': { jsonrpc: '2.0', id: 1, method: 'tools/list' },
};

it('describes every route, and each answers as it is described', async () => {
  const erase = async () => ({ posts: 0, done: true, kafka_expires_at: null, notice: '' });
  const server = await team({ erase, reviewer: { review: async () => [posts[1]] } });
  await server.keep(posts);
  server.alerted(alert('Acme'));
  const { json: api } = await server.admin('/api/openapi.json');
  const operations = Object.entries(ROUTES)
    .filter(([, { kind }]) => kind !== 'entrance')
    .flatMap(([path, { methods = ['GET'] }]) => methods.filter((one) => one !== 'HEAD').map((one) => [one, path]));
  expect(operations.filter(([method, path]) => !api.paths[path][method.toLowerCase()])).toEqual([]);

  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const faultsIn = (value, schema) =>
    ajv.validate({ ...schema, components: api.components }, value) ? [] : ajv.errors;
  const ids = new Map();
  // Additions come first and removals last, so that every list has something in it.
  const turnOf = ([method, path]) => (path.endsWith('undo') ? 4 : ['POST', 'PATCH', 'GET', 'DELETE'].indexOf(method));
  for (const [method, path] of operations.sort((a, b) => turnOf(a) - turnOf(b))) {
    const { requestBody, responses } = api.paths[path][method.toLowerCase()];
    const list = path.replace('/{id}', '');
    const body =
      requestBody &&
      (BODIES[list] ?? {
        revision: server.workspace.history.findLast(({ entries }) => entries[0].kind === 'view').revision,
      });
    const response = await fetch(`${server.url}${path.replace('{id}', ids.get(list))}?${QUERIES[path] ?? ''}`, {
      method,
      body: body && JSON.stringify(body),
      headers: {
        authorization: `Bearer ${TOKEN}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      },
    });
    const [type] = response.headers.get('content-type').split(';');
    const answer = type === 'application/json' ? await response.json() : await response.body.cancel();
    const described = responses[response.status]?.content[type];
    expect(described, `${method} ${path}: ${response.status} ${JSON.stringify(answer)}`).toBeDefined();
    if (body) expect(faultsIn(body, requestBody.content['application/json'].schema), path).toEqual([]);
    if (answer) expect(faultsIn(answer, described.schema), `${method} ${path}`).toEqual([]);
    if (method === 'POST') ids.set(path, answer?.id);
    // Parsing drops whatever is not described.
    const schema = method === 'GET' && ANSWERS[path.slice('/api/'.length)];
    if (schema) expect(schema.parse(answer), path).toEqual(answer);
  }

  const { schema } = api.paths['/api/posts'].get.responses[200].content['application/json'];
  const { json: page } = await server.admin('/api/posts');
  expect(faultsIn({ ...page, posts: [{ ...page.posts[0], label: 'glad' }] }, schema)).not.toEqual([]);
  const refused = await server.admin('/api/summary?tz=Mars');
  expect(
    faultsIn(refused.json, api.paths['/api/summary'].get.responses.default.content['application/json'].schema),
  ).toEqual([]);
});
