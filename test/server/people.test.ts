import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { WriteLimit } from '../../src/server/access/write-limit.js';
import { isWithin } from '../../src/topics/narrower.js';
import { parseQuery } from '../../src/topics/query.js';
import { backupOf, readBackup, restoring } from '../../src/workspace/backup.js';
import { newFolder } from '../archive/support.js';
import { cookieOf, TOKEN, team } from './team.js';

const KEYS = '/api/workspace/keys';
const ACME = '/api/workspace/topics/acme';

/** Settles once the server has cut the stream. */
async function stream(url: string, headers: Record<string, string>) {
  const response = await fetch(`${url}/api/events`, { headers });
  expect(response.status).toBe(200);
  return { cut: response.text().catch(() => 'cut') };
}

describe('a key', () => {
  it('is shown once, is stored as a hash, and signs its changes', async () => {
    const folder = newFolder();
    const { admin, invite } = await team({ folder });
    const editor = await invite('editor');
    expect((await editor(`PATCH ${ACME}`, { query: 'acme' })).json.by).toBe('a editor');
    const listed = await admin(KEYS);
    expect(listed.json.keys).toEqual([
      { id: editor.id, name: 'a editor', role: 'editor', revision: 2, by: 'admin', at: expect.any(String) },
    ]);
    const log = readFileSync(join(folder, 'workspace.log'), 'utf8');
    expect(log).not.toContain(editor.key.slice(3));
    expect((await admin(KEYS, undefined, { authorization: `Bearer ${/[\da-f]{64}/.exec(log)}` })).status).toBe(401);
  });

  it('is refused with the cause where it would give more or less than was meant', async () => {
    const { admin } = await team();
    for (const [grant, cause] of [
      [{ role: 'boss' }, '"role" must be'],
      [{ topics: [] }, 'leave out'],
      [{ topics: 'acme' }, 'must be a list'],
      [{ topics: ['Acme'] }, 'no topic has the id'],
      [{ topics: ['all'] }, 'no topic has the id'],
      [{ topic: ['acme'] }, 'no such field'],
      [{ sha256: 'mine' }, 'no such field'],
      [{ name: null }, 'needs a "name"'],
    ] as const) {
      const { status, json } = await admin(`POST ${KEYS}`, { name: 'Ana', role: 'viewer', ...grant });
      expect([status, json.error]).toEqual([400, expect.stringContaining(cause)]);
    }
  });

  it('works and ends at once on another server, in its cookies and streams too, and no backup brings it back', async () => {
    const folder = newFolder();
    const [one, other] = [await team({ folder }), await team({ folder, edit: false })];
    const { key, id } = await one.invite('viewer');
    const cookie = cookieOf(await other.as()(`/?token=${key}`));
    const backup = readBackup(backupOf(one.workspace), 'backup');
    const streams = [await stream(other.url, { cookie }), await stream(one.url, { authorization: `Bearer ${key}` })];
    await one.admin(`DELETE ${KEYS}/${id}`);
    for (const who of [key, cookie]) expect((await other.as(who)('/api/status')).status).toBe(401);
    expect(await Promise.all(streams.map(({ cut }) => cut))).toEqual(['cut', 'cut']);
    expect((await one.admin(`PATCH ${KEYS}/${id}`, { role: 'admin' })).status).toBe(404);
    expect(restoring(one.workspace, backup, true)).toEqual([]);
  });

  it('follows its group, and cuts a stream that has seen more', async () => {
    const { admin, invite, url } = await team();
    const viewer = await invite('viewer', { groups: ['AIR'] });
    const topics = async () => (await viewer('/api/status')).json.caller.topics;
    expect(await topics()).toEqual(['Acme', 'Bolt']);
    const { cut } = await stream(url, { authorization: `Bearer ${viewer.key}` });
    await admin(`PATCH ${ACME}`, { group: null });
    await admin('PATCH /api/workspace/topics/zeta', { group: 'air' });
    expect([await cut, await topics()]).toEqual(['cut', ['Bolt', 'Zeta']]);
  });

  it('limits its holder on a server with no token, who is the admin again after signing out', async () => {
    const { as, admin, invite } = await team({ token: undefined });
    const { key, id } = await invite('viewer', { topics: ['acme'] });
    const browser = as(cookieOf(await as()(`/?token=${key}`)));
    expect((await browser('/api/status')).json).toMatchObject({ caller: { role: 'viewer' }, can_sign_out: true });
    await admin(`DELETE ${KEYS}/${id}`);
    expect((await as(key)('/api/status')).status).toBe(401);
    expect(await browser('/')).toMatchObject({ status: 401, text: expect.stringContaining('Continue as admin') });
    expect((await browser('POST /sign-out')).headers.get('set-cookie')).toContain('Max-Age=0');
    expect((await as()('/api/status')).json).toMatchObject({ caller: { role: 'admin' }, can_sign_out: false });
  });
});

