import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { backupOf, readBackup, restoring } from '../../src/workspace/backup.js';
import { OPERATOR, put, retire } from '../../src/workspace/change.js';
import { MODEL, MODEL_ID } from '../../src/workspace/model.js';
import { ADOPTER, putReview, REVIEW, replacing, reviewId, undoing } from '../../src/workspace/review.js';
import { ASPECT, OVERRIDE, RULE, specOf, TOPIC } from '../../src/workspace/setup.js';
import type { Workspace } from '../../src/workspace/workspace.js';
import { fileOf, openWorkspace, provide, specIn } from './support.js';

const TOPICS = [
  { name: 'no', query: 'acme air' },
  { name: '711', query: '"acme air"', group: 'on' },
  { name: '#fly: high # or low', query: "@acme OR #fly OR McDonald's", own_accounts: ['acme', 'Acme Air'] },
  { name: '“Nestlé” 🙂', query: 'a -b', overrides: { '#fail': -1, no: 0, text: 0.5 }, aspects: { name: ['yes'] } },
];

async function filled() {
  const workspace = await openWorkspace();
  await provide(workspace, 'topics: [Old, Kept]\nalerts: [spike]');
  await provide(workspace, 'topics: [Kept]\nalerts: [spike]');
  await workspace.change('ann', () => [
    ...TOPICS.map((topic, at) => put(TOPIC, `p${at}`, topic)),
    put(ASPECT, 'a', { name: 'rude staff', words: ['rude'] }),
    put(OVERRIDE, 'o', { phrase: 'off', score: -0.7 }),
    put(RULE, 'r', { kind: 'drop', topics: ['p0'], points: 5 }),
    put(MODEL, MODEL_ID, { name: 'deep', digest: '1' }),
  ]);
  return workspace;
}

const entriesOf = (workspace: Workspace) => workspace.everything().map(({ revision: _, ...entry }) => entry);
const restore = (workspace: Workspace, text: string, replaces = false) =>
  workspace.change('a test', () => restoring(workspace, readBackup(text, 'backup.yaml'), replaces));

it('moves every decision, with who made it and when', async () => {
  const [from, to] = [await filled(), await openWorkspace()];
  await restore(to, `\uFEFF${backupOf(from).replaceAll('\n', '\r\n')}`);
  expect(entriesOf(to)).toEqual(entriesOf(from));
  expect(await restore(to, backupOf(from))).toBeUndefined();
});

it('is YAML for any library, and a topics file', async () => {
  const workspace = await filled();
  const [text, spec] = [backupOf(workspace), specOf(workspace)];
  for (const version of ['1.1', '1.2'] as const) expect(parse(text, { version })).toMatchObject(spec);
  expect({ ...specIn(text), alerts: [] }).toEqual({ ...spec, alerts: [] });
  expect(specIn(text).alerts).toEqual([{ kind: 'spike' }, { kind: 'drop', topics: ['no'], points: '5' }]);
});

it('keeps later decisions, unless it is to replace them', async () => {
  const workspace = await filled();
  const text = backupOf(workspace);
  await workspace.change('ann', () => [
    put(TOPIC, 'later', { name: 'Later', query: 'later' }),
    ...workspace.entries(ASPECT).map(retire),
  ]);
  await restore(workspace, text);
  expect([workspace.get(TOPIC, 'later')?.name, workspace.get(ASPECT, 'a')?.name]).toEqual(['Later', 'rude staff']);
  await restore(workspace, text, true);
  expect(workspace.entry(TOPIC, 'later')?.retired).toBe(true);
});

