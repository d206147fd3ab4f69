import fc from 'fast-check';
import { expect, it } from 'vitest';
import { JsonDecoder } from '../../src/formats/json/json-decoder.js';
import { jsonPruner } from '../../src/formats/json/json-pruner.js';
import { createRecordDecoder } from '../../src/formats/records/record-decoder.js';

const padding = 'x'.repeat(1000);
const decode = (json, options = {}) => createRecordDecoder(options).decode({ key: null, value: Buffer.from(json) });

it('reads the same post from a status whatever its unread members and its text hold', () => {
  const text = fc
    .array(fc.constantFrom(',"url":"a"', ',"place":{', '"', '\\', '}', ']', ', ', 'word'))
    .map((parts) => parts.join(''));
  const status = fc.record({
    created_at: fc.constant('Fri Jan 01 09:30:00 +0000 2027'),
    entities: fc.jsonValue({ maxDepth: 10 }),
    id_str: fc.constant('7'),
    source: text.map((source) => source + padding),
    text,
    user: fc.record({ description: text, screen_name: fc.constant('ann'), followers_count: fc.integer() }),
    place: fc.jsonValue(),
    lang: fc.constant('en'),
    favorite_count: fc.nat(),
    in_reply_to_status_id: fc.option(fc.nat()),
    extended_tweet: fc.option(fc.record({ entities: text, full_text: text })),
  });
  fc.assert(
    fc.property(status, fc.option(status, { nil: undefined }), (outer, retweeted_status) => {
      const json = JSON.stringify({ ...outer, retweeted_status });
      expect(decode(json)).toEqual(new JsonDecoder({}).decode(JSON.parse(json)));
    }),
    { seed: 1 },
  );
});

it('keeps what a field mapping names, and gives the place of a fault in the whole record', () => {
  const json = JSON.stringify({ id_str: '7', text: 'hi', source: padding, user: { id: 1, description: 'a bio' } });
  expect(decode(json, { textField: 'user.description' }).post.text).toBe('a bio');
  expect(decode(`${json}}`).detail).toBe(`not valid JSON at position ${json.length}`);
});

it('finds a record valid or not whatever its length', () => {
  const members = JSON.stringify({
    favorited: false,
    entities: { urls: [{ url: 'a\\"é\u0001', indices: [0, -10.5] }], tags: [] },
    geo: null,
    place: [{}, -1],
    description: 'b',
    lang: 'en',
  }).slice(1);
  const change = fc.tuple(
    fc.nat(members.length),
    fc.nat(3),
    fc.constantFrom(...'"\\,:[]{} \t0.e-', '', ',"url":1', 'tru'),
  );
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 3 }), (changes) => {
      const tail = changes.reduce((json, [at, cut, put]) => json.slice(0, at) + put + json.slice(at + cut), members);
      const [short, long] = ['', padding].map((source) =>
        decode(`{"id_str":"7","text":"hi","user":{"screen_name":"ann"},"source":"${source}",${tail}`),
      );
      expect({ ...long, detail: undefined }).toEqual({ ...short, detail: undefined });
    }),
    { seed: 22, numRuns: 5000 },
  );
  expect(
    decode(`{"id_str":"7","text":"hi","user":{"screen_name":"ann"},"source":"${padding}","geo":tru,"lang":"en"}`)
      .reason,
  ).toBe('malformed_json');
});

it('keeps the wanted members, and leaves escaped and repeated names to JSON.parse', () => {
  const prune = jsonPruner({ a: true, b: { c: true } });
  const json = '{"x": [1, {"a": "é😀"}], "a":{"z":[-0.5]},"b":{"d":null,"c":false},"y":{}}\r\n';
  for (const given of [json, Buffer.from(json)]) expect(prune(given)).toEqual({ a: { z: [-0.5] }, b: { c: false } });
  for (const unusual of ['{"\\u0061":1}', '{"b":1,"b":{"c":2}}', '{"a":null,"a":1}'])
    expect(prune(unusual)).toBeUndefined();
  expect(
    new JsonDecoder({}).briefStatus(`{"id_str":"7","text":"a","user":{"screen_name":"b"},"source":"${padding}"}`),
  ).toEqual({ id_str: '7', text: 'a', user: { screen_name: 'b' } });
});

it.each([0, 1, 2, 3])('passes over exactly the bytes that a string may hold, %i bytes in', (offset) => {
  const prune = jsonPruner({});
  for (let byte = 0; byte < 256; byte++) {
    const json = Buffer.from(`{"a":"${'\xff'.repeat(offset)}${String.fromCharCode(byte)}!#]"}`, 'latin1');
    expect(prune(json)).toEqual(byte < 32 || byte === 34 || byte === 92 ? undefined : {});
  }
});

it.each([
  ['not_text', '"\xff"'],
  ['too_deep', `${'['.repeat(64)}${']'.repeat(64)}`],
  [undefined, `${'['.repeat(63)}${']'.repeat(63)}`],
])('gives %s for an unread member, at any length', (reason, member) => {
  for (const source of ['', padding, padding.repeat(70)]) {
    const json = `{"id_str":"7","text":"a","user":{"screen_name":"b"},"source":"${source}","geo":${member}}`;
    expect(decode(Buffer.from(json, 'latin1')).reason).toBe(reason);
  }
});
