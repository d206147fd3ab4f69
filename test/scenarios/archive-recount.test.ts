import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { expectApiToRecount, seeded } from '../support/api-recount.js';
import { eventually, Moodwire, moodwire, scratchFile, scratchFolder } from '../support/cli.js';
import { hasKafka, withAdmin } from '../support/kafka.js';
import { CORPORA, hasCorpora } from '../support/requirements.js';
import { asFile, HOUR_MS, IS_FULL_SIZE, makePosts, Scenario, TOPICS } from '../support/scenario.js';

const [ROUNDS, KILLS, POSTS] = IS_FULL_SIZE ? [25, 20, 40_000] : [3, 3, 1500];
const NAMES = ['work', 'food', 'twitter'];
const AIRLINES = { united: '@united', american: '@americanair', jetblue: '@jetblue', bags: 'bag OR bags OR luggage' };

const apiOf = (server: Moodwire) => async (path: string) => {
  const response = await fetch((await server.url()) + path);
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.json();
};

/** The last that `score` says of each id, as `run` would give it. */
async function scored(files: string[], topics: string, deleted: string[] = []) {
  const lines = (await moodwire(['score', ...files, '--topics', topics])).trimEnd().split('\n');
  const latest = new Map(lines.map((line) => JSON.parse(line)).map((record) => [record.id, record]));
  for (const id of deleted) latest.delete(id);
  return [...latest.values()].map((record) => ({ ...record, made_by: expect.any(String) }));
}

async function expectToSettle(server: Moodwire, records, topics = NAMES) {
  const edited = records.filter(({ text }) => text.startsWith('Edited')).length;
  const total = async (query: string) => (await apiOf(server)(`/api/posts?limit=0${query}`)).total;
  await eventually(
    async () =>
      expect([await total(''), await total('&q=edited')]).toEqual([
        records.length,
        expect.toSatisfy((found) => found >= edited),
      ]),
    600_000,
  );
  await expectApiToRecount(apiOf(server), records, topics, ROUNDS);
}

/** Posts in order, with an edit or a delete of an earlier one, however old, after every tenth. */
function changing(posts: ReturnType<typeof makePosts>) {
  const { below } = seeded(5);
  const touched = new Set<number>();
  return posts.flatMap((post, at) => {
    const earlier = below(at);
    if (at % 10 !== 9 || earlier === 0 || touched.size === touched.add(earlier).size) return [{ kind: 'create', post }];
    const edit = { ...posts[earlier], text: `Edited: I hate the pizza ${at}`, edited_at: post.created_at };
    return [
      { kind: 'create', post },
      at % 20 === 9 ? { kind: 'update', post: edit } : { kind: 'delete', post: posts[earlier] },
    ];
  });
}

describe.runIf(hasCorpora())('on real tweets, embedded', () => {
  const airlines = `topics:\n${Object.entries(AIRLINES)
    .map(([name, query]) => `  - { name: ${name}, query: "${query}" }\n`)
    .join('')}`;
  it.each([
    ['us-airline/Tweets.csv.gz', airlines, Object.keys(AIRLINES)],
    [`sentiment140/${IS_FULL_SIZE ? 'training.subset-a.csv.gz' : 'testdata.manual.2009.06.14.csv'}`, TOPICS, NAMES],
  ])('every figure of %s equals a recount', async (name, yaml, names) => {
    const [file, topics, data] = [join(CORPORA, name), scratchFile('topics.yaml', yaml), scratchFolder()];
    const ids = ['--id-field', name.startsWith('us') ? 'tweet_id' : '2'];
    await moodwire(['run', file, ...ids, '--topics', topics, '--data', data, '--exit-at-end', '--port', 0]);
    await expectToSettle(
      new Moodwire(['dashboard', '--data', data, '--port', 0]),
      await scored([file, ...ids], topics),
      names,
    );
  });
});

