import { pino } from 'pino';
import { expect, it } from 'vitest';
import { createRecordDecoder } from '../../src/formats/records/record-decoder.js';
import { registryFrame } from '../../src/formats/records/registry-frame.js';
import { openDeployment } from '../../src/log/deployment.js';
import { MemoryLog } from '../../src/log/memory/memory-log.js';
import { kafkaSource } from '../../src/sources/kafka-source.js';

async function sentFrom(records) {
  const log = new MemoryLog();
  const deployment = await openDeployment({ log, logger: pino({ level: 'silent' }) }, 'test', 1);
  await log.admin.createTopics([{ name: 'theirs', partitions: 1, config: {} }]);
  await (await log.openWriter()).write([{ topic: 'theirs', partition: 0, records }]);
  const options = { name: 'theirs', topic: 'theirs', decoder: createRecordDecoder(), ends: [{ end: records.length }] };
  const sent = [];
  for await (const batch of kafkaSource(deployment, options).read(undefined, new AbortController().signal))
    sent.push(...batch.records);
  return sent;
}

it('keeps the schema id of a record that it cannot read, so that `resend` can read it later', async () => {
  const body = Buffer.of(2, 0xff, 0xfe);
  const schemaId = Buffer.of(1, ...Buffer.alloc(16, 0xab));
  const records = [
    { key: null, value: body, headers: { __value_schema_id: schemaId } },
    { key: body, value: null, headers: { __key_schema_id: schemaId } },
    { key: null, value: Buffer.concat([schemaId, body]), headers: { __value_schema_id: 'no id' } },
  ];
  const sent = await sentFrom(records);
  const frame = { schemaPath: 'schemas/guids/abababab-abab-abab-abab-abababababab', body };
  expect(sent.map((record) => registryFrame(record, record.value ? 'value' : 'key'))).toEqual([frame, frame, frame]);
});

it("keeps a post's reviews, so that a new deployment can read an old one's posts", async () => {
  const headers = { moodwire_reviews: '[{"topic":"all","label":"negative"}]' };
  const records = [{ key: '1', value: '{"id":"1","text":"great"}', headers: { ...headers, in_time: '1' } }];
  const sent = await sentFrom(records);
  expect(sent.map((record) => record.headers)).toEqual([headers]);
});
