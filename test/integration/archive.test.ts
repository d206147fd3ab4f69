import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { eventually, Moodwire, moodwire, scratchFile, scratchFolder } from '../support/cli.js';
import { hasKafka, kcat, latest } from '../support/kafka.js';
import { asFile, HOUR_MS, makePosts, Scenario, TOPICS } from '../support/scenario.js';

const file = asFile(makePosts(48 * HOUR_MS, 600));
const topics = scratchFile('topics.yaml', TOPICS);

const json = async (server: Moodwire, path: string) => (await fetch((await server.url()) + path)).json();
const review = async (server: Moodwire, body: object) =>
  fetch(`${await server.url()}/api/reviews`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
const fill = (data: string, ...words: string[]) =>
  new Moodwire(['run', file, '--topics', topics, '--data', data, '--port', 0, ...words]);
const report = async (...words: string[]) => JSON.parse(await moodwire(['report', ...words, '--json'])).topics;

it('is read while a run holds it, and counts a file once however often it is run, keeping its reviews', async () => {
  const data = scratchFolder();
  const run = fill(data);
  const expected = await report(file, '--topics', topics);
  await eventually(async () => expect((await json(run, '/api/posts?limit=0')).total).toBe(600));
  expect(await report('--data', data)).toMatchObject(expected);
  expect(await fill(data).exited).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('another process is writing'),
  });

  const dashboard = new Moodwire(['dashboard', '--data', data, '--port', 0]);
  expect((await review(dashboard, { id: 'p0', label: 'negative' })).status).toBe(403);
  expect((await review(run, { id: 'p0', topic: 'food', label: 'negative' })).ok).toBe(true);
  const reviewed = {
    total: 1,
    posts: [{ topics: [{ topic: 'food', label: 'negative' }], reviewed: [{ model_label: 'positive' }] }],
  };
  await eventually(async () => expect(await json(dashboard, '/api/posts?id=p0')).toMatchObject(reviewed));
  await run.stop();
  expect((await fill(data, '--exit-at-end').exited).status).toBe(0);
  expect(await json(dashboard, '/api/posts?id=p0')).toMatchObject(reviewed);
  expect(await json(dashboard, '/api/summary?window=all')).toMatchObject(expected[0]);
});

it('reports on a period, and says when the archive covers only part of it', async () => {
  const data = scratchFolder();
  await fill(data, '--exit-at-end').exited;
  const ask = (...words: string[]) => new Moodwire(['report', '--data', data, ...words]).exited;
  expect(await ask('--from', '2020-01-01', '--to', '2020-01-02', '--csv')).toMatchObject({
    stdout: expect.stringMatching(/\nall,2020-01-01T00:00:00.000Z,2020-01-02T00:00:00.000Z,300,.*,full,current,\r/),
    stderr: '',
  });
  expect((await ask('--from', '2019-12-31')).stderr).toContain('only part');
  expect((await ask('--from', '2019-01-01', '--to', '2019-01-02')).stdout).toMatch(/\nall +- +- +- +- +- +-\n/);
  expect(await ask('--from', 'monday')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--from: expected'),
  });
  expect(await new Moodwire(['report', '--data', scratchFolder()]).exited).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no archive'),
  });
});

it('with no broker, gives a new topic its past and takes reviews, which `eval` reads', async () => {
  const data = scratchFolder();
  await fill(data, '--exit-at-end').exited;
  const more = scratchFile('topics.yaml', `${TOPICS}  - name: weather\n`);
  const dashboard = new Moodwire(['dashboard', '--data', data, '--topics', more, '--reviews', '--port', 0]);
  const expected = (await report(file, '--topics', more)).at(-1);
  await eventually(async () =>
    expect(await json(dashboard, '/api/summary?topic=weather&window=all')).toMatchObject({
      ...expected,
      coverage: 'full',
    }),
  );
  for (const [id, topic] of [
    ['p0', 'all'],
    ['p0', 'food'],
    ['p1', 'work'],
  ])
    expect((await review(dashboard, { id, topic, label: 'neutral' })).status).toBe(200);
  for (const format of ['csv', 'jsonl']) {
    const exported = await (await fetch(`${await dashboard.url()}/api/reviews?format=${format}`)).text();
    expect(JSON.parse(await moodwire(['eval', scratchFile(`reviews.${format}`, exported), '--json']))).toMatchObject({
      posts: 3,
    });
  }
  expect((await fill(data, '--exit-at-end').exited).status).toBe(0);
});

