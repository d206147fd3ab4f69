import { expect, it, onTestFinished } from 'vitest';
import { LocalKafka } from '../../scripts/local-kafka.js';
import { createClient } from '../../src/log/kafkajs/client.js';
import { brokerPool } from '../../src/log/kafkajs/internals.js';
import { eventually } from '../support/cli.js';
import { DRIVERS, hasKafka, openLog, withAdmin } from '../support/kafka.js';

const properties = { 'broker.session.timeout.ms': 3000, 'broker.heartbeat.interval.ms': 500 };
const VICTIM = 1;

async function groupOnVictim(cluster: string) {
  const pool = brokerPool(createClient({ brokers: cluster.split(','), group: 'tests', groupTimeoutMs: 6000 }));
  await pool.connect();
  onTestFinished(() => pool.disconnect());
  let tries = 0;
  return eventually(async () => {
    const groupId = `group-${tries++}`;
    await pool.refreshMetadata();
    expect(await pool.findGroupCoordinator({ groupId })).toMatchObject({ nodeId: VICTIM });
    return groupId;
  });
}

it.runIf(hasKafka && DRIVERS.includes('rdkafka'))(
  'node-rdkafka commits offsets after the group coordinator has left the cluster',
  async () => {
    const kafka = await LocalKafka.start({ brokers: 3, properties });
    onTestFinished(() => kafka.stop());
    const group = await groupOnVictim(kafka.brokers);
    const log = await openLog('rdkafka', kafka.brokers);
    await log.admin.createTopics([{ name: 'posts', partitions: 3, config: {} }]);
    const writer = await log.openWriter('writer');
    const outputs = [0, 1, 2].map((partition) => ({ topic: 'posts', partition, records: [{ key: 'k', value: 'v' }] }));
    const consumed = (offset: number) => ({ group, topic: 'posts', partition: 0, offset });
    await writer.write(outputs, consumed(1));

    await kafka.killBroker(VICTIM);
    // This waits for a new leader, and so the writer hears that the broker is gone.
    await writer.write(outputs);
    await writer.write(outputs, consumed(2));

    await eventually(async () => {
      const [{ partitions }] = await withAdmin((admin) => admin.fetchOffsets({ groupId: group }), kafka.brokers);
      expect(partitions).toMatchObject([{ partition: 0, offset: '2' }]);
    });
    await writer.close();
    await log.close();
  },
);
