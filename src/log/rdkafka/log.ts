import { InputError, messageOf } from '../../errors.js';
import { takingTurns } from '../../taking-turns.js';
import type { Cluster } from '../cluster.js';
import { connectionFailure, throwUnlessCreated } from '../failures.js';
import type { Admin, Log } from '../log.js';
import { Clients, disconnect } from './clients.js';
import { type AdminClient, type Consumer, call, type Metadata, type Rdkafka } from './library.js';
import { rdkafkaMembership } from './membership.js';
import { rdkafkaReader } from './reader.js';
import { plainWriter, transactionalWriter } from './writer.js';

function adminOn(clients: Clients, consumer: Consumer, committed: Consumer): Admin {
  const { requestTimeoutMs } = clients.cluster;
  async function partitionCount(topic: string): Promise<number | undefined> {
    const { topics } = await call<Metadata>((done) => consumer.getMetadata({ topic, timeout: requestTimeoutMs }, done));
    return topics.find(({ name }) => name === topic)?.partitions.length || undefined;
  }
  async function administer<T>(items: T[], act: (admin: AdminClient, item: T) => Promise<void>): Promise<void> {
    const admin = clients.library.AdminClient.create(clients.config({}));
    try {
      for (const item of items) await act(admin, item);
    } finally {
      admin.disconnect();
    }
  }
  return {
    partitionCount,
    async offsets(topic, isolation) {
      const length = await partitionCount(topic);
      if (length === undefined) throw new Error(`there is no Kafka topic ${topic}`);
      const ranges = [];
      for (let partition = 0; partition < length; partition++) {
        const { lowOffset, highOffset } = await call<{ lowOffset: number; highOffset: number }>((done) =>
          (isolation ? committed : consumer).queryWatermarkOffsets(topic, partition, requestTimeoutMs, done),
        );
        ranges.push({ start: lowOffset, end: highOffset });
      }
      return ranges;
    },
    // node-rdkafka cannot describe a Kafka topic's settings.
    config: async () => ({}),
    createTopics: (specs) =>
      administer(specs, async (admin, { name, partitions, config }) => {
        const spec = { topic: name, num_partitions: partitions, replication_factor: -1, config };
        await call((done) => admin.createTopic(spec, requestTimeoutMs, done)).catch((error: unknown) =>
          throwUnlessCreated(name, error),
        );
      }),
    deleteTopics: (topics) =>
      administer(topics, (admin, topic) => call((done) => admin.deleteTopic(topic, requestTimeoutMs, done))),
  };
}

export async function rdkafkaLog(library: Rdkafka, cluster: Cluster): Promise<Log> {
  const clients = new Clients(library, cluster);
  const consumer = await clients
    .consumer(cluster.group, { 'isolation.level': 'read_uncommitted' })
    .catch((error: unknown) => {
      if (error instanceof InputError) throw error;
      throw connectionFailure(cluster.brokers, clients.lastComplaint ?? messageOf(error), !clients.lastComplaint);
    });
  const committed = await clients.consumer(cluster.group, { 'isolation.level': 'read_committed' });
  // librdkafka takes a group's name for a transaction only from a consumer. These never join or read.
  const consumers = new Map<string, Consumer>();
  const inTurn = takingTurns(1);
  const consumerOf = (group: string): Promise<Consumer> =>
    inTurn(async () => {
      const found = consumers.get(group) ?? (await clients.consumer(group, {}));
      consumers.set(group, found);
      return found;
    });
  return {
    admin: adminOn(clients, consumer, committed),
    openReader: (topic) => rdkafkaReader(clients, topic),
    openWriter: (id) => (id ? transactionalWriter(clients, id, consumerOf) : plainWriter(clients)),
    join: (group, topic, member) => rdkafkaMembership(clients, group, topic, member),
    close: async () => void (await Promise.all([consumer, committed, ...consumers.values()].map(disconnect))),
  };
}
