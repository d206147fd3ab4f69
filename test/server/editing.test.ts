import { expect, it } from 'vitest';
import { fieldsOf, placeOfFault, queryOf, slipIn, withTerm } from '../../src/dashboard/edit/plain-query.js';
import { parseQuery } from '../../src/topics/query.js';
import { put } from '../../src/workspace/change.js';
import { RULE } from '../../src/workspace/setup.js';
import { newArchive, post } from '../archive/support.js';
import { serve } from './support.js';
import { team } from './team.js';

const path = (name: string, parameters: object) =>
  `/api/${name}?${new URLSearchParams({ window: 'all', ...parameters })}`;
const said = (count: number, textOf: (at: number) => string, topic?: string, more = {}) =>
  Array.from({ length: count }, (_, at) => post(at, 'neutral', topic, { text: textOf(at), ...more }));

it.each([
  [{ any: 'acme, acme air, @acme,', all: '', none: '' }, 'acme OR "acme air" OR @acme'],
  [
    { any: 'acme, fly*', all: 'bag', none: "coyote, ben & jerry's" },
    `(acme OR fly*) AND bag NOT coyote NOT "ben & jerry's"`,
  ],
  [
    { any: '"a, b"、=Engie; and', all: 'lang:de', none: 'from:"Acme Air"' },
    '("a, b" OR =Engie OR "and") AND lang:de NOT from:"Acme Air"',
  ],
])('writes the plain fields %j as a query, and reads them back', (fields, query) => {
  expect(queryOf(fields)).toBe(query);
  expect(Object.values(fields).map(slipIn)).toEqual([undefined, undefined, undefined]);
  expect(parseQuery(queryOf(fieldsOf(query)))).toEqual(parseQuery(query));
});

it('leaves a query open where the fields would change its meaning, and finds slips', () => {
  for (const query of ['a OR b NOT c', '(a OR b) (c OR d)', 'a NEAR b', 'a NOT (b c)'])
    expect(fieldsOf(query)).toBeUndefined();
  expect(withTerm('a OR b NOT c', 'none', 'd e')).toBe('(a OR b NOT c) NOT "d e"');
  expect(withTerm('a NOT c', 'any', 'b')).toBe('(a OR b) NOT c');
  for (const typed of ['acme OR globex', 'acme or globex', '@acme @globex', '-coyote', '"acme air', '"a b" c', '*'])
    expect(slipIn(`fine, ${typed}`), typed).toBeDefined();
  expect(placeOfFault('(acme or globex) NOT x')).toEqual([6, 8]);
});

it('suggests words to exclude and words that are missed, each with exactly the posts that it moves', async () => {
  const { keep, json } = await newArchive();
  const words = ['flight', 'gate', 'seat', 'crew', 'bag', 'delay', 'ticket'];
  const marked = { reviewed: [{ topic: 'Delta', label: 'irrelevant', model_label: 'neutral', model_score: 0 }] };
  await keep([
    ...said(140, (at) => `delta ${words[at % 7]} ${words[(at % 5) + 1]} ${at} ${at % 4 ? '' : 'skymiles'}`, 'Delta'),
    ...said(12, (at) => `delta variant w${at}a w${at}b w${at}c`, 'Delta'),
    ...said(4, (at) => `delta faucet ${words[at]}`, undefined, marked),
    ...said(3, (at) => `delta faucet ${words[at]} ${at}`, 'Delta'),
    ...said(3, (at) => `my skymiles ${at}`),
    ...said(5, (at) => `#FlyDelta @DeltaAssist ${at}`),
    ...said(300, (at) => `another ${words[at % 7]} ${at}`),
  ]);
  const { exclude, missed } = await json(path('suggestions', { q: 'delta', marked_in: 'Delta' }));
  expect(exclude).toMatchObject([
    { term: expect.stringContaining('faucet'), posts: 7, marked: 4 },
    { term: 'variant', posts: 12, marked: 0 },
  ]);
  expect(missed.map(({ term, posts }) => [term, posts])).toEqual([
    ['#flydelta', 5],
    ['@deltaassist', 5],
    ['skymiles', 3],
  ]);
  for (const { q, posts } of [...exclude, ...missed]) expect((await json(path('posts', { q }))).total).toBe(posts);
  expect((await json(path('suggestions', { q: 'delta NOT skymiles' }))).missed).toHaveLength(2);
});

it('tells what rules would have fired', async () => {
  const { keep, seal, json } = await newArchive();
  const minute = (at: number, posts: number, label) =>
    Array.from({ length: posts }, (_, n) =>
      post(at, label, 'Acme', { author: `u${at}-${n}`, text: `${at}x${n} ${n}y${at}` }),
    );
  await keep(Array.from({ length: 120 }, (_, at) => minute(at, 4, 'positive')).flat());
  await seal();
  await keep([...minute(120, 60, 'negative'), post(121, 'neutral', 'Other')]);
  const fired = async (rules: object[], more = {}) =>
    (await json(path('backtest', { rules: JSON.stringify(rules), ...more }))).alerts.map(({ rule }) => rule).sort();
  expect(await fired([])).toEqual(['drop', 'spike']);
  expect(await fired([], { topic: 'Other' })).toEqual([]);
  const rules = [
    { kind: 'spike', factor: 50 },
    { kind: 'threshold', name: 'crowd', min_authors: 100, topics: ['Acme'] },
  ];
  expect(await fired(rules)).toEqual(['crowd', 'drop']);
  await expect(fired([{ kind: 'spike', factor: 0 }])).rejects.toThrow('"factor" must be');
});

it('names webhooks without their addresses, and says when the workspace will not last', async () => {
  const webhook = [{ name: 'press', service: 'slack', url: 'http://127.0.0.1:9/secret' }];
  const { ask, json } = await serve({ webhook, isTemporary: true });
  expect((await json('/api/workspace')).webhooks).toEqual(['press']);
  expect((await json('/api/status')).is_temporary).toBe(true);
  for (const name of ['workspace', 'status', 'workspace/export'])
    expect((await ask(`/api/${name}`)).text).not.toContain('secret');
  expect((await ask('/api/workspace/export')).text).toContain('sha256');
});

it.each([
  [undefined, 400],
  [[{ name: 'press' }], 201],
])('refuses a destination that neither its webhooks, %j, nor the workspace have', async (webhook, status) => {
  const { admin, workspace } = await team({ webhook });
  await workspace.change('a test', () => [put(RULE, 'known', { kind: 'spike', notify: 'oncall' })]);
  const adding = (name, notify) => admin('POST /api/workspace/rules', { kind: 'drop', name, notify });
  expect((await adding('a', ['Oncall', 'default'])).status).toBe(201);
  expect((await adding('b', 'press')).status).toBe(status);
  expect((await adding('c', 'prses')).json.error).toContain('no webhook named "prses"');
  expect((await admin('PATCH /api/workspace/topics/acme', { notify: ['prses'] })).status).toBe(400);
});
