import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { ResultKeeper } from '../../src/archive/result-keeper.js';
import { withTopicNames } from '../../src/task/topic-names.js';
import { checkTopicsFile, parseTopicsYaml } from '../../src/topics/topics-file.js';
import { put } from '../../src/workspace/change.js';
import { MODEL, MODEL_ID } from '../../src/workspace/model.js';
import { modelChoiceOf } from '../../src/workspace/model-digest.js';
import { openEmbeddedWorkspace } from '../../src/workspace/open-workspace.js';
import { provision } from '../../src/workspace/provision.js';
import { loadNamedModel, WorkspaceAnalyzer } from '../../src/workspace/workspace-analyzer.js';
import { alert } from '../server/support.js';
import { expectApiToRecount } from '../support/api-recount.js';
import { NOON, newArchive, newFolder, post } from './support.js';

const TEXTS = [
  'I love Acme',
  'Acme lost my bag, awful',
  'Zenith is great but Acme is terrible',
  'Zénith has a rude crew',
  'nice day',
  'acme corp is fine',
  'sick of the rain',
  'what a morning',
];
const POSTS = Array.from({ length: 120 }, (_, at) => {
  const { id, created_at } = post(at, 'neutral');
  return { id, created_at, text: at % 20 === 9 ? 'Globex is wonderful' : TEXTS[at % TEXTS.length] };
});
const ALL_TIME = { from: NOON, to: NOON + 120 };
const SETTINGS = { aspects: true, drivers: 'all' } as const;

/** An archive of those posts. The first 60 are a segment of their own, with an index. */
async function watching(queries: Record<string, string>, maxBytes?: number) {
  const opened = await newArchive({ postsASegment: 100, maxBytes });
  const workspace = await openEmbeddedWorkspace(undefined, opened.logger as never);
  const analyzer = new WorkspaceAnalyzer(workspace, await loadNamedModel('learned', SETTINGS), SETTINGS);
  const gate = { isOpen: true };
  const newKeeper = () => new ResultKeeper(opened.writer, analyzer, opened.logger, async () => gate.isOpen);
  let keeper = newKeeper();
  onTestFinished(() => keeper.stop().then(() => workspace.close()));
  const decide = async (edits) => {
    await workspace.change('test', edits);
    await analyzer.follow();
    await keeper.settle();
  };
  const change = (next: Record<string, string | object>, shared = {}) => {
    const topics = Object.entries(next).map(([name, query]) => ({
      name,
      ...(typeof query === 'string' ? { query } : query),
    }));
    return decide(() =>
      provision(workspace, checkTopicsFile(parseTopicsYaml(JSON.stringify({ topics, ...shared }), 'topics.yaml')).spec),
    );
  };
  const scored = async (posts = POSTS) =>
    (await analyzer.analyzeBatch(posts)).map((analysis, at) =>
      JSON.parse(JSON.stringify({ ...posts[at], ...withTopicNames(analysis, analyzer.topics) })),
    );
  await change(queries);
  const first = await scored();
  await opened.keep(first.slice(0, 60));
  await opened.index();
  await opened.keep(first.slice(60));
  return {
    ...opened,
    ...{ analyzer, gate, change, scored, decide },
    useModel: (model: string) => decide(() => [put(MODEL, MODEL_ID, modelChoiceOf(model))]),
    settle: () => keeper.settle(),
    async restart() {
      await keeper.stop();
      keeper = newKeeper();
      await keeper.settle();
    },
    progress: () => keeper.progress,
    results: (topic?: string, span = ALL_TIME) => opened.archive.history.results(span, topic),
    expectFresh: async () =>
      expect((await opened.json('/api/posts?limit=1000')).posts).toEqual((await scored()).reverse()),
  };
}

it('gives a new, a changed and a retired topic the past that scoring would have', async () => {
  const { change, scored, json, expectFresh, archive, seal } = await watching({ acme: 'acme', rain: 'rain' });
  await seal();
  const files = () => archive.store.contents.manifest.segments.map(({ posts }) => posts.name);
  const before = files();
  await change({ acme: 'acme', rain: 'rain', globex: 'globex' });
  await expectFresh();
  expect(files()).toEqual(before);
  await change({ acme: 'acme -corp', zenith: 'zenith', globex: 'globex' });
  await expectFresh();
  await expectApiToRecount(json, await scored(), ['acme', 'zenith', 'globex'], 2);
});

it("follows a group's names, and top-level aspects and overrides", async () => {
  const { change, json, expectFresh } = await watching({ acme: 'acme', zenith: 'zenith' });
  const topics = { acme: { query: 'acme', group: 'air' }, zenith: { query: 'zenith', group: 'air' } };
  await change(topics);
  await expectFresh();
  await change(topics, { aspects: { luggage: ['bag'] } });
  expect((await json('/api/posts?aspect=luggage&limit=0')).total).toBe(
    POSTS.filter(({ text }) => /bag/.test(text)).length,
  );
  await change(topics, { overrides: { morning: 'negative' } });
  expect((await json('/api/posts?q=morning&limit=1')).posts).toMatchObject([{ label: 'negative' }]);
  await expectFresh();
});

