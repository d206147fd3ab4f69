import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../errors.js';
import type { Cluster } from './cluster.js';
import { needingRights } from './failures.js';
import type { Admin, Log, TopicSpec } from './log.js';
import { findRdkafka } from './rdkafka/library.js';

/** `auto` is kafkajs, unless the cluster has settings for librdkafka. */
export type KafkaDriver = 'auto' | 'kafkajs' | 'rdkafka';

const CREATION_POLL_MS = 100;
const CREATION_POLLS = 300;

async function openDriver(cluster: Cluster, driver: KafkaDriver): Promise<{ log: Log; description: string }> {
  if (driver !== 'rdkafka' && !cluster.librdkafka) {
    return { log: await (await import('./kafkajs/log.js')).kafkajsLog(cluster), description: 'kafkajs' };
  }
  const library = findRdkafka();
  if (!library) {
    throw new InputError(
      '--driver rdkafka and --librdkafka need node-rdkafka: `npm pkg set allowScripts.node-rdkafka=true --json && npm install node-rdkafka`, or in a clone `npm run rdkafka`',
    );
  }
  return { log: await (await import('./rdkafka/log.js')).rdkafkaLog(library, cluster), description: 'node-rdkafka' };
}

/** A new Kafka topic takes a moment to get leaders and to reach every broker's metadata. */
async function untilServed(admin: Admin, { name }: TopicSpec): Promise<void> {
  for (let polls = 1; ; polls++) {
    try {
      await admin.offsets(name);
      return;
    } catch (error) {
      if (polls === CREATION_POLLS) throw error;
      await sleep(CREATION_POLL_MS);
    }
  }
}

/** Opens the log port on Apache Kafka. An unreachable broker or a refused login is one line that names the cause. */
export async function openKafka(cluster: Cluster, driver: KafkaDriver): Promise<Log & { description: string }> {
  const { log, description } = await openDriver(cluster, driver);
  return {
    description,
    admin: {
      ...log.admin,
      partitionCount: (topic) => needingRights(`describe ${topic}`, log.admin.partitionCount(topic)),
      createTopics: async (specs) => {
        const remedy = 'Have an admin create what is missing, as topics/kafka.yaml describes. ';
        await needingRights(
          `create ${specs.map(({ name }) => name).join(', ')}`,
          log.admin.createTopics(specs),
          remedy,
        );
        for (const spec of specs) await untilServed(log.admin, spec);
      },
    },
    openReader: async (topic) => {
      const reader = await log.openReader(topic);
      return { ...reader, read: (enough) => needingRights(`read ${topic}`, reader.read(enough)) };
    },
    openWriter: async (id) => {
      const writer = await needingRights(id ? `use the transactional id ${id}` : 'write', log.openWriter(id));
      return {
        write: (outputs, consumed) => needingRights('write', writer.write(outputs, consumed)),
        close: () => writer.close(),
      };
    },
    join: (group, topic, member) => needingRights(`join the group ${group}`, log.join(group, topic, member)),
    close: () => log.close(),
  };
}
