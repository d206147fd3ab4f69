import { pino } from 'pino';
import { expect, it } from 'vitest';
import { createRecordDecoder } from '../../src/formats/record-decoder.js';
import { registryFrame } from '../../src/formats/registry-frame.js';
import { openDeployment } from '../../src/log/deployment.js';
import { MemoryLog } from '../../src/log/memory/memory-log.js';
import { kafkaSource } from '../../src/sources/kafka-source.js';

it('keeps the schema id of a record that it cannot read, so that `resend` can read it later', async () => {
  const log = new MemoryLog();
  const deployment = await openDeployment({ log, logger: pino({ level: 'silent' }) }, 'test', 1);
  const body = Buffer.of(2, 0xff, 0xfe);
  const schemaId = Buffer.of(1, ...Buffer.alloc(16, 0xab));
  const records = [
    { key: null, value: body, headers: { __value_schema_id: schemaId } },
    { key: body, value: null, headers: { __key_schema_id: schemaId } },
    { key: null, value: Buffer.concat([schemaId, body]), headers: { __value_schema_id: 'no id' } },
  ];
  await log.admin.createTopics([{ name: 'theirs', partitions: 1, config: {} }]);
  await (await log.openWriter()).write([{ topic: 'theirs', partition: 0, records }]);

  const options = { name: 'theirs', topic: 'theirs', decoder: createRecordDecoder(), ends: [{ end: 3 }] };
  const sent = [];
  for await (const batch of kafkaSource(deployment, options).read(undefined, new AbortController().signal))
    sent.push(...batch.records);
  const frame = { schemaPath: 'schemas/guids/abababab-abab-abab-abab-abababababab', body };
  expect(sent.map((record) => registryFrame(record, record.value ? 'value' : 'key'))).toEqual([frame, frame, frame]);
});

it("keeps a post's reviews, so that a new deployment can read an old one's posts", async () => {
  const log = new MemoryLog();
  const deployment = await openDeployment({ log, logger: pino({ level: 'silent' }) }, 'test', 1);
  const headers = { moodwire_reviews: '[{"topic":"all","label":"negative"}]' };
  const records = [{ key: '1', value: '{"id":"1","text":"great"}', headers: { ...headers, in_time: '1' } }];
  await log.admin.createTopics([{ name: 'old.posts', partitions: 1, config: {} }]);
  await (await log.openWriter()).write([{ topic: 'old.posts', partition: 0, records }]);
  const options = { name: 'old', topic: 'old.posts', decoder: createRecordDecoder(), ends: [{ end: 1 }] };
  const sent = [];
  for await (const batch of kafkaSource(deployment, options).read(undefined, new AbortController().signal))
    sent.push(...batch.records);
  expect(sent.map((record) => record.headers)).toEqual([headers]);
});
