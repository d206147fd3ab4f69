import { copyFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { backupOf } from '../../src/workspace/backup.js';
import { putReview, versionOf } from '../../src/workspace/review.js';
import { eventually, Moodwire, moodwire, scratchFile, scratchFolder } from '../support/cli.js';
import { brokers, hasKafka, latest } from '../support/kafka.js';
import { asFile, asRecords, makePosts, Scenario, TOPICS } from '../support/scenario.js';
import { openWorkspace } from '../workspace/support.js';

const POSTS = makePosts(60_000, 300);

const get = async (server: Moodwire, path: string) => (await fetch(`${await server.url()}/api/${path}`)).json();
const send = async (server: Moodwire, method: string, path: string, body: object) => {
  const init = { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  return (await fetch(`${await server.url()}/api/workspace/${path}`, init)).json();
};
const postsByTopic = async (server: Moodwire) =>
  Object.fromEntries((await get(server, 'topics?window=all')).topics.map(({ topic, posts }) => [topic, posts]));
const COUNTS = { work: 120, food: 120, twitter: 60 };

describe('embedded', () => {
  const run = (data: string, posts: object[], ...words: string[]) =>
    new Moodwire(['run', asFile(posts), '--data', data, '--port', 0, '--exit-at-end', ...words]).exited;
  const show = (data: string, ...words: string[]) => new Moodwire(['dashboard', '--data', data, '--port', 0, ...words]);

  it('goes on with the remembered topics and model, and a look with another file stores nothing', async () => {
    const data = scratchFolder();
    await run(data, POSTS.slice(0, 150), '--topics', scratchFile('topics.yaml', TOPICS), '--model', 'classic');
    const stored = readFileSync(join(data, 'workspace.log'));
    expect((await run(data, POSTS.slice(150))).status).toBe(0);

    const other = scratchFile('other.yaml', 'topics: [weather]');
    const look = show(data, '--topics', other);
    await eventually(async () => expect(await postsByTopic(look)).toEqual({ weather: 60 }));
    writeFileSync(other, 'topics: [weather, coffee]');
    await eventually(async () => expect(await postsByTopic(look)).toEqual({ weather: 60, coffee: 60 }));
    const reloads = () => look.stderr.match(/reloaded/g)?.length ?? 0;
    const before = reloads();
    look.process.kill('SIGHUP');
    await eventually(() => expect(reloads()).toBeGreaterThan(before));
    expect((await look.stop()).status).toBe(0);

    const again = show(data);
    await eventually(async () => expect(await postsByTopic(again)).toEqual(COUNTS));
    expect((await get(again, 'posts?window=all&limit=1')).posts[0].model).toBe('classic');
    expect(readFileSync(join(data, 'workspace.log'))).toEqual(stored);
  });

  it('knows a model by its digest, and scores nothing without it', async () => {
    const [data, model] = [scratchFolder(), join(scratchFolder(), 'ours.bin')];
    copyFileSync('models/classic.bin', model);
    await run(data, POSTS, '--topics', scratchFile('topics.yaml', TOPICS), '--model', model);
    renameSync(model, `${model}.moved`);
    copyFileSync('models/learned.bin', model);
    expect(await run(data, POSTS)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`the remembered model, ${model}, cannot be loaded`),
    });
    const wider = show(data, '--topics', scratchFile('wider.yaml', TOPICS.replace('work OR job', 'work OR weather')));
    const { model_fault, model_digest } = await get(wider, 'workspace');
    expect(model_fault).toContain('another model now has that name');
    expect((await get(wider, 'posts?window=all&limit=1')).posts[0].model).toBe('ours.bin');
    await wider.stop();
    const moved = await get(show(data, '--edit', '--model', `${model}.moved`), 'workspace');
    expect(moved).toMatchObject({ model: 'ours.bin.moved', model_digest, model_fault: null });
  });
});

it.runIf(hasKafka)('has every process of a deployment follow one workspace, which can then be moved', async () => {
  const scenario = new Scenario('auto', brokers, 2);
  const dashboard = new Moodwire(['dashboard', ...scenario.connection, '--port', 0, '--edit']);
  const renamed = scratchFile('renamed.yaml', TOPICS.replace('name: work', 'name: jobs'));
  const first = await scenario.start('--no-archive').ready();
  const second = await scenario.start('--no-archive', '--topics', renamed, '--model', 'classic').ready();
  const { id } = await send(dashboard, 'POST', 'topics', { name: 'Sky', query: 'weather' });
  const { revision } = await send(second, 'PATCH', `topics/${id}`, { name: 'Weather' });
  await eventually(async () => {
    for (const server of [first, dashboard]) expect((await get(server, 'workspace')).revision).toBe(revision);
    expect(first.stderr).toContain('scoring with the model classic');
  });

  await scenario.send(asRecords(POSTS));
  const counts = { jobs: 120, food: 120, twitter: 60, Weather: 60 };
  await eventually(async () => {
    const hours = latest(await scenario.read('polarity')).filter(({ window }) => window === '1h');
    const posts = hours.map((each) => [each.topic, each.positive + each.neutral + each.negative + each.unscored]);
    expect(Object.fromEntries(posts.filter(([, count]) => count > 0))).toEqual({ all: 300, ...counts });
    expect(await postsByTopic(dashboard)).toEqual(counts);
  });
  const scored = latest(await scenario.read('scored'));
  expect(new Set(scored.map(({ model }) => model))).toEqual(new Set(['classic']));
  expect(scored.find((post) => post.id === 'p2').topics).toMatchObject([{ topic: 'Weather', id }]);
  expect((await scenario.read('panes')).some(({ key }) => key?.endsWith('/jobs'))).toBe(false);

  const [backup, data] = [await moodwire(['workspace', 'export', ...scenario.connection]), scratchFolder()];
  await moodwire(['workspace', 'import', scratchFile('backup.yaml', backup), '--data', data]);
  expect(await moodwire(['workspace', 'export', '--data', data])).toBe(backup);
});

it.runIf(hasKafka)('brings imported reviews to `scored` in a deployment with no archive', async () => {
  const [scenario, reviewed] = [new Scenario('auto', brokers, 2), await openWorkspace()];
  const review = ({ id, text }) => putReview({ post: id, topic: 'all', label: 'neutral', version: versionOf(text) });
  const erased = { ...POSTS[3], author: 'Gone' };
  await reviewed.change('ann', () => [...POSTS.slice(0, 2), erased].map(review));
  await scenario.start('--no-archive').ready();
  await scenario.send([...asRecords([...POSTS.slice(0, 3), erased]), { key: POSTS[1].id, value: null }]);
  await moodwire(['erase', '@gone', ...scenario.connection]);
  await eventually(async () => expect(await scenario.read('scored')).toHaveLength(6));
  await moodwire(['workspace', 'import', scratchFile('backup.yaml', backupOf(reviewed)), ...scenario.connection]);
  expect(await scenario.read('posts')).toHaveLength(7);
  await eventually(async () => {
    const labels = latest(await scenario.read('scored')).map(({ id, reviewed }) => [id, reviewed?.[0].label]);
    expect(Object.fromEntries(labels)).toStrictEqual({
      [POSTS[0].id]: 'neutral',
      [POSTS[2].id]: undefined,
      [erased.id]: undefined,
    });
  });
});
