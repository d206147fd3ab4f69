// Walks every route as each kind of caller. A new route fails here until it is given its requests below.
import { expect, it, onTestFinished } from 'vitest';
import { Archive } from '../../src/archive/archive.js';
import { Steering } from '../../src/cli/running/steering.js';
import { StoredArchive } from '../../src/cli/running/stored-archive.js';
import { ROUTES } from '../../src/server/routes.js';
import { put } from '../../src/workspace/change.js';
import { NOTE } from '../../src/workspace/note.js';
import { RULE, TOPIC } from '../../src/workspace/setup.js';
import { VIEW } from '../../src/workspace/view.js';
import { newArchive, post } from '../archive/support.js';
import { alert, contentsOf, serve, window5m } from '../server/support.js';
import { client, TOKEN } from '../server/team.js';
import { openWorkspace, silent } from '../workspace/support.js';

type Request = [line: string, body?: object];

/** All that is the other topic's has this in it. The one post about both has only its query, `borax`. */
const SECRET = /hush/i;
const OWN = { name: 'Acme', query: 'acme', group: 'air' };
const SECOND = { name: 'Crew', query: 'wonderful' };
const OTHER = {
  name: 'Hush Air',
  query: 'borax',
  group: 'air',
  notify: ['hush-chat'],
  overrides: { purple: -1 },
  aspects: { 'hush seats': ['cushion'] },
};
const NOTED = '2009-06-01T12:03:00Z';
const BOTH = 'acme has a great crew, but borax is purple and its cushion is awful';

/** With no topic and with the other's, and then with each further query. */
const asked =
  (...queries: string[]) =>
  (path: string) =>
    ['', 'topic=Hush+Air', ...queries].map((query): Request => [`${path}?${query}`]);
const plain = (path: string): Request[] => [[path]];
const posted =
  (...bodies: object[]) =>
  (path: string) =>
    bodies.map((body): Request => [`POST ${path}`, body]);
const altered =
  (...ids: string[]) =>
  (path: string) =>
    ids.flatMap((id) => ['PATCH', 'DELETE'].map((method): Request => [`${method} ${path.replace('{id}', id)}`, {}]));

