import { describe, expect, it, onTestFinished } from 'vitest';
import { kafkaTool } from '../../scripts/local-kafka.js';
import { eventually, Moodwire } from '../support/cli.js';
import { brokers, DRIVERS, hasKafka, openLog, withAdmin } from '../support/kafka.js';
import { asFile, asRecords, HOUR_MS, makePosts, Scenario } from '../support/scenario.js';

describe.runIf(hasKafka)('on Kafka', () => {
  it('publishes three posts followed by silence, and then drains their window to null', async () => {
    const scenario = new Scenario('auto');
    await scenario.start('--windows', '1m').ready();
    const created_at = '2020-01-01T00:00:55Z';
    await scenario.send(asRecords(['a', 'b', 'c'].map((id) => ({ id, text: 'I love it', created_at }))));
    await eventually(async () => {
      const records = (await scenario.read('polarity')).map(({ payload }) => JSON.parse(String(payload)));
      const all = records.filter(({ topic, start }) => topic === 'all' && start.startsWith('2020'));
      expect(all).toContainEqual(expect.objectContaining({ positive: 3, net: 1, end: '2020-01-01T00:01:00.000Z' }));
      expect(all.at(-1)).toMatchObject({ positive: 0, net: null, mean: null, end: '2020-01-01T00:02:00.000Z' });
    });
  });

  it.each(DRIVERS)("reads every codec, and a user's Kafka topic as it grows, on %s", async (driver) => {
    const scenario = new Scenario(driver);
    const topic = `${scenario.prefix}-feed`;
    const posts = makePosts(HOUR_MS, 1200);
    const log = await openLog();
    onTestFinished(() => log.close());
    await log.admin.createTopics([{ name: topic, partitions: 1, config: {} }]);
    const first = scenario.start('--source', 'kafka', '--source-topic', topic);
    for (const [index, codec] of ['gzip', 'snappy', 'lz4', 'zstd'].entries()) {
      const lines = posts
        .slice(index * 250, (index + 1) * 250)
        .map((post) => `${JSON.stringify(post)}\n`)
        .join('');
      await kafkaTool(
        'org.apache.kafka.tools.ConsoleProducer',
        ['--bootstrap-server', brokers, '--topic', topic, '--compression-codec', codec],
        lines,
      );
    }
    await withAdmin((admin) => admin.createPartitions({ topicPartitions: [{ topic, count: 2 }] }));
    const sendByAuthor = async (some: object[]) => {
      await eventually(async () => expect(await log.admin.offsets(topic)).toHaveLength(2));
      const writer = await log.openWriter();
      await writer.write([
        {
          topic,
          partition: 1,
          records: some.map((post) => ({ key: 'one author', value: JSON.stringify({ ...post, id: undefined }) })),
        },
      ]);
      await writer.close();
    };
    // These have no ids, so only the cursor keeps a restart from counting them again.
    await sendByAuthor(posts.slice(1000, 1100));
    await eventually(async () => expect(await first.metric(/^moodwire_posts_total/)).toBe(1100));
    expect((await first.stop()).status).toBe(0);
    await sendByAuthor(posts.slice(1100));
    const ingest = new Moodwire(['ingest', 'kafka', '--source-topic', topic, ...scenario.connection]);
    await eventually(async () => expect((await scenario.read('posts')).length).toBe(1200));
    expect((await ingest.stop()).status).toBe(0);
    await scenario.finish();
    await scenario.expectExact([asFile(posts)], 1200);
  });
});
