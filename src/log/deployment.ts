import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { InputError } from '../errors.js';
import { packagePath } from '../package-path.js';
import { Blockages } from './blockages.js';
import { createTopics } from './create-topics.js';
import type { Connection } from './follow.js';
import type { Admin, TopicSpec } from './log.js';
import { CHANNELS, type Channel, type TopicNames, topicNames } from './names.js';

const KAFKA_MAX_MESSAGE_BYTES = 1_048_588;
/** Room for a batch's and a record's framing and our headers. */
const FRAMING_BYTES = 8192;
const CO_PARTITIONED = ['posts', 'scored', 'panes'] as const;

/** One deployment's Kafka topics, as they really are. */
export interface Deployment extends Connection {
  prefix: string;
  names: TopicNames;
  partitions: Record<Channel, number>;
  /** The largest key and value that every Kafka topic written to will take. */
  maxOutputBytes: number;
  blockages: Blockages;
}

function specs(names: TopicNames, partitions: number): Record<Channel, TopicSpec> {
  const { topics } = parse(readFileSync(packagePath('topics/kafka.yaml'), 'utf8'), { schema: 'failsafe' });
  const spec = (channel: Channel): TopicSpec => ({
    name: names[channel],
    partitions: Number(topics[channel].partitions ?? partitions),
    config: topics[channel].config,
  });
  return Object.fromEntries(CHANNELS.map((channel) => [channel, spec(channel)])) as Record<Channel, TopicSpec>;
}

async function forEachChannel<T>(names: TopicNames, ask: (topic: string) => Promise<T>): Promise<Record<Channel, T>> {
  return Object.fromEntries(await Promise.all(CHANNELS.map(async (channel) => [channel, await ask(names[channel])])));
}

function checkKeptForEver(topic: string, config: Record<string, string>): void {
  const isLimited = ['retention.ms', 'retention.bytes'].some((key) => (config[key] ?? '-1') !== '-1');
  if (!isLimited || !config['cleanup.policy']?.includes('delete')) return;
  throw new InputError(
    `${topic} holds the team's decisions, which retention would delete: set its cleanup.policy to compact`,
  );
}

/** Checks the Kafka topics that exist, and changes nothing. */
export async function inspect(
  admin: Admin,
  names: TopicNames,
): Promise<{ partitions: Record<Channel, number | undefined>; maxOutputBytes: number }> {
  const partitions = await forEachChannel(names, (topic) => admin.partitionCount(topic));
  const present = CO_PARTITIONED.filter((channel) => partitions[channel] !== undefined);
  if (new Set(present.map((channel) => partitions[channel])).size > 1) {
    const counts = present.map((channel) => `${names[channel]} has ${partitions[channel]}`).join(', ');
    throw new InputError(
      `these Kafka topics must have one partition count, but ${counts}. Use another --prefix, with this one's posts as its source: --source kafka --source-topic ${names.posts}`,
    );
  }
  let maxMessageBytes = Number.POSITIVE_INFINITY;
  for (const channel of CHANNELS.filter((channel) => partitions[channel] !== undefined)) {
    const config = await admin.config(names[channel]);
    maxMessageBytes = Math.min(maxMessageBytes, Number(config['max.message.bytes'] ?? KAFKA_MAX_MESSAGE_BYTES));
    if ((channel === 'panes' || channel === 'cursors') && (config['cleanup.policy'] ?? 'compact') !== 'compact') {
      throw new InputError(
        `${names[channel]} holds stored state, which retention would delete: set its cleanup.policy to compact`,
      );
    }
    if (channel === 'workspace') checkKeptForEver(names.workspace, config);
  }
  return { partitions, maxOutputBytes: maxMessageBytes - FRAMING_BYTES };
}

/** Creates the Kafka topics that are missing. `partitions` applies only if `posts`, `scored` and `panes` are all new. */
export async function openDeployment(connection: Connection, prefix: string, partitions: number): Promise<Deployment> {
  const { admin } = connection.log;
  const names = topicNames(prefix);
  // One broker may not list a Kafka topic that another has just created, and creating it again does no harm.
  for (;;) {
    const found = await inspect(admin, names);
    const missing = CHANNELS.filter((channel) => found.partitions[channel] === undefined);
    if (missing.length === 0)
      return { ...connection, prefix, names, ...found, blockages: new Blockages(admin, names) } as Deployment;
    const wanted = specs(
      names,
      found.partitions.posts ?? found.partitions.scored ?? found.partitions.panes ?? partitions,
    );
    await createTopics(
      connection,
      missing.map((channel) => wanted[channel]),
    );
  }
}
