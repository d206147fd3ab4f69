import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { demoSource } from '../../src/sources/demo.js';
import { NOON, post } from '../archive/support.js';
import { alert, READY, serve, window5m } from './support.js';

const many = (count: number, ...parameters: Parameters<typeof post>) =>
  Array.from({ length: count }, () => post(...parameters));

const lost = (text: string, id: string) => ({ id, text, drivers: [{ term: 'lost', start: 0, end: 4, share: -1 }] });

/** From noon to ten past. */
async function serveTwoBrands() {
  const server = await serve();
  await server.keep([
    post(0, 'neutral'),
    ...many(8, 2, 'positive', 'acme'),
    ...many(2, 2, 'negative', 'acme'),
    ...[6, 9].flatMap((at) => [post(at, 'positive', 'acme'), ...many(3, at, 'negative', 'acme')]),
    post(6, 'negative', 'acme', lost('lost my bag', 'bag')),
    post(9, 'negative', 'acme', lost('lost it again', 'again')),
    ...many(30, 9, 'positive', 'zenith'),
  ]);
  return server;
}

describe('/api/topics', () => {
  it('gives net, change since the previous window, share of voice and a sparkline, in event time', async () => {
    const { end, all, topics } = await (await serveTwoBrands()).json('/api/topics?window=5m');
    expect(end).toBe('2009-06-01T12:10:00.000Z');
    expect(all).toMatchObject({ posts: 40, share: null });
    expect(topics).toMatchObject([
      { topic: 'zenith', net: 1, change: null, share: 0.75 },
      { topic: 'acme', net: -0.6, change: -1.2, share: 0.25, previous: { net: 0.6 } },
    ]);
    expect(topics[1].sparkline).toEqual([null, null, 0.6, null, null, null, -0.6, null, null, -0.6]);
  });

  it('puts alerts first unless told how to sort, and searches and limits', async () => {
    const server = await serveTwoBrands();
    server.alerted(alert('acme'));
    const names = async (query: string) => (await server.json(`/api/topics?${query}`)).topics.map(({ topic }) => topic);
    expect(await names('')).toEqual(['acme', 'zenith']);
    expect(await names('sort=-posts')).toEqual(['zenith', 'acme']);
    expect(await names('sort=net&limit=1')).toEqual(['acme']);
    expect(await names('q=ZEN')).toEqual(['zenith']);
  });

  it('leaves out a topic that is no longer watched', async () => {
    const server = await serve({ watchedTopics: () => ['acme'] });
    await server.keep([post(0, 'positive', 'acme'), post(0, 'positive', 'gone')]);
    expect((await server.json('/api/topics')).topics).toMatchObject([{ topic: 'acme', share: 1 }]);
  });
});

describe('/api/summary', () => {
  it("adds up a period's drivers and lists its posts, newest first", async () => {
    const summary = await (await serveTwoBrands()).json('/api/summary?topic=acme&window=1h');
    expect(summary).toMatchObject({ posts: 20, mean: 0, drivers: { negative: [{ term: 'lost', count: 2 }] } });
    expect(summary.examples.negative.map(({ text }) => text)).toEqual(['lost it again', 'negative', 'lost my bag']);
  });

  it('forgets a deleted post', async () => {
    const server = await serveTwoBrands();
    const path = '/api/summary?topic=acme&from=2009-06-01T12:06Z&to=2009-06-01T12:07Z';
    expect(await server.ask(path)).toMatchObject({ text: expect.stringContaining('lost my bag') });
    await server.keep([{ deleted: 'bag' }]);
    expect(await server.json(path)).toMatchObject({ negative: 3, drivers: { negative: [] } });
    expect((await server.ask(path)).text).not.toContain('lost my bag');
  });
});

describe('/api/timeline', () => {
  it('sums minutes into steps, and gives an empty step no net', async () => {
    const server = await serveTwoBrands();
    const { series } = await server.json('/api/timeline?topic=acme&topic=zenith&window=10m&step=5m');
    expect(series.map(({ points }) => points.map(({ net }) => net))).toEqual([
      [0.6, -0.6],
      [null, 1],
    ]);
  });
});

