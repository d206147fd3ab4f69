import { once } from 'node:events';
import { createServer } from 'node:http';
import avro from 'avsc';
import { afterAll, beforeEach, expect, it } from 'vitest';
import { createRecordDecoder } from '../../src/formats/records/record-decoder.js';

const USER = { type: 'record', name: 'User', fields: [{ name: 'ScreenName', type: ['null', 'string'] }] };
const STATUS = {
  type: 'record',
  name: 'Status',
  fields: [
    { name: 'Id', type: ['null', 'long'] },
    { name: 'Text', type: ['null', 'string'] },
    { name: 'CreatedAt', type: ['null', { type: 'long', logicalType: 'timestamp-millis' }] },
    { name: 'User', type: 'User' },
    { name: 'Tags', type: { type: 'array', items: 'long' } },
  ],
};
const GUID = '00112233-4455-6677-8899-aabbccddeeff';
const SCHEMAS = {
  '/schemas/ids/1': { schema: JSON.stringify(STATUS), references: [{ name: 'User', subject: 'user', version: 1 }] },
  '/subjects/user/versions/1': { schema: JSON.stringify(USER) },
  '/schemas/ids/2': { schemaType: 'JSON', schema: '{}' },
  [`/schemas/guids/${GUID}`]: { schemaType: 'JSON', schema: '{}' },
  '/schemas/ids/5': {
    schema: JSON.stringify({
      type: 'record',
      name: 'posts-value',
      namespace: 'acme.social-2',
      aliases: ['old name'],
      fields: [
        { name: 'id', type: ['int', 'long', 'string'], default: '' },
        { name: 'full-text', type: ['string', 'null'], default: null },
        { name: 'lang', type: { type: 'enum', name: 'Lang', symbols: ['en', 'pt-BR'], default: 'none' } },
        { name: '2nd', type: ['null', 'posts-value'], default: 'null' },
      ],
    }),
  },
  '/schemas/ids/3': { schemaType: 'PROTOBUF', schema: '' },
  '/schemas/ids/4': { schema: '{"type":"record","name":"Key","fields":[{"name":"StatusId","type":"long"}]}' },
};

let outages = 0;
let requests = 0;
const server = createServer((request, response) => {
  requests++;
  const schema = SCHEMAS[request.url.split('?')[0]];
  const isKnown = request.headers.authorization === `Basic ${btoa('ann:secret')}`;
  response.statusCode = outages-- > 0 ? 503 : !isKnown ? 401 : schema ? 200 : 404;
  // Like a registry from before GUIDs, it serves that path only for the one that it is given above.
  const isServed = /^\/(schemas\/ids|subjects)\//.test(request.url);
  const error = isServed ? { error_code: 40403 } : { error_code: 404, message: 'HTTP 404 Not Found' };
  response.end(
    request.url.startsWith('/site/') ? '<html>' : JSON.stringify(response.statusCode === 200 ? schema : error),
  );
}).listen(0, '127.0.0.1');
await once(server, 'listening');
afterAll(() => server.close());
beforeEach(() => {
  outages = 0;
  requests = 0;
});

const options = { schemaRegistry: `http://127.0.0.1:${server.address().port}`, schemaRegistryAuth: 'ann:secret' };
const frame = (id, ...parts) => Buffer.concat([Buffer.of(0, 0, 0, 0, id), ...parts.map((part) => Buffer.from(part))]);
const encoded = (type, value) => avro.Type.forSchema(type).toBuffer(value);

function long(value) {
  const bytes = [];
  for (let rest = value << 1n; rest > 0n; rest >>= 7n) bytes.push(Number(rest & 127n) | (rest > 127n ? 128 : 0));
  return bytes;
}

const ID = 1050118621198921728n + 1n;
const status = (tags) =>
  frame(
    1,
    [2],
    long(ID),
    [2],
    encoded('string', 'hi'),
    [2],
    long(1798795800000n),
    encoded(USER, { ScreenName: 'ann' }),
    tags,
  );

