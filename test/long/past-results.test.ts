// Whatever makes results stale, the commands bring them up to date, and looking at an archive destroys none.
import { copyFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lockFolder } from '../../src/archive/store/lock.js';
import { releasedArchive } from '../archive/support.js';
import { eventually, Moodwire, moodwire, scratchFile, scratchFolder } from '../support/cli.js';
import { brokers, hasKafka, newPrefix, withAdmin } from '../support/kafka.js';
import { asFile } from '../support/scenario.js';

const ENGLISH = [
  'Acme lost my bag again, awful',
  'I love Acme, the crew is great',
  'Zenith is not bad at all',
  'no thanks Acme, I will walk',
  'Zenith has a rude crew',
  'cannot wait for the weekend',
];
const GERMAN = [
  'Ich liebe die Bahn, heute war wirklich alles wunderbar',
  'Die Bahn ist schon wieder zu spät, das ist eine Katastrophe',
  'Der Zug war dreckig und das Personal sehr unfreundlich',
];

const day = (date: number, texts = ENGLISH, count = 120) =>
  asFile(
    Array.from({ length: count }, (_, at) => ({
      id: `${date}-${at}`,
      created_at: new Date(Date.UTC(2020, 0, date, 0, (at * 1439) / (count - 1))).toISOString(),
      text: texts[at % texts.length],
    })),
  );
const topics = (...queries: string[]) =>
  scratchFile(
    'topics.yaml',
    `topics:\n${queries.map((query, at) => `  - { name: t${at}, query: ${query} }\n`).join('')}`,
  );
const fill = (data: string, ...words: string[]) =>
  moodwire(['run', ...words, '--data', data, '--exit-at-end', '--port', 0]);
const show = (data: string, ...words: string[]) => new Moodwire(['dashboard', '--data', data, ...words, '--port', 0]);
const json = async (server: Moodwire, path: string) => (await fetch(`${await server.url()}/api/${path}`)).json();
const report = async (...words: string[]) => JSON.parse(await moodwire(['report', ...words, '--json'])).topics;
const labels = async (server: Moodwire) =>
  (await json(server, 'posts?limit=1000')).posts.map(({ id, label, score, model }) => ({ id, label, score, model }));

it("keeps deep's labels of German posts when a dashboard with no --model widens the query", async () => {
  const [data, file] = [scratchFolder(), day(1, GERMAN, 12)];
  await fill(data, file, '--topics', topics('Bahn'), '--model', 'deep');
  const [all] = await report('--data', data);
  expect(all.unscored).toBe(0);
  const dashboard = show(data, '--topics', topics('Bahn OR Zug'));
  await eventually(async () =>
    expect(await json(dashboard, 'summary?topic=t0&window=all')).toMatchObject({
      posts: 12,
      unscored: 0,
      coverage: 'full',
    }),
  );
  expect((await report('--data', data))[0]).toEqual(all);
});

it('finds no change between two days of the same posts that came under two models', async () => {
  const [data, path] = [scratchFolder(), topics('acme')];
  await fill(data, day(1), '--topics', path);
  const [learned] = await report('--data', data);
  await fill(data, day(2), '--model', 'classic');
  const answer = await json(show(data), 'topics?from=2020-01-02&to=2020-01-03');
  expect([answer.all.change, answer.topics[0].change]).toEqual([0, 0]);
  expect(answer.all.mean).not.toBe(learned.mean);
});

it('scores the past again with another model of the same name, and not at all once that is lost', async () => {
  const [data, file, path, model] = [scratchFolder(), day(1), topics('acme'), join(scratchFolder(), 'own.bin')];
  copyFileSync('models/learned.bin', model);
  await fill(data, file, '--topics', path, '--model', model);
  copyFileSync('models/classic.bin', model);
  await fill(data, day(1, ENGLISH, 2), '--model', model);
  const plain = show(data);
  const before = await labels(plain);
  const fresh = (await moodwire(['score', file, '--model', model]))
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(before).toEqual(
    expect.arrayContaining(fresh.map(({ id, label, score, model }) => ({ id, label, score, model }))),
  );
  await plain.stop();

  rmSync(model);
  const dashboard = show(data, '--topics', topics('acme OR zenith'));
  await eventually(() => expect(dashboard.stderr).toContain('cannot be loaded'));
  expect(await json(dashboard, 'summary?topic=t0&window=all')).toMatchObject({ coverage: 'partial', posts: 60 });
  expect(await labels(dashboard)).toEqual(before);
});

it('finds a new top-level aspect in the posts that are kept', async () => {
  const data = scratchFolder();
  await fill(data, day(1), '--topics', topics('acme', 'zenith'));
  const yaml = 'topics:\n  - { name: t0, query: acme }\n  - { name: t1, query: zenith }\naspects:\n  staff: [crew]\n';
  const dashboard = show(data, '--topics', scratchFile('topics.yaml', yaml));
  await eventually(() => expect(dashboard.stderr).toContain('every topic has its past'));
  expect((await json(dashboard, 'posts?aspect=staff&limit=0')).total).toBe(40);
});

