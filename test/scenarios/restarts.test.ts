import kafkajs from 'kafkajs';
import { describe, expect, it } from 'vitest';
import { eventually } from '../support/cli.js';
import { brokers, hasKafka, latest, withAdmin } from '../support/kafka.js';
import { asFile, asRecords, makePosts, POST_COUNT, SCENARIO_DRIVERS, Scenario } from '../support/scenario.js';

const client = () => new kafkajs.Kafka({ brokers: brokers.split(','), logLevel: kafkajs.logLevel.NOTHING });

/** Leaves a transaction open, as a process that died mid-commit would. */
async function abandon(transactionalId: string, messages: Record<string, { key: string; value: string }>) {
  const producer = client().producer({ transactionalId, createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  await producer.connect();
  const transaction = await producer.transaction();
  for (const [topic, message] of Object.entries(messages))
    await transaction.send({ topic, messages: [{ ...message, partition: 0 }] });
  await producer.disconnect();
}

describe.runIf(hasKafka).each(SCENARIO_DRIVERS)('a restart on %s', (driver) => {
  it('keeps totals exact after compaction, and after an aborted transaction', async () => {
    const scenario = new Scenario(driver);
    const { prefix } = scenario;
    const posts = makePosts();
    const third = Math.floor(POST_COUNT / 3);
    await scenario.send(asRecords(posts.slice(0, third)));
    const settings = {
      'cleanup.policy': 'compact',
      'segment.ms': '200',
      'max.compaction.lag.ms': '200',
      'delete.retention.ms': '0',
      'min.cleanable.dirty.ratio': '0',
    };
    const configEntries = Object.entries(settings).map(([name, value]) => ({ name, value }));
    await withAdmin((admin) =>
      admin.alterConfigs({
        validateOnly: false,
        resources: [{ type: kafkajs.ConfigResourceTypes.TOPIC, name: `${prefix}.panes`, configEntries }],
      }),
    );
    const member = scenario.start();
    const firstPane = `counts/${Date.parse(posts[0].created_at) / 60_000}/all`;
    await eventually(async () => {
      expect(await member.metric(/^moodwire_posts_total/)).toBe(third);
      const panes = await scenario.read('panes');
      expect(panes.filter(({ key, payload }) => key === firstPane && payload !== null)).toEqual([]);
      // Nothing replaces `makings`, which is at offset 0.
      expect(panes.find(({ key, partition }) => partition === 0 && key !== 'makings')?.offset).toBeGreaterThan(1);
    });
    expect((await member.stop()).status).toBe(0);
    await scenario.send(asRecords(posts.slice(third, 2 * third)));
    await scenario.finish();

    const [checkpoint] = latest(
      (await scenario.read('panes')).filter(({ key, partition }) => key === 'checkpoint' && partition === 0),
    );
    const ghost = { key: 'ghost', value: JSON.stringify({ ...posts[2 * third], id: 'ghost' }) };
    await abandon(`${prefix}-1`, { [`${prefix}.posts`]: ghost });
    await abandon(`${prefix}-0`, {
      [`${prefix}.posts`]: ghost,
      [`${prefix}.scored`]: ghost,
      [`${prefix}.panes`]: { key: 'checkpoint', value: JSON.stringify({ ...checkpoint, offset: 0 }) },
    });
    await scenario.send(asRecords(posts.slice(2 * third)));
    await scenario.finish();
    expect((await scenario.read('scored', 'read_uncommitted')).map(({ key }) => key)).toContain('ghost');
    await scenario.expectExact([asFile(posts)], POST_COUNT);
  });

  it('passes over records that a stranger wrote to its output', async () => {
    const scenario = new Scenario(driver, brokers, 1);
    const records = asRecords(makePosts(60_000, 30));
    await scenario.send(records.slice(0, 10));
    await scenario.finish();
    const producer = client().producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
    await producer.connect();
    const messages = ['hello', 'null', '{}'].map((value) => ({ key: value, value, partition: 0 }));
    for (const name of ['scored', 'alerts']) await producer.send({ topic: `${scenario.prefix}.${name}`, messages });
    await producer.disconnect();
    await scenario.send(records.slice(5));
    await scenario.finish();
    expect(await scenario.read('scored')).toHaveLength(records.length + messages.length);
  });

  it('reports and counts offsets that expired unread', async () => {
    const scenario = new Scenario(driver, brokers, 1);
    const records = asRecords(makePosts(60_000, 30));
    await scenario.send(records.slice(0, 10));
    await scenario.finish();
    await scenario.send(records.slice(10));
    const topic = `${scenario.prefix}.posts`;
    await withAdmin(async (admin) => {
      await admin.fetchTopicOffsets(topic);
      await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '25' }] });
    });
    const member = scenario.start();
    await eventually(async () => expect(await member.metric(/^moodwire_posts_total/)).toBe(5));
    expect(await member.metric(/^moodwire_expired/)).toBe(15);
    expect(member.stderr).toContain(`15 offsets of partition 0 of ${scenario.prefix}.posts expired`);
  });

  it('is refused when the partition count has changed', async () => {
    const scenario = new Scenario(driver, brokers, 1);
    const grow = (...channels: string[]) =>
      withAdmin((admin) =>
        admin.createPartitions({
          topicPartitions: channels.map((channel) => ({ topic: `${scenario.prefix}.${channel}`, count: 2 })),
        }),
      );
    await scenario.finish();
    await grow('posts');
    expect(await scenario.start().exited).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('must have one partition count'),
    });
    await grow('scored', 'panes');
    const before = (await scenario.read('panes')).length;
    expect(await scenario.start().exited).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('were counted with 1'),
    });
    expect((await scenario.read('panes')).length).toBe(before);
  });
});
