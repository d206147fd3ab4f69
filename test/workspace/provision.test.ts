import { expect, it } from 'vitest';
import { Archive } from '../../src/archive/archive.js';
import { beforeWorkspace } from '../../src/archive/before-workspace.js';
import { knowing } from '../../src/archive/known-topics.js';
import { compileTopics } from '../../src/topics/compile-topics.js';
import { loadTopicsSpec } from '../../src/topics/topics-file.js';
import { put } from '../../src/workspace/change.js';
import { provision } from '../../src/workspace/provision.js';
import { ASPECT, specOf, TOPIC } from '../../src/workspace/setup.js';
import { releasedArchive } from '../archive/support.js';
import { fileOf, openWorkspace, provide, specIn } from './support.js';

const FIRST = { Acme: 'acme', Zenith: 'zenith' };
const SAME = { Acme: 'Acme', Zenith: 'Zenith' };

it.each<[string, Record<string, string>[], Record<string, string>]>([
  ['a query is mistyped and mended', [{ ...FIRST, Acme: 'acem' }, FIRST], SAME],
  ['a query becomes that of another topic', [{ ...FIRST, Acme: 'zenith' }], SAME],
  ['a topic is renamed', [{ 'Acme Air': 'acme', Zenith: 'zenith' }], { 'Acme Air': 'Acme', Zenith: 'Zenith' }],
  ['names are swapped', [{ Zenith: 'acme', Acme: 'zenith' }], { Zenith: 'Acme', Acme: 'Zenith' }],
  ['another file comes between', [{ Globex: 'globex' }, FIRST], SAME],
  ['a topic comes back under another name', [{ Zenith: 'zenith' }, { Air: 'acme' }], { Air: 'Acme' }],
  ['a new topic takes a name that was left', [{ Air: 'acme', Acme: 'anvil' }], { Air: 'Acme', Acme: 'Acme-2' }],
  ['a query becomes that of a retired topic', [{ Acme: 'acme' }, { Acme: 'zenith' }], { Acme: 'Acme' }],
  ['the first file is put back after two edits', [{ Air: 'acme' }, { Air: 'plane' }, FIRST], SAME],
  ['all changes but the id', [{ 'Air=Acme': 'plane' }], { Air: 'Acme' }],
  ['an id is added later, and then all else changes', [{ 'Acme=a': 'acme' }, { 'Air=a': 'plane' }], { Air: 'Acme' }],
  ['two written ids differ', [{ 'New=n1': 'new' }, { 'New=n2': 'new' }], { New: 'n2' }],
])('keeps ids when %s', async (_, files, ids) => {
  const workspace = await openWorkspace();
  let last = await provide(workspace, fileOf(FIRST));
  for (const file of files) last = await provide(workspace, fileOf(file));
  expect(last).toEqual(ids);
  expect(provision(workspace, specIn(fileOf(files.at(-1) ?? {})))).toEqual([]);
});

it('keeps the ids of a released archive through an upgrade that also renames', async () => {
  const { folder, topicsPath } = releasedArchive();
  const archive = await Archive.open(folder);
  const [earlier, names] = [await beforeWorkspace(archive), loadTopicsSpec(topicsPath).topics.map(({ name }) => name)];
  await archive.close();
  const topics = loadTopicsSpec(topicsPath).topics.map((topic) => ({ ...topic, name: `New ${topic.name}` }));
  const ids = await provide(await openWorkspace(), JSON.stringify({ topics }), earlier.topics);
  expect(Object.values(ids)).toEqual(names);
  expect(earlier.model).toBe('learned');
});

it('keeps the id of a released topic that is renamed after a look with other topics', async () => {
  const compiled = (queries: Record<string, string>) => compileTopics(specIn(fileOf(queries)));
  const known = knowing(compiled({ Globex: 'globex' }), knowing(compiled(FIRST)));
  const earlier = known.map(({ name, definition }) => ({ id: name, definition }));
  expect(await provide(await openWorkspace(), fileOf({ Air: 'acme' }), earlier)).toEqual({ Air: 'Acme' });
});

it('brings a whole file back after another, in its order, and leaves what the page made', async () => {
  const whole = `topics:
  - { name: B, query: b, group: Rivals, notify: pr, overrides: { sick: positive } }
  - { name: A, query: a, group: rivals, own_accounts: [a] }
aspects: { price: [fare] }
overrides: { meh: -0.2 }
alerts: [{ kind: drop, topics: A, points: 5 }]`;
  const workspace = await openWorkspace();
  await provide(workspace, whole);
  await workspace.change('ann', () => [
    put(TOPIC, 'p', { name: 'P', query: 'p' }),
    put(ASPECT, 'q', { name: 'Q', words: [] }),
  ]);
  const before = specOf(workspace);
  expect(await provide(workspace, 'topics: [Z]\nalerts: off')).toEqual({ Z: 'Z', P: 'p' });
  expect(workspace.topics?.alerts).toEqual([]);
  await provide(workspace, whole);
  expect(JSON.stringify(specOf(workspace))).toBe(JSON.stringify(before));
  expect([...(workspace.topics?.byId.values() ?? [])].map(({ group }) => group)).toEqual([
    'Rivals',
    'Rivals',
    undefined,
  ]);

  await provide(workspace, whole.replace('name: A', 'name: Air').replace('topics: A', 'topics: Air'));
  expect(workspace.topics?.alerts[0]).toMatchObject({ topics: ['A'], points: 5 });
});

it("takes over a page's topic only by its id", async () => {
  const workspace = await openWorkspace();
  await workspace.change('ann', () => [put(TOPIC, 'p', { name: 'Acme', query: 'anvil' })]);
  await expect(provide(workspace, fileOf(FIRST))).rejects.toThrow('"Acme" would be defined twice');
  expect(workspace.revision).toBe(1);
  expect(await provide(workspace, fileOf({ 'Acme=p': 'acme' }))).toEqual({ Acme: 'p' });
});

it('stores nothing of a file that it looks with, and still follows the log', async () => {
  const workspace = await openWorkspace();
  await provide(workspace, fileOf(FIRST));
  workspace.look(() => provision(workspace, specIn(fileOf({ Air: 'acme' }))));
  await workspace.change('ann', () => [put(TOPIC, 'p', { name: 'P', query: 'p' })]);
  expect(workspace.topics?.names).toEqual(['Air', 'P']);
  expect(specOf(workspace).topics.map(({ name }) => name)).toEqual(['Acme', 'Zenith', 'P']);
});

it('refuses an id that is given twice', () => {
  expect(() => specIn('topics:\n  - { name: a, id: x }\n  - { name: b, id: x }')).toThrow(
    'topics.yaml:3: the id "x" is already defined on line 2',
  );
});
