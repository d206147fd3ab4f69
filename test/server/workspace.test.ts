import { expect, it, vi } from 'vitest';
import { openWorkspace, provide } from '../workspace/support.js';
import { serve } from './support.js';

async function serveWorkspace(edit = true) {
  const workspace = await openWorkspace();
  await provide(workspace, 'topics: [{ name: A/B air, query: acme, group: airlines }]');
  const server = await serve({ workspace, edit });
  const send = async (method: string, path: string, body?: unknown, headers = {}) => {
    const { status, text } = await server.ask(`/api/workspace${path}`, {
      method,
      headers: { 'content-type': 'application/json', ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    return { status, ...JSON.parse(text) };
  };
  return { workspace, send };
}

it('adds, changes, retires and restores a topic under one id', async () => {
  const { send, workspace } = await serveWorkspace();
  const made = await send('POST', '/topics', { name: 'Zenith', group: 'airlines', own_accounts: ['@zenith'] });
  expect(made).toMatchObject({ status: 201, query: '"Zenith"', source: 'page', own_accounts: ['zenith'] });
  const path = `/topics/${made.id}`;
  const renamed = { id: made.id, name: 'Zen', query: '"Zenith"', group: null };
  expect(await send('PATCH', path, { name: 'Zen', group: null }, { 'if-match': '"2"' })).toMatchObject(renamed);
  expect(await send('DELETE', path, undefined, { 'if-match': '2' })).toMatchObject({ status: 412 });
  expect(await send('GET', '')).toMatchObject({
    revision: 3,
    topics: [{ id: 'A/B air', group: 'airlines', source: 'file' }, renamed],
  });
  await send('DELETE', path);
  expect((await send('GET', '')).retired.topics).toMatchObject([renamed]);
  expect(workspace.topics?.names).toEqual(['A/B air']);
  expect(await send('PATCH', path, { retired: false })).toMatchObject({ ...renamed, own_accounts: ['zenith'] });
});

it('takes aspects, overrides and rules, and undoes changes in turn', async () => {
  const { send, workspace } = await serveWorkspace();
  await send('POST', '/aspects', { name: 'rude staff', words: ['rude'] });
  await send('POST', '/rules', { kind: 'drop', topics: ['A/B air'], points: 5 });
  const { id } = await send('POST', '/overrides', { phrase: 'sick', score: 'positive' });
  await send('PATCH', `/overrides/${id}`, { score: 0.2 });
  expect(workspace.topics).toMatchObject({ aspects: [{ name: 'rude staff' }], overrides: [{ score: 0.2 }] });
  expect(workspace.topics?.alerts[0]).toMatchObject({ topics: ['A/B air'], points: 5 });
  expect((await send('GET', '/history')).changes[0]).toMatchObject({
    revision: 5,
    edits: [{ kind: 'override', before: { score: 0.7 }, after: { score: 0.2 } }],
  });
  const statuses = [];
  for (const revision of [4, 5, 4, 1, 99]) statuses.push((await send('POST', '/undo', { revision })).status);
  expect(statuses).toEqual([409, 200, 200, 409, 404]);
  expect(workspace.topics?.overrides).toEqual([]);
});

it('refuses a bad change with its cause, and changes nothing', async () => {
  const { send, workspace } = await serveWorkspace();
  const deep = JSON.parse(`${'['.repeat(2000)}${']'.repeat(2000)}`);
  const refusals: [Parameters<typeof send>, number, string][] = [
    [['POST', '/topics', { name: 'x', query: '(a' }], 400, 'never closed'],
    [['POST', '/topics', { name: 'a/b AIR', query: 'a' }], 400, 'defined twice'],
    [['POST', '/topics', { name: 'All' }], 400, 'built-in'],
    [['POST', '/topics', { query: 'a' }], 400, 'needs a "name"'],
    [['POST', '/topics', { name: ['x'] }], 400, 'must be text'],
    [['POST', '/topics', { name: 'x', colour: 'red' }], 400, 'unknown key "colour"'],
    [['POST', '/topics', { name: 'x', aspects: deep }], 400, 'nested'],
    [['POST', '/topics', { name: 'x', id: 'A/B air' }], 409, 'is taken'],
    [['POST', '/topics', { name: 'x' }, { 'sec-fetch-site': 'cross-site' }], 403, 'other sites'],
    [['POST', '/overrides', { phrase: 'x', score: 3 }], 400, 'from -1 to 1'],
    [['POST', '/rules', { kind: 'drop', points: 0 }], 400, '"points" must be'],
    [['POST', '/rules', { kind: 'drop', topics: ['nobody'] }], 400, 'no topic has the id "nobody"'],
    [['PATCH', '/topics/A%2FB%20air', { name: 'x' }], 409, 'from the topics file'],
    [['DELETE', '/topics/nothing'], 404, 'No topic'],
    [['DELETE', '/topics/nothing', undefined, { 'if-match': 'new' }], 400, 'If-Match'],
  ];
  for (const [request, status, cause] of refusals)
    expect(await send(...request)).toEqual({ status, error: expect.stringContaining(cause) });
  expect(workspace.revision).toBe(1);
});

it('takes no change without --edit', async () => {
  const { send } = await serveWorkspace(false);
  expect(await send('POST', '/topics', { name: 'x' })).toMatchObject({ status: 403 });
});

it('answers 503 while the log cannot be reached, and takes the change afterwards', async () => {
  const { send, workspace } = await serveWorkspace();
  vi.spyOn(workspace.place.log.admin, 'offsets').mockRejectedValueOnce(new Error('no broker'));
  expect(await send('POST', '/topics', { name: 'x' })).toEqual({
    status: 503,
    error: expect.stringContaining('no broker'),
  });
  expect(await send('POST', '/topics', { name: 'x' })).toMatchObject({ status: 201, revision: 2 });
});
