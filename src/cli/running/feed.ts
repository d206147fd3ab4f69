import type { Logger } from 'pino';
import { InputError, UsageError } from '../../errors.js';
import type { RecordDecoder } from '../../formats/records/encoded-record.js';
import { createRecordDecoder, type RecordDecoderOptions } from '../../formats/records/record-decoder.js';
import { shareJob } from '../../log/cursors.js';
import type { Deployment } from '../../log/deployment.js';
import type { Group } from '../../log/group.js';
import type { Log } from '../../log/log.js';
import { kafkaSource } from '../../sources/kafka-source.js';
import { sourceJob } from '../../sources/send.js';
import type { Source } from '../../sources/source.js';
import { openSource, type SourceName, type SourceValues } from './open-source.js';

type FeedOptions = SourceValues & { decoder: RecordDecoder; onExpired?(records: number): void };

export function openDecoder(options: RecordDecoderOptions, logger: Logger): RecordDecoder {
  return createRecordDecoder({
    ...options,
    onRegistryRetry: (cause) => logger.warn(`waiting for the schema registry: ${cause}`),
  });
}

function sourceTopicOf({ sourceTopic }: SourceValues): string {
  if (sourceTopic) return sourceTopic;
  throw new UsageError('the kafka source needs --source-topic');
}

/** Throws if the source lacks a setting. It connects to nothing. */
export async function checkFeed(name: SourceName | 'kafka', values: SourceValues, logger: Logger): Promise<void> {
  if (name === 'kafka') sourceTopicOf(values);
  else if (name !== 'demo') await openSource(name, values, logger);
}

export async function checkKafkaTopic(log: Log, topic: string): Promise<void> {
  if (!(await log.admin.partitionCount(topic))) throw new InputError(`there is no Kafka topic ${topic}`);
}

async function userTopicSource(deployment: Deployment, options: FeedOptions): Promise<Source> {
  const topic = sourceTopicOf(options);
  if (Object.values(deployment.names).includes(topic))
    throw new UsageError(`${topic} is this deployment's own, and cannot be its source`);
  await checkKafkaTopic(deployment.log, topic);
  return kafkaSource(deployment, { ...options, name: `kafka.${topic}`, topic });
}

/** Sends a live source to `posts`. Of several processes that name one source, only one reads it at a time. */
export async function startFeed(
  name: SourceName | 'kafka',
  deployment: Deployment,
  options: FeedOptions,
): Promise<Group> {
  const source =
    name === 'kafka' ? await userTopicSource(deployment, options) : await openSource(name, options, deployment.logger);
  return shareJob(deployment, source.name, sourceJob(deployment, source));
}