async function decodeAll(records, extra = {}, signal = new AbortController().signal) {
  const decoder = createRecordDecoder({ ...options, ...extra });
  const whole = records.map((record) => ({ key: null, value: null, ...record }));
  await decoder.prepare(whole, signal);
  await decoder.prepare(whole, signal);
  return whole.map((record) => decoder.decode(record));
}

it('reads Avro with references and 64-bit ids, and fetches each schema once', async () => {
  const decoded = await decodeAll([
    { value: status([4, 2, 4, 0]) },
    { value: status([0]) },
    { key: frame(4, long(ID)) },
  ]);
  const post = {
    kind: 'post',
    post: {
      id: String(ID),
      text: 'hi',
      createdAtMs: 1798795800000,
      author: 'ann',
      url: `https://x.com/ann/status/${ID}`,
    },
  };
  expect(decoded).toEqual([post, post, { kind: 'delete', id: String(ID) }]);
  expect(requests).toBe(3);
});

it('reads JSON Schema bodies, named by id, by GUID or in a header', async () => {
  const body = Buffer.from('{"text":"hi"}');
  const guid = Buffer.from(`01${GUID.replaceAll('-', '')}`, 'hex');
  const decoded = await decodeAll([
    { value: frame(2, body) },
    { value: Buffer.concat([guid, body]) },
    { value: body, headers: { __value_schema_id: guid } },
  ]);
  expect(decoded.map((one) => one.post.text)).toEqual(['hi', 'hi', 'hi']);
  expect(createRecordDecoder().decode({ key: null, value: frame(2, body) }).post.text).toBe('hi');
});

it('waits out an outage', async () => {
  outages = 2;
  const causes = [];
  const [decoded] = await decodeAll([{ value: status([0]) }], { onRegistryRetry: (cause) => causes.push(cause) });
  expect(decoded.kind).toBe('post');
  expect(causes).toHaveLength(2);
});

it('stops waiting when told to', async () => {
  outages = 1000;
  const stop = new AbortController();
  await expect(
    decodeAll([{ value: status([0]) }], { onRegistryRetry: () => stop.abort() }, stop.signal),
  ).rejects.toThrow(/abort/);
});

it('fails, and rejects no record, on a wrong password', async () => {
  await expect(decodeAll([{ value: status([0]) }], { schemaRegistryAuth: 'ann:wrong' })).rejects.toThrow(
    /refused access/,
  );
});

it('rejects unknown schemas, Protobuf, and bodies that do not fit', async () => {
  const decoded = await decodeAll(
    [frame(9, 'x'), frame(3, 'x'), frame(1, [2]), status(long(2n ** 31n))].map((value) => ({ value })),
  );
  expect(decoded.map((one) => one.reason)).toEqual([
    'unknown_schema',
    'unknown_schema',
    'malformed_avro',
    'malformed_avro',
  ]);
});

it.each(['/api', '/site'])('fails, and rejects no record, on a URL with the wrong path %s', async (path) => {
  const schemaRegistry = options.schemaRegistry + path;
  for (const value of [status([0]), Buffer.alloc(20, 1)])
    await expect(decodeAll([{ value }], { schemaRegistry })).rejects.toThrow(
      /is no schema registry.*--schema-registry/,
    );
});

it('rejects only the record whose GUID an older registry cannot look up', async () =>
  expect(await decodeAll([{ value: Buffer.alloc(20, 1) }, { value: status([0]) }])).toMatchObject([
    { reason: 'unknown_schema' },
    { kind: 'post' },
  ]));

it('reads schemas whose defaults and names only the registry accepts', async () => {
  const value = frame(5, [2], long(ID), [0], encoded('string', 'hi'), [2, 0]);
  expect(await decodeAll([{ value }])).toEqual([{ kind: 'post', post: { id: String(ID), text: 'hi', lang: 'pt-br' } }]);
});
