import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import kafkajs, { type Admin } from 'kafkajs';
import { inject } from 'vitest';
import { type KafkaDriver, openKafka } from '../../src/log/connect.js';
import { findRdkafka } from '../../src/log/rdkafka/library.js';
import { available } from './requirements.js';

/** The shared broker. Tests keep apart by their prefixes. */
export const brokers = inject('brokers');

export const hasKafka = brokers !== '';

/** `auto` is what a plain install runs. */
export const DRIVERS = (['auto', 'rdkafka'] as const).filter(
  (driver) => driver === 'auto' || available('node-rdkafka (`npm run rdkafka`)', findRdkafka() !== undefined),
);

export const newPrefix = () => `t${randomBytes(4).toString('hex')}`;

export interface KcatRecord {
  partition: number;
  offset: number;
  key: string | null;
  payload: string | null;
  /** Names and values in turn. */
  headers?: string[];
}

/** A Kafka topic's committed records, as a client that shares nothing with moodwire reads them. */
export async function kcat(topic: string, cluster = brokers, isolation = 'read_committed') {
  const settings = [`isolation.level=${isolation}`, 'fetch.wait.max.ms=20'].flatMap((setting) => ['-X', setting]);
  const child = spawn('kcat', ['-C', '-b', cluster, '-t', topic, '-e', '-q', '-J', ...settings], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const records: KcatRecord[] = [];
  for await (const line of createInterface({ input: child.stdout })) records.push(JSON.parse(line));
  const [status] = await closed;
  if (status !== 0) throw new Error(`kcat could not read ${topic}`);
  return records;
}

/** Each key's last value, as compaction would leave it. */
export function latest(records: KcatRecord[]) {
  const values = new Map(records.map(({ key, payload }) => [key, payload]));
  return [...values.values()].flatMap((payload) => (payload === null ? [] : [JSON.parse(payload)]));
}

export const clusterAt = (addresses: string) => ({
  brokers: addresses.split(','),
  group: 'tests',
  groupTimeoutMs: 6000,
  requestTimeoutMs: 25_000,
});

export const openLog = (driver: KafkaDriver = 'auto', cluster = brokers) => openKafka(clusterAt(cluster), driver);

/** For what the log port does not do: trimming, growing and reconfiguring Kafka topics. */
export async function withAdmin<T>(work: (admin: Admin) => Promise<T>, cluster = brokers) {
  const admin = new kafkajs.Kafka({ brokers: cluster.split(','), logLevel: kafkajs.logLevel.NOTHING }).admin();
  await admin.connect();
  return work(admin).finally(() => admin.disconnect());
}