it('keeps what was changed, taken back or undone since, in whichever order two backups come', async () => {
  const workspace = await filled();
  const standing = (post: string) => workspace.entry(REVIEW, reviewId(post, 'p0'));
  const review = (post: string, label) => replacing(standing(post), { post, topic: 'p0', label, version: 1 });
  const decide = (plan) => sleep(2).then(() => workspace.change('ann', plan));
  const decided = (of: Workspace) => [
    ...of.entries(REVIEW).map(({ value }) => value.label),
    of.get(TOPIC, 'p0')?.query,
    of.get(MODEL, MODEL_ID)?.name,
  ];
  for (const label of ['neutral', 'negative']) await decide(() => ['1', '2', '3'].map((post) => review(post, label)));
  const older = backupOf(workspace);
  await decide(() => [
    review('1', 'positive'),
    review('2', null),
    undoing(workspace.entries(REVIEW)[2]),
    put(TOPIC, 'p0', { name: 'no', query: 'acme' }),
    put(MODEL, MODEL_ID, { name: 'classic', digest: '2' }),
  ]);
  const [newer, later] = [backupOf(workspace), ['positive', null, 'neutral', 'acme', 'classic']];
  expect(await restore(workspace, older)).toBeUndefined();
  for (const backups of [
    [older, newer],
    [newer, older],
  ]) {
    const other = await openWorkspace();
    for (const backup of backups) await restore(other, backup);
    expect(decided(other)).toEqual(later);
  }
  await restore(workspace, older, true);
  expect(decided(workspace)).toEqual(['negative', 'negative', 'negative', 'acme air', 'deep']);
});

it("takes the place of a new deployment's default model, and of the reviews that its records brought", async () => {
  const [from, to] = [await filled(), await openWorkspace()];
  const review = (label) => putReview({ post: '1', topic: 'all', label, version: 1 });
  await from.change('ann', () => [review('positive')]);
  await to.change(OPERATOR, () => [put(MODEL, MODEL_ID, { name: 'learned', digest: '2' })]);
  await to.change(ADOPTER, () => [review('negative')]);
  await restore(to, backupOf(from));
  expect([to.get(MODEL, MODEL_ID)?.name, to.entries(REVIEW)[0].value.label]).toEqual(['deep', 'positive']);
});

it.each([
  ['UAL', false],
  ['UAL', true],
  ['Renamed again', false],
])('knows a renamed topic in a deployment that had its file first, as %s (replacing: %s)', async (name, replaces) => {
  const [from, to] = [await openWorkspace(), await openWorkspace()];
  const review = (post: string, topic: string) => putReview({ post, topic, label: 'neutral', version: 1 });
  await provide(from, fileOf({ united: '@united' }));
  await provide(from, fileOf({ UAL: '@united' }));
  await from.change('ann', () => [review('1', 'united'), review('2', 'united')]);
  await provide(to, fileOf({ [name]: '@united' }));
  await to.change('bob', () => [review('2', name), put(RULE, 'r', { kind: 'drop', topics: [name] })]);
  await restore(to, backupOf(from), replaces);
  expect(to.topics?.ids).toEqual(['united']);
  expect(await provide(to, fileOf({ [name]: '@united' }))).toEqual({ [name]: 'united' });
  const reviewers = to.entries(REVIEW).flatMap(({ value, by }) => (value.topic === 'united' ? by : []));
  expect(reviewers).toEqual(['ann', replaces ? 'ann' : 'bob']);
  expect(to.get(RULE, 'r')?.topics).toEqual(replaces ? undefined : ['united']);
});

it('refuses to make two topics of one name', async () => {
  const [from, to] = [await openWorkspace(), await openWorkspace()];
  await provide(from, fileOf({ 'Acme=a': 'acme' }));
  await provide(to, fileOf({ 'Acme=b': 'acme' }));
  await expect(restore(to, backupOf(from))).rejects.toThrow('"Acme" would be defined twice');
});

it.each<[string, (text: string) => string]>([
  ['damaged or cut short', (text) => text.slice(0, text.lastIndexOf('    {'))],
  ['damaged or cut short', (text) => text.replace('"deep"', '"keep"')],
  ['no whole export', (text) => text.slice(0, text.indexOf('workspace:'))],
  ['edited since the export', (text) => text.replace("'acme air'", "'acme'")],
  ['holds format 2', (text) => text.replace('  version: 1', '  version: 2')],
])('refuses a file that is %s', async (cause, harm) => {
  const text = harm(backupOf(await filled()));
  expect(() => readBackup(text, 'backup.yaml')).toThrow(cause);
});