it('ends a signed-out session on every server, also after a restart, and no other session', async () => {
  const folder = newFolder();
  const [one, other] = [await team({ folder, edit: false }), await team({ folder })];
  const signIn = async () => cookieOf(await one.as()(`/?token=${TOKEN}%20`));
  const [first, leaving] = [await signIn(), await signIn()];
  const { cut } = await stream(other.url, { cookie: leaving });
  expect((await one.as(leaving)('POST /sign-out', undefined, { 'sec-fetch-site': 'cross-site' })).status).toBe(403);
  await one.as(leaving)('POST /sign-out');
  for (const { as } of [one, other, await team({ folder })])
    expect([(await as(leaving)('/api/status')).status, (await as(first)('/api/status')).status]).toEqual([401, 200]);
  expect(await cut).toBe('cut');
});

it('limits the rate of writes for each caller', () => {
  const limit = new WriteLimit();
  for (let taken = 0; taken < 300; taken++) limit.take('ana', 0);
  expect(() => limit.take('ana', 0)).toThrow(expect.objectContaining({ status: 429 }));
  limit.take('ben', 0);
  limit.take('ana', 50);
  expect(() => limit.take('ana', 60)).toThrow('Too many changes');
});

it('tells a caller who changes too much when to go on', async () => {
  const { admin } = await team();
  const lot = () => Promise.all(Array.from({ length: 50 }, () => admin('POST /api/workspace/undo', {})));
  const refused = await vi.waitUntil(async () => (await lot()).find(({ status }) => status === 429), 60_000);
  expect(refused.headers.get('retry-after')).toBe('1');
  expect((await admin('/api/workspace')).status).toBe(200);
});

