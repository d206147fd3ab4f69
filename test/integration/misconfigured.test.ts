import kafkajs from 'kafkajs';
import { expect, it } from 'vitest';
import { brokers, hasKafka, latest, withAdmin } from '../support/kafka.js';
import { asFile, asRecords, makePosts, Scenario } from '../support/scenario.js';

it.runIf(hasKafka)("counts posts whose producer's clock is slow, where `posts` keeps its timestamps", async () => {
  const scenario = new Scenario('auto', brokers, 1);
  const topic = `${scenario.prefix}.posts`;
  await withAdmin((admin) => admin.createTopics({ topics: [{ topic, numPartitions: 1 }] }));
  const client = new kafkajs.Kafka({ brokers: brokers.split(','), logLevel: kafkajs.logLevel.NOTHING });
  const producer = client.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  await producer.connect();
  const posts = makePosts(1, 30).map((post) => ({ ...post, created_at: new Date().toISOString() }));
  const timestamp = String(Date.now() - 6 * 60_000);
  await producer.send({ topic, messages: asRecords(posts).map((record) => ({ ...record, timestamp })) });
  await producer.disconnect();
  await scenario.finish();
  const scored = await scenario.expectExact([asFile(posts)], 30);
  expect(scored.filter(({ excluded }) => excluded)).toEqual([]);
  const windows = latest(await scenario.read('polarity')).filter(({ topic }) => topic === 'all');
  expect(windows.map((each) => each.positive + each.neutral + each.negative + each.unscored)).toEqual([30, 30, 30]);
});
