import type { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import { InputError, messageOf } from '../../errors.js';

// node-rdkafka is an optional peer, so its own types may be absent. These are the parts that moodwire uses.

export type Config = Record<string, unknown>;
export type RdkafkaError = Error & { code: number };
export type Callback<T = void> = (error: RdkafkaError | null | undefined, result: T) => void;

export interface Place {
  topic: string;
  partition: number;
  offset?: number;
}

export interface Message {
  partition: number;
  offset: number;
  timestamp: number;
  key?: Buffer | null;
  value: Buffer | null;
  headers?: Record<string, Buffer>[];
}

export interface Metadata {
  topics: { name: string; partitions: unknown[] }[];
}

interface Watermarks {
  lowOffset: number;
  highOffset: number;
}

export interface Client extends EventEmitter {
  connect(options: Config, done: Callback<unknown>): void;
  isConnected(): boolean;
  disconnect(done: Callback<unknown>): void;
  getMetadata(options: Config, done: Callback<Metadata>): void;
  queryWatermarkOffsets(topic: string, partition: number, timeoutMs: number, done: Callback<Watermarks>): void;
}

export interface Consumer extends Client {
  subscribe(topics: string[]): void;
  assign(places: Place[]): void;
  unassign(): void;
  incrementalAssign(places: Place[]): void;
  incrementalUnassign(places: Place[]): void;
  getWatermarkOffsets(topic: string, partition: number): Watermarks;
  setDefaultConsumeTimeout(timeoutMs: number): void;
  consume(count: number, done: Callback<Message[]>): void;
}

export interface Producer extends Client {
  produce(
    topic: string,
    partition: number,
    value: Buffer | null,
    key: string | Buffer | null,
    timestamp?: undefined,
    opaque?: undefined,
    headers?: Record<string, string>[],
  ): void;
  setPollInterval(intervalMs: number): void;
  initTransactions(timeoutMs: number, done: Callback): void;
  beginTransaction(done: Callback): void;
  sendOffsetsToTransaction(places: Place[], consumer: Consumer, timeoutMs: number, done: Callback): void;
  commitTransaction(timeoutMs: number, done: Callback): void;
}

export interface AdminClient {
  createTopic(spec: Config, timeoutMs: number, done: Callback): void;
  deleteTopic(topic: string, timeoutMs: number, done: Callback): void;
  disconnect(): void;
}

export interface Rdkafka {
  Producer: new (config: Config) => Producer;
  KafkaConsumer: new (config: Config, topicConfig?: Config) => Consumer;
  AdminClient: { create(config: Config): AdminClient };
  CODES: { ERRORS: Record<string, number> };
}

export function findRdkafka(): Rdkafka | undefined {
  const require = createRequire(import.meta.url);
  try {
    require.resolve('node-rdkafka');
  } catch {
    return undefined;
  }
  try {
    return require('node-rdkafka');
  } catch (error) {
    throw new InputError(
      `node-rdkafka is installed, but not built for this Node: ${messageOf(error).split('\n')[0]}. Run \`npm pkg set allowScripts.node-rdkafka=true --json && npm rebuild node-rdkafka\`; docs/kafka.md has more`,
    );
  }
}

export function call<T = void>(start: (done: Callback<T>) => void): Promise<T> {
  return new Promise((resolve, reject) => start((error, result) => (error ? reject(error) : resolve(result))));
}