it(`a live embedded run loses and repeats nothing over ${KILLS} kills`, async () => {
  const startMs = Date.now() - 3 * HOUR_MS;
  const events = changing(makePosts(HOUR_MS, POSTS));
  const frames = events.map(({ kind, post }, at) => {
    const commit = {
      operation: kind,
      collection: 'app.bsky.feed.post',
      rkey: post.id,
      record: kind === 'delete' ? undefined : { text: post.text },
    };
    return {
      did: `did:plc:${post.author}`,
      time_us: (startMs + Math.floor((at * 2 * HOUR_MS) / events.length)) * 1000,
      kind: 'commit',
      commit,
    };
  });
  let released = 0;
  const cursors: (string | null)[] = [];
  const jetstream = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (client, request) => {
    const cursor = new URL(request.url, 'http://localhost').searchParams.get('cursor');
    cursors.push(cursor);
    let at = frames.findIndex(({ time_us }) => time_us >= Number(cursor));
    const timer = setInterval(() => {
      for (const end = Math.min(released, at + POSTS / 500); at < end; at++) client.send(JSON.stringify(frames[at]));
    }, 10);
    client.on('error', () => undefined).on('close', () => clearInterval(timer));
  });
  onTestFinished(() => jetstream.close());
  await once(jetstream, 'listening');

  const [topics, data] = [scratchFile('topics.yaml', TOPICS), scratchFolder()];
  const start = () =>
    new Moodwire([
      'run',
      '--source',
      'bluesky',
      '--bluesky-url',
      `ws://127.0.0.1:${jetstream.address().port}`,
      '--topics',
      topics,
      '--data',
      data,
      '--port',
      0,
    ]);
  let run = start();
  for (let kill = 1; kill <= KILLS; kill++) {
    released = Math.floor((frames.length * kill) / KILLS);
    await eventually(async () => expect(await run.metric(/^moodwire_posts_total/)).toBeGreaterThan(0));
    await eventually(async () =>
      expect((await apiOf(run)('/api/posts?limit=0')).total).toBeGreaterThan((0.8 * POSTS * (kill - 0.8)) / KILLS),
    );
    await run.stop('SIGKILL');
    run = start();
  }
  const deleted = frames
    .filter(({ commit }) => commit.operation === 'delete')
    .map(({ did, commit }) => `at://${did}/${commit.collection}/${commit.rkey}`);
  const records = await scored([asFile(frames)], topics, deleted);
  await expectToSettle(run, records);
  expect(cursors.slice(1)).not.toContain(null);
  // The processor's own counts went through the kills too.
  await eventually(async () =>
    expect(await run.metric(/^moodwire_topic_posts{topic="all",window="24h"/)).toBe(records.length),
  );
});

describe.runIf(hasKafka)('through Kafka', () => {
  it(`equals a recount with edits and deletes, after ${KILLS} kills`, async () => {
    const scenario = new Scenario('auto');
    const events = changing(makePosts(24 * HOUR_MS, POSTS));
    const data = scratchFolder();
    let run = scenario.start('--data', data);
    for (let kill = 0; kill < KILLS; kill++) {
      const part = events.slice((events.length * kill) / KILLS, (events.length * (kill + 1)) / KILLS);
      await scenario.send(
        part.map(({ kind, post }) => ({ key: post.id, value: kind === 'delete' ? null : JSON.stringify(post) })),
      );
      await eventually(async () =>
        expect((await apiOf(run)('/api/posts?limit=0')).total).toBeGreaterThan((0.9 * POSTS * kill) / KILLS),
      );
      await run.stop('SIGKILL');
      run = scenario.start('--data', data);
    }
    const of = (isDelete: boolean) =>
      events.filter(({ kind }) => (kind === 'delete') === isDelete).map(({ post }) => post);
    const records = await scored(
      [asFile(of(false))],
      scenario.topics,
      of(true).map(({ id }) => id),
    );
    await expectToSettle(run, records);
    // One shares the folder, and one builds its own from the start.
    for (const folder of [data, scratchFolder()]) {
      const dashboard = new Moodwire(['dashboard', ...scenario.connection, '--data', folder, '--port', 0]);
      await expectToSettle(dashboard, records);
      await dashboard.stop();
    }
  });

  it('takes from timeline the totals of the posts that scored has lost', async () => {
    const scenario = new Scenario('auto');
    const file = asFile(makePosts(10 * HOUR_MS, 600));
    await scenario.replay(file);
    await scenario.start('--exit-at-end', '--no-archive').exited;
    const topic = `${scenario.prefix}.scored`;
    await withAdmin(async (admin) => {
      const partitions = (await admin.fetchTopicOffsets(topic)).map(({ partition }) => ({ partition, offset: '50' }));
      await admin.deleteTopicRecords({ topic, partitions });
    });
    const dashboard = await new Moodwire(['dashboard', ...scenario.connection, '--port', 0]).ready();
    const { all, topics } = await apiOf(dashboard)('/api/topics?window=all');
    const report = JSON.parse(await moodwire(['report', file, '--topics', scenario.topics, '--json'])).topics;
    for (const row of report) expect([all, ...topics].find((one) => one.topic === row.topic)).toMatchObject(row);
    expect(all.posts_kept).toBeLessThan(500);
  });
});
