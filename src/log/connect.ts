import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../errors.js';
import type { Cluster } from './cluster.js';
import { isUnsettled, needingRights } from './failures.js';
import type { Log } from './log.js';
import { findRdkafka } from './rdkafka/library.js';

/** `auto` is kafkajs, unless the cluster has settings for librdkafka. */
export type KafkaDriver = 'auto' | 'kafkajs' | 'rdkafka';

const SETTLING_POLL_MS = 100;
const SETTLES_WITHIN_MS = 30_000;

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

/** A Kafka topic is listed a moment before its leaders serve it, whichever process created it. Leaders also move. */
async function onceSettled<T>(ask: () => Promise<T>, isPassing: (error: unknown) => boolean = isUnsettled): Promise<T> {
  const deadlineMs = Date.now() + SETTLES_WITHIN_MS;
  for (; ; await sleep(SETTLING_POLL_MS)) {
    try {
      return await ask();
    } catch (error) {
      if (!isPassing(error) || Date.now() > deadlineMs) throw error;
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
      partitionCount: (topic) => onceSettled(() => needingRights(`describe ${topic}`, log.admin.partitionCount(topic))),
      offsets: (topic, isolation) => onceSettled(() => log.admin.offsets(topic, isolation)),
      config: (topic) => onceSettled(() => log.admin.config(topic)),
      createTopics: async (specs) => {
        const remedy = 'Have an admin create what is missing, as topics/kafka.yaml describes. ';
        await needingRights(
          `create ${specs.map(({ name }) => name).join(', ')}`,
          log.admin.createTopics(specs),
          remedy,
        );
        // These may not even be listed yet, so any failure passes.
        for (const { name } of specs)
          await onceSettled(
            () => log.admin.offsets(name),
            () => true,
          );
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