describe('a period that the data does not fill', () => {
  it('says so, and has no change', async () => {
    const server = await serveTwoBrands();
    const summary = (period: string) => server.json(`/api/summary?topic=acme&${period}`);
    expect(await summary('window=5m')).toMatchObject({ coverage: 'full', change: -1.2 });
    expect(await summary('window=6m')).toMatchObject({ coverage: 'full', previous: null, change: null });
    expect(await summary('window=1h')).toMatchObject({ coverage: 'partial', posts: 20, change: null });
    expect(await summary('from=2009-05-01&to=2009-05-02')).toMatchObject({
      coverage: 'none',
      posts: null,
      positive: null,
    });
    expect(await summary('window=1m&against=7m')).toMatchObject({ previous: { positive: 8, negative: 2 } });
  });

  it('is never exported as zero', async () => {
    const server = await serveTwoBrands();
    server.writer.extent.interrupt();
    await server.keep([post(22, 'positive', 'acme'), post(34, 'neutral')]);
    const { text } = await server.ask('/api/timeline?topic=acme&window=all&step=5m&format=csv');
    const { data } = Papa.parse(text, { header: true, skipEmptyLines: true });
    expect(data.map(({ positive, coverage }) => `${positive} ${coverage}`)).toEqual([
      '8 full',
      '2 full',
      ' none',
      ' none',
      '1 partial',
      '0 full',
      '0 full',
    ]);
    expect((await server.json('/api/status')).gaps).toEqual([
      { start: '2009-06-01T12:10:00.000Z', end: '2009-06-01T12:22:00.000Z' },
    ]);
  });
});

it('gives a change from one earlier post an interval that holds 0', async () => {
  const server = await serve();
  await server.keep([post(0, 'negative'), ...many(500, 1, 'positive'), ...many(500, 1, 'negative')]);
  const { change, change_low, change_high } = await server.json('/api/summary?window=1m');
  expect([change, change_low < 0, change_high < 1.1]).toEqual([1, true, true]);
});

it('moves no window into the future for a post that is dated ahead', async () => {
  const server = await serve();
  const now = Math.floor(Date.now() / 60_000) - NOON;
  await server.keep([post(now - 9, 'positive'), post(now + 4, 'positive')]);
  expect(Date.parse((await server.json('/api/status')).end)).toBeLessThanOrEqual(Date.now() + 60_000);
});

it('finds a topic without its accents, and by its handle', async () => {
  const server = await serve({ watchedTopics: () => ['Nestlé', 'united'] });
  expect((await server.json('/api/topics?q=nestle')).topics).toMatchObject([{ topic: 'Nestlé' }]);
  expect((await server.json('/api/topics?q=@United')).topics).toMatchObject([{ topic: 'united' }]);
});

it('answers for the present alone when it keeps no archive', async () => {
  const server = await serve({ archive: undefined });
  server.publish({ polarity: [window5m('acme', 1, 0)] });
  server.alerted(alert('acme'));
  expect(await server.json('/api/status')).toMatchObject({ state: 'live', end: null });
  expect((await server.json('/api/alerts?topic=acme')).alerts).toHaveLength(1);
  expect(await server.ask('/api/topics')).toMatchObject({ status: 503, text: expect.stringContaining('no archive') });
});

it('exports CSV in which a name cannot be a formula, and a negative number stays a number', async () => {
  const server = await serve();
  await server.keep([...many(2, 0, 'negative', '=1+1'), post(0, 'positive', '@né, "x"')]);
  for (const path of ['/api/topics?format=csv', '/api/timeline?format=csv&topic=%3D1%2B1&topic=%40n%C3%A9,+"x"']) {
    const { data } = Papa.parse((await server.ask(path)).text, { header: true, skipEmptyLines: true });
    expect(data.slice(-2)).toMatchObject([
      { topic: "'=1+1", net: '-1' },
      { topic: `'@né, "x"`, net: '1' },
    ]);
  }
});

it('lists an alert once, as its latest record', async () => {
  const server = await serve();
  for (const record of [alert('acme'), alert('zenith'), alert('acme', 'resolved'), alert('acme')])
    server.alerted(record);
  expect((await server.json('/api/alerts')).alerts).toMatchObject([
    { id: 'zenith', status: 'firing' },
    { id: 'acme', status: 'resolved', message: 'it is resolved', firing_message: 'it is firing' },
  ]);
});

