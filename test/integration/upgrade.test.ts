import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { eventually } from '../support/cli.js';
import { brokers, hasKafka, latest, openLog, withAdmin } from '../support/kafka.js';
import { byGroup, recount } from '../support/recount.js';
import { Scenario, TOPICS } from '../support/scenario.js';

const lines = (name: string) => readFileSync(`test/fixtures/${name}`, 'utf8').trim().split('\n');
/** The compacted `panes`, `cursors` and `scored` that version 0.1 left, after `run --source kafka` on this feed. */
const STORED = lines('deployment-v1.jsonl').map((line) => JSON.parse(line));
const FEED = lines('deployment-v1-feed.jsonl');

const post = (id: string, text: string, second: number, edited_at?: string) =>
  JSON.stringify({ id, text, created_at: new Date(Date.UTC(2020, 0, 1, 0, 0, second)).toISOString(), edited_at });

async function withStored(scenario: Scenario, stored: typeof STORED) {
  // Windows drain while a feed is quiet, so it must have stopped just now, and not when it was stored.
  for (const record of stored.filter(({ key }) => key === 'checkpoint'))
    record.value = record.value.replace(/("(?:quietSince|countedAt|writtenAt)Ms":)\d+/g, `$1${Date.now()}`);
  // They stand for what was read before, and would be counted if they were read again.
  const read = (count: number) => new Array(count).fill({ key: null, value: 'read already' });
  for (const { key, partition, value } of stored)
    if (key === 'checkpoint') await scenario.send(read(JSON.parse(value).offset), partition);
  const log = await openLog();
  const writer = await log.openWriter();
  for (const { channel, partition, key, value } of stored)
    await writer.write([{ topic: `${scenario.prefix}.${channel}`, partition, records: [{ key, value }] }]);
  await Promise.all([writer.close(), log.close()]);
}

it.runIf(hasKafka)('a deployment of format 1 goes on with its totals, its ledger and its cursor', async () => {
  const scenario = new Scenario('auto', brokers, 2);
  const feed = `${scenario.prefix}-feed`;
  await withAdmin((admin) => admin.createTopics({ topics: [{ topic: feed, numPartitions: 1 }] }));
  await withStored(
    scenario,
    STORED.map((record) => ({ ...record, key: record.key.replace('FEED', feed) })),
  );
  const log = await openLog();
  const writer = await log.openWriter();
  const extend = (values: string[]) =>
    writer.write([{ topic: feed, partition: 0, records: values.map((value) => ({ key: null, value })) }]);
  await extend(FEED.map(() => 'read already'));

  // The first run fills its ledger from `scored`. The second finds it in `panes`.
  const rounds = [
    [
      post('p0', 'I hate my job', 0, '2020-01-01T01:00:00Z'),
      '{"id":"p3","deleted":true}',
      post('new', 'Lovely pizza', 70),
    ],
    [
      post('p4', 'I hate my job', 40, '2020-01-01T01:00:00Z'),
      '{"id":"p7","deleted":true}',
      post('newer', 'Lovely job', 200),
    ],
  ];
  for (const news of rounds) {
    await extend([...FEED.slice(0, 3), ...FEED.slice(10, 20), ...news]);
    const member = scenario.start('--source', 'kafka', '--source-topic', feed);
    await eventually(async () => expect(await member.metric(/^moodwire_(posts|skipped)_total/)).toBe(16));
    expect(await member.metric(/^moodwire_posts_total/)).toBe(2);
    expect((await member.stop()).status).toBe(0);
  }
  await Promise.all([writer.close(), log.close()]);
  await scenario.finish();

  const scored = latest(await scenario.read('scored'));
  expect(scored).toHaveLength(23);
  const stored = new Map<string, number[]>();
  for (const { key, partition, payload } of await scenario.read('panes'))
    if (key?.startsWith('counts/')) stored.set(`${partition}/${key}`, JSON.parse(String(payload)).counts);
  const total = [...stored].filter(([key]) => key.endsWith('/all')).flatMap(([, counts]) => counts.slice(0, 4));
  expect(total.reduce((sum, count) => sum + count)).toBe(23);
  const hour = latest(await scenario.read('polarity')).filter(({ window }) => window === '1h');
  expect(byGroup(hour, ({ topic }) => `${topic}`)).toEqual(recount(scored, (topic) => topic));
});

it.runIf(hasKafka)('a deployment of 0.2.0 gains a workspace, and goes on with its totals and its reviews', async () => {
  /** The compacted `panes` and `scored` of 18 posts, of which two were reviewed. */
  const stored = lines('deployment-v2.jsonl').map((line) => JSON.parse(line));
  const scenario = new Scenario('auto', brokers, 2);
  await withStored(scenario, stored);
  await withAdmin((admin) => admin.deleteTopics({ topics: [`${scenario.prefix}.workspace`] }));
  const member = await scenario.start().ready();
  writeFileSync(scenario.topics, TOPICS.replace('name: work', 'name: jobs'));
  await eventually(() => expect(member.stderr).toContain('reloaded'));
  await scenario.send([
    { key: 'p0', value: null },
    { key: 'new', value: post('new', 'I hate my job', 150) },
  ]);

  const jobs = { topic: 'jobs', positive: 4, neutral: 0, negative: 5 };
  const get = async (path: string) => (await fetch(`${await member.url()}/api/${path}`)).json();
  await eventually(async () => {
    expect(latest(await scenario.read('polarity'))).toContainEqual(expect.objectContaining({ ...jobs, window: '1h' }));
    expect((await get('topics?window=all')).topics).toContainEqual(expect.objectContaining(jobs));
  });
  const { posts } = await get('posts?window=all');
  const reviews = posts.flatMap(({ id, reviewed = [] }) => reviewed.map(({ topic, label }) => [id, topic, label]));
  expect(reviews).toEqual([
    ['p5', 'jobs', 'negative'],
    ['p4', 'all', 'positive'],
  ]);
});
