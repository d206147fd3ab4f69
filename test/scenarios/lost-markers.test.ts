import { afterAll, beforeAll, expect, it } from 'vitest';
import { LocalKafka } from '../../scripts/local-kafka.js';
import { createClient } from '../../src/log/kafkajs/client.js';
import { brokerPool } from '../../src/log/kafkajs/internals.js';
import { UNBLOCK_KEY } from '../../src/log/with-writer.js';
import { eventually } from '../support/cli.js';
import { clusterAt, hasKafka } from '../support/kafka.js';
import { asFile, asRecords, makePosts, SCENARIO_DRIVERS, Scenario } from '../support/scenario.js';

let kafka: LocalKafka;
beforeAll(async () => {
  if (hasKafka) kafka = await LocalKafka.start({ properties: { 'transaction.partition.verification.enable': false } });
});
afterAll(() => kafka?.stop());

/** Leaves a record as a lost commit marker does: in a transaction that the coordinator does not hold open. */
async function strand({ prefix }: Scenario, role: string, channel: string, partition: number, message: object) {
  const pool = brokerPool(createClient(clusterAt(kafka.brokers)));
  const [transactionalId, topic] = [`${prefix}-${role}`, `${prefix}.${channel}`];
  await pool.connect();
  await pool.addTargetTopic(topic);
  const broker = await eventually(() => pool.findGroupCoordinator({ groupId: transactionalId, coordinatorType: 1 }));
  const producer = await eventually(() => broker.initProducerId({ transactionalId, transactionTimeout: 1000 }));
  const topicData = [{ topic, partitions: [{ partition, firstSequence: 0, messages: [message] }] }];
  await broker.produce({ ...producer, transactionalId, topicData });
  await pool.disconnect();
}

it.runIf(hasKafka)('frees the partitions in which Kafka lost a commit marker, and stays exact', async () => {
  const posts = makePosts(undefined, 300);
  const [forwarded, ...rest] = asRecords(posts);
  const nothing = { key: UNBLOCK_KEY, value: null };
  const run = async (scenario: Scenario) => {
    await scenario.send([]);
    await strand(scenario, '0', 'scored', 0, nothing);
    await strand(scenario, '1', 'panes', 1, nothing);
    await strand(scenario, '2', 'posts', 0, forwarded);
    await strand(scenario, 'publisher', 'panes', 0, nothing);
    await strand(scenario, 'publisher', 'alerts', 0, nothing);
    await scenario.send(rest);
    const member = await scenario.start().ready();
    expect(member.stderr).toContain(`blocks partition 0 of ${scenario.prefix}.scored`);
    await scenario.finish();
    await scenario.expectExact([asFile(posts)], posts.length);
  };
  await Promise.all(SCENARIO_DRIVERS.map((driver) => run(new Scenario(driver, kafka.brokers, 3))));
});