it('leaves an archive of 0.2.0 as it is without topics, and keeps its reviews through a look with others', async () => {
  const { folder, topicsPath, posts, reviews } = releasedArchive();
  const plain = show(folder);
  expect((await json(plain, 'posts?limit=100')).posts).toEqual(posts);
  await plain.stop();
  const other = show(folder, '--topics', topics('seat'));
  await eventually(() => expect(other.stderr).toContain('every topic has its past'));
  await other.stop();
  const own = show(folder, '--topics', topicsPath);
  await eventually(() => expect(own.stderr).toContain('every topic has its past'));
  const counts = (await json(own, 'topics?window=all')).topics.map(({ topic, posts }) => [topic, posts]);
  expect(counts.sort()).toEqual([
    ['Acme Air', 29],
    ['zenith', 30],
  ]);
  expect((await json(own, 'reviews')).reviews).toMatchObject(reviews.map(({ model_label, ...review }) => review));
});

it('keeps the reviews that an export brings for a topic which the run lacks', async () => {
  const data = scratchFolder();
  const reviewed = ['t0', 't1'].map((topic) => ({ topic, label: 'negative' }));
  const file = asFile([{ id: 'a', created_at: '2020-01-01T00:00:00Z', text: 'I love Acme and Zenith', reviewed }]);
  await fill(data, file, '--topics', topics('acme'));
  await fill(data, day(2, ['nice day'], 2), '--topics', topics('acme', 'zenith'));
  expect((await report('--data', data)).slice(1)).toMatchObject([{ negative: 1 }, { negative: 1 }]);
});

it("reports on the workspace's topics and model after a look with others", async () => {
  const data = scratchFolder();
  await fill(data, day(1), '--topics', topics('acme'));
  const before = await report('--data', data);
  const look = show(data, '--topics', topics('crew', 'weekend'), '--model', 'classic');
  await eventually(() => expect(look.stderr).toContain('every topic has its past'));
  look.process.kill('SIGKILL');
  await look.exited;
  const files = () => readdirSync(data).map((name) => [name, readFileSync(join(data, name), 'base64')]);
  const left = files();
  expect(await report('--data', data)).toEqual(before);
  expect(files()).toEqual(left);

  const unlock = await lockFolder(data);
  await expect(report('--data', data).finally(unlock)).rejects.toThrow('with other topics');
});

it('finds aspects in the past once a run wants them, and a dashboard goes by the last run', async () => {
  const data = scratchFolder();
  const withAspects = async (...words: string[]) => {
    const dashboard = show(data, ...words);
    await eventually(async () => expect((await json(dashboard, 'status')).backfill).toBeNull());
    const { posts } = await json(dashboard, 'posts?window=all&limit=1000');
    await dashboard.stop();
    return posts.filter(({ aspects }) => aspects).length;
  };
  await fill(data, day(1), '--topics', topics('acme'), '--no-aspects');
  expect(await withAspects('--topics', topics('acme OR zenith'))).toBe(0);
  await fill(data, day(2, ['nice day'], 2));
  expect(await withAspects()).toBeGreaterThanOrEqual(20);
});

describe.runIf(hasKafka)('on Kafka', () => {
  it('gives a second archive the past of a topic that was added on the second day', async () => {
    const connection = ['--brokers', brokers, '--prefix', newPrefix(), '--partitions', '2'];
    for (const [file, path] of [
      [day(1), topics('acme')],
      [day(2), topics('acme', 'zenith')],
    ])
      await moodwire(['run', file, ...connection, '--topics', path, '--no-archive', '--exit-at-end', '--port', 0]);
    const dashboard = new Moodwire(['dashboard', ...connection, '--port', 0]);
    await eventually(() => expect(dashboard.stderr).toContain('every topic has its past'));
    expect(await json(dashboard, 'summary?topic=t1&from=2020-01-01&to=2020-01-02')).toMatchObject({
      posts: 40,
      coverage: 'full',
    });
  });

  it('gives that topic no figure for the first day if only `timeline` still has it', async () => {
    const prefix = newPrefix();
    const connection = ['--brokers', brokers, '--prefix', prefix, '--partitions', '1'];
    const run = (file: string, path: string) =>
      moodwire(['run', file, ...connection, '--topics', path, '--no-archive', '--exit-at-end', '--port', 0]);
    await run(day(1), topics('acme'));
    const topic = `${prefix}.scored`;
    await withAdmin(async (admin) =>
      admin.deleteTopicRecords({ topic, partitions: await admin.fetchTopicOffsets(topic) }),
    );
    await run(day(2), topics('acme', 'zenith'));
    const dashboard = await new Moodwire(['dashboard', ...connection, '--port', 0]).ready();
    await eventually(async () =>
      expect((await json(dashboard, 'topics?from=2020-01-01&to=2020-01-02')).topics).toMatchObject([
        { topic: 't0', posts: 60, coverage: 'full' },
        { topic: 't1', posts: null, coverage: 'none' },
      ]),
    );
  });
});
