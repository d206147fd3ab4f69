import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { FlatJsonParser } from '../../src/formats/json/flat-json.js';

const RECORD = '{"id":"7","text":"a \\"b\\" \\u00e9 é","likes":-1.5,"lang":null,"repost":true}';

function trained() {
  const parser = new FlatJsonParser();
  for (let count = 0; count < 1000; count++) parser.parse(RECORD);
  return parser;
}

const outcome = (parse) => {
  try {
    return JSON.stringify(parse());
  } catch (error) {
    return error.message;
  }
};

it('reads the records of a feed without parsing them whole', () => {
  const parser = trained();
  const other = '{"id": null, "text": "b", "likes": 0, "lang": "en", "repost": false}';
  const parse = vi.spyOn(JSON, 'parse');
  expect(parser.parse(other)).toEqual({ id: null, text: 'b', likes: 0, lang: 'en', repost: false });
  expect(parse).not.toHaveBeenCalledWith(other);
  parse.mockRestore();
});

it('gives what JSON.parse gives, or its error, however a record is changed', () => {
  const parser = trained();
  const put = fc.constantFrom(...'"\\,:[]{} \t\n0.e-u\u0001\u2028', '', ',"id":1', '"__proto__":1,', 'tru');
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(RECORD.length), fc.nat(3), put), { maxLength: 3 }), (changes) => {
      const json = changes.reduce((text, [at, cut, more]) => text.slice(0, at) + more + text.slice(at + cut), RECORD);
      expect(outcome(() => parser.parse(json))).toBe(outcome(() => JSON.parse(json)));
    }),
    { seed: 3, numRuns: 10_000 },
  );
});