describe('/api/status', () => {
  it.each([
    ['broken_feed', 'broken'],
    ['dead_feed', 'silent'],
  ] as const)('is not live while a %s alert fires', async (kind, state) => {
    const server = await serve();
    await server.keep([post(0, 'positive')]);
    server.alerted({ ...alert('all'), kind });
    expect(await server.json('/api/status')).toMatchObject({ state });
    server.alerted({ ...alert('all', 'resolved'), kind });
    expect(await server.json('/api/status')).toMatchObject({ state: 'live' });
  });

  it('tells empty, live, catching up and waiting apart', async () => {
    let status = { ...READY };
    const server = await serve({ status: () => status });
    expect(await server.json('/api/status')).toMatchObject({ state: 'empty', end: null, demo: false });
    expect(await server.json('/api/timeline?window=1h')).toMatchObject({ start: null, series: [{ points: [] }] });
    await server.keep([post(0, 'positive')]);
    expect(await server.json('/api/status')).toMatchObject({ state: 'live', demo: false });
    status = { ...READY, lag: new Map([[0, 50_000]]) };
    expect(await server.json('/api/status')).toMatchObject({ state: 'catching_up', lag: 50_000 });
    status = { ...READY, isReady: false, waitingFor: 'the group' };
    expect(await server.json('/api/status')).toMatchObject({ state: 'waiting', waiting_for: 'the group' });
    expect(await server.ask('/readyz')).toMatchObject({ status: 503, text: 'waiting for the group\n' });
    expect(await server.ask('/healthz')).toMatchObject({ status: 200 });
  });

  it('is catching up until the demo feed has reached the present', async () => {
    const { keep, json } = await serve({ isDemo: true });
    const ago = (minutes: number) =>
      post(0, 'positive', undefined, { created_at: new Date(Date.now() - minutes * 60_000) });
    await keep([ago(38)]);
    expect(await json('/api/status')).toMatchObject({ state: 'catching_up', lag: 0 });
    await keep([ago(0)]);
    expect(await json('/api/status')).toMatchObject({ state: 'live' });
  });

  it('knows the demo feed when another process sends it', async () => {
    const server = await serve();
    const { value } = await demoSource().read(undefined, new AbortController().signal)[Symbol.asyncIterator]().next();
    await server.keep([post(0, 'negative', undefined, { id: value.records[0].key })]);
    expect((await server.json('/api/status')).demo).toBe(true);
  });
});

it.each([
  ['topics?window=soon', 400, 'window: expected'],
  ['topics?window=0m', 400, 'window: expected'],
  ['topics?sort=colour', 400, 'sort: expected'],
  ['topics?limit=-1', 400, 'limit: expected'],
  ['summary?format=csv', 400, 'format: expected'],
  ['summary?from=yesterday&to=2009-06-02', 400, 'from: expected'],
  ['summary?from=2009-06-02&to=2009-06-01', 400, 'to: expected'],
  ['timeline?window=3650d&step=1m', 400, 'take a longer step'],
  ['events?events=posts', 400, 'events: expected'],
  ['summary?topic=nobody', 404, 'No topic is called "nobody"'],
  ['topics?colour=red', 400, 'colour: no such parameter'],
  ['posts?lable=negative', 400, 'lable: no such parameter'],
  ['status?verbose=1', 400, 'verbose: no such parameter'],
  ['posts?label=negative&label=positive', 400, 'label: expected only one'],
  ['posts?label=bad', 400, 'label: expected one of'],
  ['posts?limit=1001', 400, 'limit: expected'],
  ['posts?cursor=abc', 400, 'cursor: expected'],
  ['posts?q=(bag', 400, 'never closed'],
  ['posts?q=(bag&format=csv', 400, 'never closed'],
  ['posts?format=csv&limit=5', 400, 'every match'],
  ['posts?from=2009-02-30', 400, 'from: expected'],
  ['posts?window=1h&from=2009-02-03', 400, 'either'],
  ['summary?window=1h&against=5m', 400, 'against: expected'],
  ['trial?window=1h', 400, 'the query is empty'],
  ['nothing', 404, 'no such page'],
  ['explain', 405, 'Use POST'],
])('answers /api/%s with %i and the cause', async (path, status, cause) => {
  const response = await (await serveTwoBrands()).ask(`/api/${path}`);
  expect([response.status, JSON.parse(response.text).error]).toEqual([status, expect.stringContaining(cause)]);
});

it('explains a post, and refuses a body that is wrong or too long', async () => {
  const { ask } = await serve();
  const post = (body: string, type = 'application/json') =>
    ask('/api/explain', { method: 'POST', headers: { 'content-type': type }, body });
  expect(JSON.parse((await post('{"text":"héllo"}')).text).reason).toBe('héllo');
  for (const body of ['{', 'null', '{"text":1}']) expect((await post(body)).status).toBe(400);
  expect((await post('{"text":"a"}', 'text/plain')).status).toBe(415);
  expect((await post(JSON.stringify({ text: 'a'.repeat(40_000) }))).status).toBe(413);
});

it('serves a window under any name that --windows takes', async () => {
  const server = await serve();
  server.publish({ polarity: [{ ...window5m('all', 2, 0), window: '300000ms' }] });
  expect((await server.json('/api/status')).windows).toEqual(['300000ms', 'all']);
});