describe('someone with some topics', () => {
  it('may narrow theirs, and reach no further by any change or undo', async () => {
    const { admin, invite, workspace } = await team();
    const editor = await invite('editor', { topics: ['acme'] });
    const narrowed = await editor(`PATCH ${ACME}`, { query: 'acme -(cartoon OR anvil)', aspects: { crew: ['pilot'] } });
    const rule = await editor('POST /api/workspace/rules', { kind: 'drop', topics: ['acme'] });
    expect([narrowed.status, rule.status]).toEqual([200, 201]);
    const { revision } = workspace;
    for (const [line, body] of [
      ...[
        { query: 'acme -anvil' },
        { query: '(acme OR zeta) -cartoon -anvil' },
        { query: null },
        { own_accounts: null },
        { own_accounts: ['acme', 'zeta'] },
        { group: 'other' },
        { name: 'Zeta' },
        { notify: ['zeta-chat'] },
      ].map((change) => [`PATCH ${ACME}`, change]),
      [`DELETE ${ACME}`],
      ['POST /api/workspace/undo', { revision: narrowed.json.revision }],
      ['POST /api/workspace/topics', { name: 'New', query: 'zeta', group: 'air' }],
      ['POST /api/workspace/aspects', { name: 'crew', words: ['pilot'] }],
      ['POST /api/workspace/overrides', { phrase: 'zeta', score: -1 }],
      ['POST /api/workspace/rules', { kind: 'spike' }],
      ['POST /api/workspace/rules', { kind: 'spike', topics: ['acme', 'all'] }],
      ['POST /api/workspace/rules', { id: 'taken', kind: 'spike', topics: ['acme'] }],
      [`PATCH /api/workspace/rules/${rule.json.id}`, { topics: null }],
    ] as [string, object][])
      expect([line, body, (await editor(line, body)).status]).toEqual([line, body, 403]);
    expect(workspace.revision).toBe(revision);
    expect((await editor('POST /api/workspace/undo', { revision })).status).toBe(200);
    expect((await admin('POST /api/workspace/undo', { revision: narrowed.json.revision })).status).toBe(200);
  });

  it('may retire a topic of a whole group, and learns of no name by trying one', async () => {
    const { admin, invite } = await team();
    const editor = await invite('editor', { groups: ['AIR'], topics: ['zeta'] });
    await admin('POST /api/workspace/topics', { id: 'hush', name: 'Hush', query: 'hush' });
    const tried = async (name: string) => [
      (await editor('POST /api/workspace/topics', { name, query: 'bolt bag', group: 'air' })).text,
      (await editor(`PATCH ${ACME}`, { name })).text,
    ];
    expect(await tried('Hush')).toEqual(await tried('Free'));
    expect((await editor('DELETE /api/workspace/topics/zeta')).status).toBe(403);
    expect((await editor('DELETE /api/workspace/topics/hush')).status).toBe(404);
    const { status, json } = await editor(`DELETE ${ACME}`);
    expect(status).toBe(200);
    expect((await editor('/api/status')).json.caller).toMatchObject({ topics: ['Bolt', 'Zeta'], groups: ['air'] });
    expect((await editor(`PATCH ${ACME}`, { retired: false })).status).toBe(404);
    expect((await editor('POST /api/workspace/undo', { revision: json.revision })).status).toBe(404);
    expect((await admin('POST /api/workspace/undo', { revision: json.revision })).status).toBe(200);
  });

  it('reads the shared aspects that are in force, and changes none', async () => {
    const { admin, invite } = await team();
    const editor = await invite('editor', { groups: ['air'] });
    const add = async (name: string) => (await admin('POST /api/workspace/aspects', { name, words: ['hush'] })).json.id;
    const crew = `/api/workspace/aspects/${await add('crew')}`;
    await admin(`DELETE /api/workspace/aspects/${await add('hush')}`);
    await admin(`PATCH ${crew}`, { words: ['pilot'] });
    const { json, text } = await editor('/api/workspace');
    expect(json.aspects).toMatchObject([{ name: 'crew', words: ['pilot'] }]);
    expect(text + (await editor('/api/workspace/history')).text).not.toContain('hush');
    expect((await editor(`PATCH ${crew}`, { words: ['x'] })).status).toBe(403);
    expect((await editor(`DELETE ${crew}`)).status).toBe(403);
  });

  it('is, as an admin, in charge only of people within them', async () => {
    const { invite } = await team();
    const [whole, boss] = [await invite('viewer'), await invite('admin', { topics: ['acme', 'bolt'] })];
    const statusFor = async (grant: object) =>
      (await boss(`POST ${KEYS}`, { name: 'x', role: 'admin', ...grant })).status;
    for (const grant of [{}, { topics: ['zeta'] }, { topics: ['none'] }, { groups: ['air'] }])
      expect(await statusFor(grant)).toBe(403);
    expect(await statusFor({ topics: ['bolt'] })).toBe(201);
    expect((await boss(`PATCH ${KEYS}/${boss.id}`, { topics: null })).status).toBe(403);
    expect((await boss(`DELETE ${KEYS}/${whole.id}`)).status).toBe(404);
    expect((await boss(KEYS)).json.keys.map(({ name }) => name)).toEqual(['a admin', 'x']);
  });
});

it.each([
  ['a', 'a OR b', true],
  ['(b OR a) c -d -e', '(a OR b) -e', true],
  ['a -(b OR c OR d)', 'a -b -c', true],
  ['a NEAR (b OR c)', 'a', true],
  ['(a c) OR (b d)', 'a OR b', true],
  ['a OR b', 'a', false],
  ['a -(b c)', 'a -b', false],
  ['a*', 'a', false],
  ['a b', 'a NEAR b', false],
  ['a -(b NEAR c)', 'a -b', false],
  ['a', 'a lang:en', false],
])('knows whether %s stays within %s', (query, bound, expected) => {
  expect(isWithin(parseQuery(query), parseQuery(bound))).toBe(expected);
});