const REQUESTS: Record<string, (path: string) => Request[]> = {
  '/healthz': plain,
  '/readyz': plain,
  '/metrics': plain,
  '/': plain,
  '/sign-in': plain,
  '/signed-in': plain,
  '/sign-out': posted({}),
  '/page/live.js': () => [],
  '/page/sign-in.js': () => [],
  '/page/style.css': () => [],
  '/api/status': plain,
  // It never ends, and so has a test of its own.
  '/api/events': () => [],
  '/api/topics': asked('format=csv', 'window=5m'),
  '/api/summary': asked('topic=Acme&window=5m', 'topic=all'),
  '/api/timeline': asked('format=csv', 'q=borax', 'topic=all'),
  '/api/alerts': asked('id=a-hush'),
  '/api/posts': asked(
    'q=borax',
    'id=other-1&id=both',
    'copies_of=other-1',
    'reviewed=true',
    'driver=purple',
    'topic=hush-id',
    'format=csv',
    'format=jsonl',
  ),
  '/api/authors': asked(),
  '/api/breakdown': asked('by=topic', 'by=aspect', 'by=author'),
  '/api/posts/page': asked('q=borax', 'q=hush', 'q=from:neither1', 'author=neither1', 'topic=Acme&limit=2'),
  '/api/suggestions': asked('q=acme', 'q=borax', 'q=acme&marked_in=Hush+Air'),
  '/api/backtest': asked('rules=[{"kind":"spike","topics":["all"]}]'),
  '/api/spread': asked(),
  '/api/thread': asked('id=other-1', 'id=own-1', 'id=both'),
  '/api/replies': asked('topic=Acme'),
  '/api/notes': asked('topic=Acme'),
  '/api/findings': asked('topic=Acme'),
  '/api/openapi.json': plain,
  '/mcp': posted(
    ...[['topics'], ['posts', { q: 'borax' }], ['summary', { topic: 'Hush Air' }]].map(([name, given = {}]) => ({
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name, arguments: given },
    })),
    { jsonrpc: '2.0', id: 1, method: 'tools/list' },
  ),
  '/api/fields': asked(),
  '/api/trial': () => [['/api/trial?q=borax']],
  '/api/trends': asked('window=5m'),
  '/api/words': asked(),
  '/api/themes': asked(),
  '/api/copies': asked(),
  '/api/report': (path) => [[path], [`${path}?topic=Hush+Air`], [`${path}?topic=all`]],
  '/api/reviews/queue': asked(),
  '/api/reviews/estimate': asked(),
  '/api/reviews': (path) => [
    ...posted(
      { id: 'both', topic: 'Acme', label: 'neutral' },
      { id: 'both', label: 'neutral' },
      { id: 'both', topic: 'Hush Air', label: 'neutral' },
      { id: 'both', topic: 'hush-id', undo: true },
      { id: 'other-1', topic: 'Acme', label: 'neutral' },
    )(path),
    ...asked('edited=true', 'format=csv')(path),
  ],
  '/api/explain': posted({ text: BOTH }),
  '/api/erase': posted({ author: 'hush_fan' }),
  '/api/workspace': plain,
  '/api/workspace/history': plain,
  '/api/workspace/export': plain,
  '/api/workspace/undo': posted({ revision: 2 }, { revision: 99 }),
  '/api/workspace/topics': posted({ name: 'Hush Air' }, { id: 'hush-id', name: 'New' }),
  '/api/workspace/topics/{id}': (path) => [
    ...altered('hush-id')(path),
    ['PATCH /api/workspace/topics/acme-id', { name: 'Hush Air' }],
  ],
  '/api/workspace/rules': posted({ kind: 'drop', topics: ['hush-id'] }, { kind: 'spike', name: 'hush rule' }),
  '/api/workspace/rules/{id}': altered('hush-rule'),
  '/api/workspace/aspects': posted({ name: 'hush seats' }),
  '/api/workspace/aspects/{id}': altered('any'),
  '/api/workspace/overrides': posted({ phrase: 'purple', score: 1 }),
  '/api/workspace/overrides/{id}': altered('any'),
  '/api/workspace/views': posted({ name: 'x', address: 'topic=Hush+Air' }, { name: 'hush view', address: 'window=1h' }),
  '/api/workspace/views/{id}': altered('hush-view'),
  '/api/workspace/notes': posted({ text: 'hush', date: NOTED }, { text: 'x', date: NOTED, topic: 'hush-id' }),
  '/api/workspace/notes/{id}': altered('hush-note', 'of-all'),
  '/api/workspace/keys': (path) => [[path], [`POST ${path}`, { name: 'x', role: 'viewer', topics: ['hush-id'] }]],
  '/api/workspace/keys/{id}': altered('any'),
  '/api/workspace/people': plain,
  '/api/workspace/people/{id}': altered('any'),
};

const postsOf = (name: string, text: (at: number) => string, more = {}) =>
  Array.from({ length: 40 }, (_, at) =>
    post(at % 10, 'neutral', undefined, { id: `${name}-${at}`, text: text(at), author: `${name}${at % 7}`, ...more }),
  );

/** A review gets 202 while the archive is slow to show it. Sending it again changes nothing, and waits once more. */
const patient =
  (ask: ReturnType<typeof client>) =>
  async (...[line, body]: Request) => {
    for (;;) {
      const answer = await ask(line, body);
      if (answer.status !== 202 || line !== 'POST /api/reviews') return answer;
    }
  };

