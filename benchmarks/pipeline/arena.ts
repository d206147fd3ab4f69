import { randomBytes } from 'node:crypto';
import kafkajs, { type Admin } from 'kafkajs';
import { pino } from 'pino';
import { openKafka } from '../../src/log/connect.js';
import { openDeployment } from '../../src/log/deployment.js';
import { follow } from '../../src/log/follow.js';
import type { Log, Output, Reader } from '../../src/log/log.js';
import { type TopicNames, topicNames } from '../../src/log/names.js';
import { outputsByKey } from '../../src/log/partitioner.js';
import { idOf, type Posts } from './posts.js';

export const PARTITIONS = 6;
export const POSTS_A_SECOND = 5000;
const LOAD_BYTES_AT_ONCE = 8 << 20;

/** One set of Kafka topics. Contestants take turns on the same `posts`, and all else is made anew for each. */
export class Arena {
  readonly prefix = `bench-${randomBytes(4).toString('hex')}`;
  readonly names: TopicNames = topicNames(this.prefix);
  private readonly admin: Admin;

  private constructor(
    readonly brokers: string,
    readonly log: Log,
  ) {
    this.admin = new kafkajs.Kafka({ brokers: brokers.split(','), logLevel: kafkajs.logLevel.NOTHING }).admin();
  }

  static async open(brokers: string): Promise<Arena> {
    const cluster = {
      brokers: brokers.split(','),
      group: 'bench-harness',
      groupTimeoutMs: 10_000,
      requestTimeoutMs: 25_000,
    };
    const arena = new Arena(brokers, await openKafka(cluster, 'auto'));
    await arena.admin.connect();
    await arena.createTopics();
    return arena;
  }

  outputs(posts: Posts, from: number, to: number, dateOf: (index: number) => number): Output[] {
    const records = [];
    for (let index = from; index < to; index++) {
      records.push({ key: idOf(index), value: posts.encode(index, dateOf(index)) });
    }
    return outputsByKey(this.names.posts, PARTITIONS, records);
  }

  /** Fills `posts` with a backlog whose dates rise to the present. */
  async load(posts: Posts, count: number): Promise<void> {
    const writer = await this.log.openWriter(`${this.prefix}-loader`);
    const endMs = Date.now();
    const dateOf = (index: number): number => endMs - ((count - index) * 1000) / POSTS_A_SECOND;
    const step = Math.ceil(LOAD_BYTES_AT_ONCE / posts.encode(0, endMs).length);
    for (let from = 0; from < count; from += step) {
      await writer.write(this.outputs(posts, from, Math.min(count, from + step), dateOf));
    }
    await writer.close();
    // The first reading of the broker's new pages can cost three times as much, which no contestant should have to pay.
    const connection = { log: this.log, logger: pino({ enabled: false }) };
    for await (const _ of follow(connection, this.names.posts, new AbortController().signal, { toEnd: true }));
  }

  async ends(topic: string): Promise<number[]> {
    return (await this.log.admin.offsets(topic)).map(({ end }) => end);
  }

  async readScored(): Promise<Reader> {
    const reader = await this.log.openReader(this.names.scored);
    for (let partition = 0; partition < PARTITIONS; partition++) reader.seek(partition, 0);
    return reader;
  }

  /** Forgets all that a contestant wrote. */
  async reset(): Promise<void> {
    await this.deleteAllBut(this.names.posts);
    await this.createTopics();
  }

  async close(): Promise<void> {
    await this.deleteAllBut();
    await Promise.all([this.admin.disconnect(), this.log.close()]);
  }

  private async createTopics(): Promise<void> {
    await openDeployment({ log: this.log, logger: pino({ enabled: false }) }, this.prefix, PARTITIONS);
  }

  /** Peers make Kafka topics of their own, with the prefix somewhere in the name. */
  private async deleteAllBut(kept?: string): Promise<void> {
    const topics = await this.admin.listTopics();
    await this.log.admin.deleteTopics(topics.filter((topic) => topic.includes(this.prefix) && topic !== kept));
  }
}
