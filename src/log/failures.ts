import { InputError, messageOf } from '../errors.js';

/** Kafka's own error codes, which both drivers pass on. */
export enum KafkaCode {
  OffsetOutOfRange = 1,
  UnknownTopic = 3,
  NoLeader = 5,
  NotLeader = 6,
  TimedOut = 7,
  MessageTooLarge = 10,
  TopicNotAllowed = 29,
  GroupNotAllowed = 30,
  ClusterNotAllowed = 31,
  TopicExists = 36,
  ConcurrentTransactions = 51,
  TransactionalIdNotAllowed = 53,
  OffsetNotAvailable = 78,
}

const NOT_ALLOWED: unknown[] = [
  KafkaCode.TopicNotAllowed,
  KafkaCode.GroupNotAllowed,
  KafkaCode.ClusterNotAllowed,
  KafkaCode.TransactionalIdNotAllowed,
];

const UNSETTLED: unknown[] = [
  KafkaCode.UnknownTopic,
  KafkaCode.NoLeader,
  KafkaCode.NotLeader,
  KafkaCode.OffsetNotAvailable,
];

/** kafkajs wraps an error in others that say only that retries ran out. */
export function rootCause(error: unknown): unknown {
  const { cause, errors } = error as { cause?: unknown; errors?: unknown[] };
  const inner = cause ?? errors?.[0];
  return inner ? rootCause(inner) : error;
}

export const codeOf = (error: unknown): unknown => (rootCause(error) as { code?: unknown }).code;

/** What a broker answers while a Kafka topic is new to it, or while a partition changes leader. */
export const isUnsettled = (error: unknown): boolean => UNSETTLED.includes(codeOf(error));

/** A missing right is the user's to mend, so it must not be retried in silence like an outage. */
export async function needingRights<T>(action: string, work: Promise<T>, remedy = ''): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (!NOT_ALLOWED.includes(codeOf(error))) throw error;
    const cause = messageOf(rootCause(error));
    throw new InputError(`Kafka does not let this user ${action}: ${cause}. ${remedy}The ACLs are in docs/kafka.md`);
  }
}

export class CreationRefusedError extends InputError {}

/** The Kafka topic may have been made by another process, or be on its way. A refusal's own words name the limit. */
export function throwUnlessCreated(topic: string, error: unknown): void {
  if (codeOf(error) === KafkaCode.TopicExists || codeOf(error) === KafkaCode.TimedOut) return;
  if (NOT_ALLOWED.includes(codeOf(error))) throw error;
  throw new CreationRefusedError(
    `Kafka refuses to create ${topic}: ${messageOf(error).replace(/\.$/, '')}. Create it yourself, as near to topics/kafka.yaml as the cluster allows`,
  );
}

/** `mayNeedSecurity`: something answered at that address, but not as expected. */
export function connectionFailure(brokers: string[], cause: string, mayNeedSecurity: boolean): InputError {
  const hint = mayNeedSecurity ? '. Check that the TLS and SASL settings match the listener' : '';
  return new InputError(`cannot connect to Kafka at ${brokers.join(',')}: ${cause}${hint}`);
}