/** A server as `dashboard --edit` makes it, with or without a topic that the caller may not see. */
async function deployment(hasOther: boolean) {
  const stock = await newArchive({ postsASegment: 30 });
  const others = [
    ...postsOf('other', (at) => `borax hush is ${at % 2 ? 'awful, purple cushion' : 'lovely'} #hush`, {
      author: 'hush_fan',
      fields: { hush: 'yes' },
      reply_to: { id: 'own-1' },
    }),
    ...postsOf('neither', () => 'hush now, what a horrible day'),
  ];
  const own = postsOf('own', (at) => `acme crew is ${at % 3 ? 'wonderful' : 'rude'} number ${at}`, {
    reply_to: { id: 'other-1' },
  });
  await stock.keep([...own, post(5, 'neutral', undefined, { id: 'both', text: BOTH }), ...(hasOther ? others : [])]);
  await stock.index();
  await stock.close();

  const workspace = await openWorkspace();
  await workspace.change('a test', () => [put(TOPIC, 'acme-id', OWN), put(TOPIC, 'crew', SECOND)]);
  // Without the group's other name, a post about both would be read otherwise.
  const other = hasOther ? OTHER : { ...OTHER, name: 'Plain', notify: undefined, aspects: undefined };
  await workspace.change('a test', () => [put(TOPIC, hasOther ? 'hush-id' : 'plain', other)]);
  const note = { text: 'hush launch', date: NOTED };
  const view = { name: 'hush view', address: 'topic=acme-id&compare=hush-id' };
  const rule = { kind: 'spike', name: 'hush rule', topics: ['hush-id', 'acme-id'] };
  await workspace.change('a test', () =>
    hasOther
      ? [
          put(RULE, 'hush-rule', rule),
          put(VIEW, 'hush-view', view),
          put(NOTE, 'of-all', note),
          put(NOTE, 'hush-note', { ...note, topic: 'hush-id' }),
        ]
      : [],
  );

  const stored = new StoredArchive(await Archive.open(stock.folder), { maxBytes: 1e10 }, silent);
  onTestFinished(() => stored.close());
  const steering = await Steering.open(workspace, { values: {} }, { archive: stored.archive });
  await steering.start(silent);
  const reviewer = await stored.keepReviews(steering.analyzer.reviews);
  await stored.watch(steering.analyzer);
  await expect.poll(() => stored.status().backfill).toBeNull();
  const webhook = hasOther ? [{ name: 'hush-chat' }] : [];
  const server = await serve({
    ...steering.serving,
    archive: stored.archive,
    reviewer,
    token: TOKEN,
    edit: true,
    webhook,
  });
  const admin = client(server.url, TOKEN);
  const keyFor = async (role: string, topics?: string[]) =>
    (await admin('POST /api/workspace/keys', { name: topics?.join() ?? role, role, topics })).json.key;
  const publish = () => {
    const topics = [['Acme', 'acme-id'], ...(hasOther ? [['Hush Air', 'hush-id'], ['all']] : [])];
    server.publish({ polarity: topics.map(([topic, topic_id]) => ({ ...window5m(topic, 1, 3), topic_id })) });
    for (const [topic, topic_id] of topics) server.alerted({ ...alert(topic, 'firing', `a-${topic_id}`), topic_id });
  };
  publish();
  if (hasOther) {
    await keyFor('viewer', ['hush-id']);
    const reviews = ['both', 'other-1'].map((id) => ({ id, topic: 'Hush Air', label: 'positive' }));
    expect((await patient(admin)('POST /api/reviews', { reviews })).status).toBe(200);
  }
  return { url: server.url, workspace, admin, keyFor, publish };
}

const ALL_REQUESTS = Object.entries(REQUESTS).flatMap(([path, requests]) => requests(path));