it('gives a topic that is added while it runs its past, and leaves nothing of the demo behind', async () => {
  const [home, temporary] = [scratchFolder(), scratchFolder()];
  const path = scratchFile('topics.yaml', 'topics:\n  - name: Quillair\n');
  const run = new Moodwire(['run', '--topics', path, '--port', 0], { env: { XDG_DATA_HOME: home, TMPDIR: temporary } });
  await eventually(async () =>
    expect(Date.parse((await json(run, '/api/status')).end)).toBeGreaterThan(Date.now() - 60_000),
  );
  writeFileSync(path, 'topics:\n  - name: Quillair\n  - name: loved\n    query: love\n');
  const period = `to=${new Date(Date.now() - HOUR_MS).toISOString()}`;
  const { total } = await json(run, `/api/posts?q=love&${period}`);
  expect(total).toBeGreaterThan(0);
  await eventually(async () =>
    expect(await json(run, `/api/summary?topic=loved&${period}`)).toMatchObject({ coverage: 'full', posts: total }),
  );
  await run.stop();
  expect([readdirSync(home), readdirSync(temporary)]).toEqual([[], []]);
});

it('says that the disk is full, and keeps what it had', async () => {
  const data = scratchFolder();
  await fill(data, '--exit-at-end').exited;
  const more = asFile(makePosts(HOUR_MS, 4000).map((post) => ({ ...post, id: `more-${post.id}` })));
  const command = `ulimit -f 1200; exec "$0" dist/cli.js run "$2" --data "$1" --exit-at-end --port 0`;
  const { status, stderr } = spawnSync('sh', ['-c', command, process.execPath, data, more], {
    encoding: 'utf8',
  });
  expect([status, stderr.trimEnd().split('\n').at(-1)]).toEqual([
    1,
    expect.stringMatching(/^moodwire: the disk of .* is full/),
  ]);
  const { positive, neutral, negative, unscored } = (await report('--data', data))[0];
  expect(positive + neutral + negative + unscored).toBeGreaterThanOrEqual(600);
});

describe.runIf(hasKafka)('on Kafka', () => {
  it('starts a second run with no flags, which takes the archive over, and carries a review to scored', async () => {
    const scenario = new Scenario('auto');
    const env = { XDG_DATA_HOME: scratchFolder() };
    const start = () =>
      new Moodwire(['run', ...scenario.connection, '--topics', topics, '--port', 0, '--group-timeout', '4s'], { env });
    await scenario.replay(file);
    const first = await start().ready();
    const second = start();
    await eventually(async () => expect((await json(second, '/api/posts?limit=0')).total).toBe(600));
    await first.stop();
    expect((await review(second, { id: 'p0', label: 'negative' })).ok).toBe(true);
    await eventually(async () =>
      expect((await json(second, '/api/posts?id=p0')).posts).toMatchObject([{ label: 'negative' }]),
    );
    // The archive shows a review first, and then sends it on.
    await eventually(async () =>
      expect(latest(await kcat(`${scenario.prefix}.scored`)).find(({ id }) => id === 'p0')).toMatchObject({
        label: 'negative',
      }),
    );
    expect(readdirSync(join(env.XDG_DATA_HOME, 'moodwire'))).toEqual([expect.stringContaining(scenario.prefix)]);
  });

  it('scores on when its archive is of a newer format', async () => {
    const scenario = new Scenario('auto');
    const data = scratchFolder();
    writeFileSync(join(data, 'archive.json'), '{"version":3}');
    await scenario.replay(file);
    const { status, stderr } = await scenario.start('--data', data, '--exit-at-end').exited;
    expect([status, stderr, readdirSync(data)]).toEqual([0, expect.stringContaining('has format 3'), ['archive.json']]);
    expect(latest(await kcat(`${scenario.prefix}.scored`))).toHaveLength(600);
  });
});
