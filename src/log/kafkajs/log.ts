import kafkajs, { type Admin as KafkajsAdmin } from 'kafkajs';
import { InputError, messageOf } from '../../errors.js';
import { type Turn, takingTurns } from '../../taking-turns.js';
import type { Cluster } from '../cluster.js';
import { codeOf, connectionFailure, KafkaCode, rootCause, throwUnlessCreated } from '../failures.js';
import type { Admin, Log, OffsetRange } from '../log.js';
import { TokenError } from '../tokens.js';
import { createClient } from './client.js';
import { type BrokerPool, brokerPool, createTopics } from './internals.js';
import { kafkajsMembership } from './membership.js';
import { kafkajsReader } from './reader.js';
import { KafkajsWriter } from './writer.js';

const CREATE_WITHIN_MS = 10_000;
const LOGIN_ERRORS = ['KafkaJSSASLAuthenticationError', 'KafkaJSProtocolError'];
const NOBODY_THERE: unknown[] = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'ENETUNREACH'];

function failureToConnect({ brokers, sasl }: Cluster, error: unknown): InputError {
  const cause = rootCause(error) as Error;
  if (cause instanceof TokenError) return new InputError(cause.message);
  if (sasl && LOGIN_ERRORS.includes(cause.name))
    return new InputError(`Kafka at ${brokers.join(',')} refused the SASL login: ${cause.message}`);
  return connectionFailure(brokers, messageOf(cause), !NOBODY_THERE.includes(codeOf(cause)));
}

async function controller(brokers: BrokerPool): Promise<kafkajs.Broker> {
  if (!brokers.isConnected()) await brokers.connect();
  await brokers.refreshMetadata();
  return brokers.findControllerBroker();
}

async function partitionCount(brokers: BrokerPool, topic: string): Promise<number | undefined> {
  const broker = await controller(brokers);
  try {
    const { topicMetadata } = await broker.metadata([topic]);
    return topicMetadata[0].partitionMetadata.length;
  } catch (error) {
    if (codeOf(error) === KafkaCode.UnknownTopic) return undefined;
    throw error;
  }
}

async function offsets(brokers: BrokerPool, topic: string): Promise<OffsetRange[]> {
  const length = await partitionCount(brokers, topic);
  if (length === undefined) throw new Error(`there is no Kafka topic ${topic}`);
  await brokers.addTargetTopic(topic);
  const partitions = Array.from({ length }, (_, partition) => ({ partition }));
  const ranges = partitions.map(() => ({ start: 0, end: 0 }));
  for (const edge of ['start', 'end'] as const) {
    const [found] = await brokers.fetchTopicsOffset([{ topic, partitions, fromBeginning: edge === 'start' }]);
    if (found?.partitions.length !== length) throw new Error(`a partition of ${topic} has no leader`);
    for (const { partition, offset } of found.partitions) ranges[partition][edge] = Number(offset);
  }
  return ranges;
}

function adminOn(admin: KafkajsAdmin, brokers: BrokerPool, committed: BrokerPool, inTurn: Turn): Admin {
  return {
    partitionCount: (topic) => inTurn(() => partitionCount(brokers, topic)),
    offsets: (topic, isolation) => inTurn(() => offsets(isolation ? committed : brokers, topic)),
    async config(name) {
      const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name }];
      try {
        const [{ configEntries }] = (await admin.describeConfigs({ resources, includeSynonyms: false })).resources;
        return Object.fromEntries(configEntries.map((entry) => [entry.configName, entry.configValue]));
      } catch (error) {
        if (codeOf(error) === KafkaCode.TopicNotAllowed) return {};
        throw error;
      }
    },
    async createTopics(specs) {
      const topics = specs.map(({ name: topic, partitions: numPartitions, config }) => ({
        topic,
        numPartitions,
        configEntries: Object.entries(config).map(([name, value]) => ({ name, value })),
      }));
      const refusals = await inTurn(async () => createTopics(await controller(brokers), topics, CREATE_WITHIN_MS));
      for (const [topic, error] of refusals) throwUnlessCreated(topic, error);
    },
    async deleteTopics(topics) {
      // A deleted Kafka topic that is still followed fails every later request for metadata.
      for (const pool of [brokers, committed]) for (const topic of topics) pool.targetTopics.delete(topic);
      await admin.deleteTopics({ topics });
    },
  };
}

export async function kafkajsLog(cluster: Cluster): Promise<Log> {
  const client = createClient(cluster);
  const admin = client.admin();
  const brokers = brokerPool(client);
  const committed = brokerPool(client, 'committed');
  // A pool keeps one copy of the metadata, which two requests at once would overwrite for each other.
  const inTurn = takingTurns(1);
  let isClosed = false;
  // A late request would connect its pool again, and that socket would keep the process alive.
  const whileOpen: Turn = (work) => inTurn(() => (isClosed ? Promise.reject(new Error('the log is closed')) : work()));
  const close = async (): Promise<void> => {
    isClosed = true;
    await inTurn(() => Promise.all([admin, brokers, committed].map((each) => each.disconnect())));
  };
  try {
    await admin.connect();
    await admin.describeCluster();
  } catch (error) {
    await close();
    throw failureToConnect(cluster, error);
  }
  return {
    admin: adminOn(admin, brokers, committed, whileOpen),
    openReader: async (topic) => kafkajsReader(brokerPool(client), topic),
    openWriter: (transactionalId) => KafkajsWriter.open(client, cluster.requestTimeoutMs, transactionalId),
    join: (group, topic, member) => kafkajsMembership(client, cluster.groupTimeoutMs, group, topic, member),
    close,
  };
}
