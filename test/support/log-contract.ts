import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Log, type LogRecord, OffsetOutOfRangeError } from '../../src/log/log.js';
import { eventually } from './cli.js';

const record = (value: string) => ({ key: `key of ${value}`, value });
const values = (records: LogRecord[]) => records.map(({ value }) => String(value));

/** What the pipeline relies on, for every implementation of the log port. */
export function logContract(open: () => Promise<Log>) {
  let log: Log;
  beforeAll(async () => {
    log = await open();
  });
  afterAll(() => log.close());

  async function newTopic(partitions = 1) {
    const name = `contract-${randomBytes(4).toString('hex')}`;
    await log.admin.createTopics([{ name, partitions, config: { 'max.message.bytes': '2000000' } }]);
    return name;
  }

  async function readAll(topic: string, partition = 0, from = 0) {
    const { end } = (await log.admin.offsets(topic))[partition];
    const reader = await log.openReader(topic);
    const records: LogRecord[] = [];
    reader.seek(partition, from);
    for (let position = from; position < end; ) {
      for (const batch of await reader.read()) {
        records.push(...batch.records);
        position = batch.nextOffset;
      }
    }
    await reader.close();
    return records;
  }

  async function write(topic: string, texts: string[], partition = 0) {
    const writer = await log.openWriter();
    await writer.write([{ topic, partition, records: texts.map(record) }]);
    await writer.close();
  }

  it('creates a topic once, counts its partitions and deletes it', async () => {
    const topic = await newTopic(3);
    await log.admin.createTopics([{ name: topic, partitions: 5, config: {} }]);
    expect(await log.admin.partitionCount(topic)).toBe(3);
    expect(await log.admin.partitionCount(`${topic}-not`)).toBeUndefined();
    await log.admin.deleteTopics([topic]);
    await eventually(async () => expect(await log.admin.partitionCount(topic)).toBeUndefined());
  });

  it('answers for a topic as soon as it is listed, while its leaders are still starting', async () => {
    for (let round = 0; round < 5; round++) {
      const name = `contract-${randomBytes(4).toString('hex')}`;
      const creating = log.admin.createTopics([{ name, partitions: 30, config: {} }]);
      while ((await log.admin.partitionCount(name)) === undefined);
      expect(await log.admin.offsets(name)).toEqual(Array(30).fill({ start: 0, end: 0 }));
      await creating;
      await log.admin.deleteTopics([name]);
    }
  });

  it('leaves the bytes of records alone until they are released', async () => {
    const topic = await newTopic();
    const texts = Array.from({ length: 3000 }, (_, index) => String(index).padEnd(1000, '.'));
    await write(topic, texts);
    const reader = await log.openReader(topic);
    const [released, kept] = [[], []];
    reader.seek(0, 0);
    while (released.length + kept.length < texts.length) {
      const records = (await reader.read(100)).flatMap((batch) => batch.records);
      if (released.length >= 1200) kept.push(...records);
      else if (released.push(...values(records))) reader.release?.();
    }
    await reader.close();
    expect([...released, ...values(kept)]).toEqual(texts);
  });

  it('keeps bytes, nulls and headers as they were', async () => {
    const topic = await newTopic(2);
    const binary = Buffer.from([0, 255, 1]);
    const writer = await log.openWriter();
    const records = [
      { key: binary, value: binary, headers: { reason: 'naïve' } },
      { key: 'gone', value: null },
      { key: null, value: '' },
    ];
    await writer.write([{ topic, partition: 1, records }]);
    await writer.close();
    const read = await readAll(topic, 1);
    expect(read.map(({ key, value }) => [key, value])).toEqual([
      [binary, binary],
      [Buffer.from('gone'), null],
      [null, Buffer.alloc(0)],
    ]);
    expect(String(read[0].headers?.reason)).toBe('naïve');
    expect(await log.admin.offsets(topic)).toEqual([
      { start: 0, end: 0 },
      { start: 0, end: 3 },
    ]);
  });

  it('takes a transaction larger than any batch, in order', async () => {
    const topic = await newTopic();
    const texts = Array.from({ length: 3000 }, (_, index) => `${index} `.padEnd(index === 7 ? 1_500_000 : 700, 'x'));
    const writer = await log.openWriter(`${topic}-writer`);
    await writer.write([{ topic, partition: 0, records: texts.map(record).map((each) => ({ ...each, key: null })) }], {
      group: topic,
      topic,
      partition: 0,
      offset: 1,
    });
    await writer.close();
    expect(values(await readAll(topic))).toEqual(texts);
  });

  it('fences an earlier writer as soon as a later one opens', async () => {
    const topic = await newTopic();
    const zombie = await log.openWriter(`${topic}-writer`);
    await zombie.write([{ topic, partition: 0, records: [record('before')] }]);
    const owner = await log.openWriter(`${topic}-writer`);
    await expect(zombie.write([{ topic, partition: 0, records: [record('zombie')] }])).rejects.toThrow();
    await owner.write([{ topic, partition: 0, records: [record('after')] }]);
    await Promise.all([zombie.close(), owner.close()]);
    expect(values(await readAll(topic))).toEqual(['before', 'after']);
  });

  it('starts mid-batch, and delivers nothing from before a seek', async () => {
    const topic = await newTopic();
    await write(topic, ['a', 'b', 'c', 'd']);
    expect(values(await readAll(topic, 0, 2))).toEqual(['c', 'd']);
    const reader = await log.openReader(topic);
    reader.seek(0, 0);
    const underWay = reader.read();
    reader.seek(0, 3);
    let batches = await underWay;
    while (batches.length === 0) batches = await reader.read();
    expect(values(batches[0].records)).toEqual(['d']);
    await reader.close();
  });

  it('says so when a position is not in the log', async () => {
    const topic = await newTopic();
    const reader = await log.openReader(topic);
    reader.seek(0, 99);
    await eventually(() => expect(reader.read()).rejects.toThrow(OffsetOutOfRangeError));
    await reader.close();
  });

  it('deals each partition to one member, and deals again when one leaves', async () => {
    const topic = await newTopic(3);
    const held: number[][] = [[], []];
    const join = (member: number) =>
      log.join(topic, topic, {
        assigned: (partitions) => held.splice(member, 1, partitions),
        lost: () => expect.unreachable(),
      });
    const first = await join(0);
    const second = await join(1);
    await eventually(() => expect(held.flat().sort()).toEqual([0, 1, 2]));
    expect(held.map((partitions) => partitions.length).sort()).toEqual([1, 2]);
    await first.leave();
    await eventually(() => expect(held[1].toSorted()).toEqual([0, 1, 2]));
    await second.leave();
  });
}