/** Without what tells only of a server's own process, clock and random ids. */
function settled(text: string) {
  if (text.includes('<script id="data"')) {
    // Among equals, a report's lists take any of the caller's posts, in any order.
    const { posts, ...contents } = contentsOf(text);
    expect(posts.filter(({ id }) => !/^(own|both)/.test(id))).toEqual([]);
    expect(JSON.stringify(posts)).not.toMatch(SECRET);
    return JSON.stringify(contents)
      .replace(/"(own-\d+|both)"|"made_by":"\w*"/g, '')
      .match(/[^[\]{},]+/g)
      .sort()
      .join();
  }
  if (text.startsWith('# HELP')) return text.match(/^moodwire_(topic|alert).*/gm).join();
  return text.replace(/(revision|made_by|\bat|next)\\?":(\\?"[^"]*"|\d+)|127\.0\.0\.1:\d+|\b[\da-f]{12}\b/g, '');
}

it('knows every route', () => {
  expect(Object.keys(REQUESTS).sort()).toEqual(Object.keys(ROUTES).sort());
});

it('answers a limited admin the same, whatever other topics and posts there are', async () => {
  const [busy, bare] = [await deployment(true), await deployment(false)];
  const key = await busy.keyFor('admin', ['acme-id', 'crew']);
  const [inBusy, inBare] = [client(busy.url, key), client(bare.url, await bare.keyFor('admin', ['acme-id', 'crew']))];
  for (const [line, body] of ALL_REQUESTS) {
    // An answer that is kept for someone with all topics must not be handed on.
    if (!body && !/=|report/.test(line)) await busy.admin(line);
    const [one, other] = await Promise.all([inBusy, inBare].map((ask) => patient(ask)(line, body)));
    expect.soft([line, one.status, settled(one.text)]).toEqual([line, other.status, settled(other.text)]);
    expect.soft([line, one.status < 500]).toEqual([line, true]);
    if (!SECRET.test(line + JSON.stringify(body))) expect.soft(`${line} ${settled(one.text)}`).not.toMatch(SECRET);
  }

  expect((await busy.admin('/api/posts?id=both')).text).toMatch(/"purple".*"reviewed".*Hush Air/);
  expect((await inBusy('/api/summary?topic=Acme')).json).toEqual((await busy.admin('/api/summary?topic=Acme')).json);
  expect((await inBusy('/api/posts')).json.total).toBe(41);
  expect((await inBusy('/api/topics')).json).toMatchObject({
    all: null,
    topics: [{ topic: 'Acme', share: null }, { topic: 'Crew' }],
  });
  expect((await inBusy('/api/summary?topic=all')).status).toBe(404);
  expect((await inBusy(...REQUESTS['/mcp']('/mcp')[0])).text).toContain('Acme');
  expect((await inBusy('/metrics')).text).toContain('topic="Acme"');

  const events = await fetch(`${busy.url}/api/events`, { headers: { authorization: `Bearer ${key}` } });
  busy.publish();
  let heard = '';
  for await (const text of events.body.pipeThrough(new TextDecoderStream())) {
    heard += text;
    if (/event: alert.*event: status/s.test(heard)) break;
  }
  expect(heard.match(/"topic":"[^"]*"/g)).toEqual(['"topic":"Acme"', '"topic":"Acme"']);
  expect(heard).not.toMatch(SECRET);
});

it('gives a stranger no data, and takes no change from a viewer or another site', async () => {
  const { url, workspace, admin, keyFor } = await deployment(false);
  const [viewer, editor] = [client(url, await keyFor('viewer')), client(url, await keyFor('editor'))];
  const { revision } = workspace;
  for (const [path, requests] of Object.entries(REQUESTS).filter(([path]) => ROUTES[path].kind === 'data'))
    for (const [line, body] of requests(path)) {
      const statuses = [(await client(url)(line, body)).status];
      if (body && !ROUTES[path].isReadOnly)
        statuses.push(
          (await viewer(line, body)).status,
          (await admin(line, body, { origin: 'http://localhost:1' })).status,
        );
      if (/keys|people|erase|export/.test(path)) statuses.push((await editor(line, body)).status);
      expect([line, ...statuses]).toEqual([line, 401, ...statuses.slice(1).map(() => 403)]);
    }
  expect(workspace.revision).toBe(revision);
});