it('scores the past again with a new model: newest first, and first the posts that match a topic', async () => {
  const { useModel, analyzer, expectFresh, results, progress } = await watching({ acme: 'acme' });
  const analyze = analyzer.analyzeBatch.bind(analyzer);
  const order: string[] = [];
  const seen = new Set<string>();
  analyzer.analyzeBatch = (posts: typeof POSTS) => {
    for (const { id, text } of posts)
      order.push(
        `${/acme/i.test(text) ? 'matched' : 'other'} ${POSTS.findIndex((one) => one.id === id) < 60 ? 'old' : 'new'}`,
      );
    seen.add(progress().topics.join());
    return analyze(posts);
  };
  await useModel('classic');
  analyzer.analyzeBatch = analyze;
  expect([...new Set(order)]).toEqual(['matched new', 'matched old', 'other new', 'other old']);
  expect(order).toHaveLength(POSTS.length);
  expect([[...seen][0], progress(), results(), results('acme')]).toEqual(['all,acme', null, 'current', 'current']);
  await expectFresh();
});

it('says what is stale until it is not, and goes on after a restart', async () => {
  const { gate, change, useModel, restart, results, json, expectFresh } = await watching({ acme: 'acme' });
  gate.isOpen = false;
  await change({ acme: 'acme', zenith: 'zenith' });
  expect([results(), results('acme'), results('zenith')]).toEqual(['current', 'current', 'updating']);
  expect((await json('/api/topics?window=all')).topics).toMatchObject([
    { coverage: 'full' },
    { coverage: 'none', posts: null },
  ]);
  await useModel('classic');
  expect([results(), results('acme')]).toEqual(['updating', 'updating']);
  const lastHour = () => json('/api/summary?topic=acme&window=1h');
  expect(await lastHour()).toMatchObject({ results: 'updating', previous: null, change: null });
  const trends = () => json('/api/trends?topic=acme&window=1h');
  expect(await trends()).toMatchObject({ comparable: false, is_mixed: true, terms: [] });
  gate.isOpen = true;
  await restart();
  expect(await trends()).not.toHaveProperty('is_mixed');
  expect([results(), results('acme'), results('zenith')]).toEqual(['current', 'current', 'current']);
  expect(await lastHour()).toMatchObject({
    results: 'current',
    previous_results: 'current',
    change: expect.any(Number),
  });
  await expectFresh();
});

it('mends posts that were scored before a change and came after it, and those of an unknown recipe', async () => {
  const { change, scored, keep, settle, results, expectFresh } = await watching({ acme: 'acme' });
  const [late, unknown] = await scored(POSTS.slice(2, 4));
  await change({ acme: 'acme', zenith: 'zenith' });
  await keep([late, { ...unknown, made_by: undefined, label: 'neutral' }]);
  expect([results('zenith'), results('zenith', { from: NOON + 10, to: NOON + 20 })]).toEqual(['updating', 'current']);
  await settle();
  await expectFresh();
});

it('scores nothing again while the remembered model cannot be loaded', async () => {
  const { decide, change, scored, json, analyzer } = await watching({ acme: 'acme' });
  const before = (await scored()).reverse();
  const path = join(newFolder(), 'own.bin');
  copyFileSync('models/classic.bin', path);
  const choice = modelChoiceOf(path);
  rmSync(path);
  await decide(() => [put(MODEL, MODEL_ID, choice)]);
  await change({ acme: 'acme OR zenith' });
  expect(analyzer.fault).toContain('cannot be loaded');
  expect((await json('/api/posts?limit=1000')).posts).toEqual(before);
});

it('knows a topic by its id: swapping two names scores nothing again, and moves posts and alerts', async () => {
  const { change, gate, writer, json, results, expectFresh } = await watching({ a: 'acme', z: 'zenith' });
  writer.putAlert(alert('a'));
  const { examples, ...before } = await json('/api/summary?topic=a&window=all');
  gate.isOpen = false;
  await change({ z: 'acme', a: 'zenith' });
  expect(await json('/api/summary?topic=z&window=all')).toMatchObject({ ...before, topic: 'z' });
  expect((await json('/api/posts?topic=z&limit=100')).posts).toHaveLength(before.posts);
  expect([results('a'), results('z')]).toEqual(['current', 'current']);
  expect((await json('/api/alerts')).alerts).toMatchObject([{ topic: 'z' }]);
  await expectFresh();
  await change({ a: 'acme', z: 'zenith' });
  expect((await json('/api/alerts')).alerts).toMatchObject([{ topic: 'a' }]);
});

it('keeps the totals of posts that are gone through any change, and says when they were made otherwise', async () => {
  const { change, useModel, json, results } = await watching({ acme: 'acme', zenith: 'zenith' }, 1);
  await expect.poll(async () => (await json('/api/posts')).total).toBe(0);
  const totals = async () => (await json('/api/topics?window=all')).topics;
  const before = await totals();
  await change({ renamed: 'acme', zenith: 'zenith -crew', globex: 'globex' });
  expect(await totals()).toMatchObject([
    { topic: 'renamed', coverage: 'full', posts: before[0].posts, posts_kept: 0 },
    { topic: 'zenith', coverage: 'partial' },
    { topic: 'globex', coverage: 'none', posts: null },
  ]);
  expect([results('renamed'), results('zenith')]).toEqual(['current', 'earlier']);
  await change({ acme: 'acme', zenith: 'zenith' });
  expect(await totals()).toEqual(before);
  await useModel('classic');
  expect([results(), results('acme')]).toEqual(['earlier', 'earlier']);
});
