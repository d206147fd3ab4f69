import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { SortedSpool } from '../../src/batch/sorted-spool.js';
import { corpusSource } from '../../src/sources/corpus.js';

const T = Date.parse('2009-06-01T00:00Z');
const post = (text, createdAtMs, more = {}) => ({ kind: 'post', post: { id: text, text, createdAtMs, ...more } });
afterEach(() => vi.restoreAllMocks());

async function send(rows, pace = {}, onBatch = () => {}) {
  const stop = new AbortController();
  const sent = [];
  const batches = (async function* () {
    yield rows;
  })();
  for await (const { records } of corpusSource(batches, pace).read(undefined, stop.signal)) {
    for (const { key, value } of records) {
      const json = JSON.parse(value);
      sent.push({ key, json, atMs: Date.parse(json?.created_at), sentAtMs: Date.now() });
    }
    onBatch(stop);
  }
  return sent;
}

it('marks the stand-in date of a row that has an id', async () => {
  const sent = await send([post('dated', T), post('undated', undefined)]);
  expect(sent.map(({ json, atMs }) => [atMs, json.undated])).toEqual([
    [T, undefined],
    [T, true],
  ]);
});

it('sorts stably across many runs', () => {
  const text = fc.oneof({ weight: 30, arbitrary: fc.string({ unit: 'grapheme' }) }, fc.constant('é'.repeat(40_000)));
  fc.assert(
    fc.property(fc.array(fc.record({ rank: fc.nat(9), text }), { maxLength: 200, size: 'max' }), (entries) => {
      const spool = new SortedSpool(300);
      for (const { rank, text } of entries) spool.add(rank, text);
      expect(Array.from(spool.sorted(), ({ rank, text }) => ({ rank, text }))).toEqual(
        entries.toSorted((a, b) => a.rank - b.rank),
      );
      spool.close();
    }),
    { seed: 2, numRuns: 40 },
  );
});

it('sends in date order, and gives undated rows the newest date that is not in the future', async () => {
  const future = Date.parse('2099-01-01');
  const sent = await send([
    post('undated'),
    post('b\tb', T + 5),
    { kind: 'skip', reason: 'control' },
    post('2099', future),
    post('a', T),
  ]);
  expect(sent.map(({ key, atMs }) => [key, atMs])).toEqual([
    ['a', T],
    ['b\tb', T + 5],
    ['2099', future],
    ['undated', T + 5],
  ]);
});

it('dates a corpus with no dates now, and gives ids that no other replay gives', async () => {
  vi.spyOn(Date, 'now').mockReturnValue(T);
  const rows = [post('same', undefined, { id: undefined }), post('same', undefined, { id: undefined })];
  const sent = [...(await send(rows)), ...(await send(rows))];
  expect(new Set(sent.map(({ key }) => key)).size).toBe(4);
  for (const { key, json, atMs } of sent) expect([json.id, atMs]).toEqual([key, T]);
});

it('sends an edit after its original, and a delete right after its post', async () => {
  const rows = [
    { kind: 'delete', id: 'a' },
    { kind: 'delete', id: 'gone' },
    post('b', T + 1),
    post('b2', T + 1, { id: 'b', editedAtMs: T + 9 }),
    post('a', T),
  ];
  const sent = await send(rows);
  expect(sent.map(({ key, json }) => `${key}:${json?.text}`)).toEqual([
    'a:a',
    'a:undefined',
    'b:b',
    'b:b2',
    'gone:undefined',
  ]);
  expect(Date.parse(sent[3].json.edited_at)).toBe(T + 9);
});

it('retimes a flat-out replay to end now', async () => {
  vi.spyOn(Date, 'now').mockReturnValue(T + 1e9);
  expect((await send([post('a', T), post('b', T + 5000)], { retime: true })).map(({ atMs }) => atMs)).toEqual([
    T + 1e9 - 5000,
    T + 1e9,
  ]);
});

it.each([
  [{ rate: 10 }, [0, 100, 200]],
  [{ speed: 1000 }, [0, 60, 240]],
])('paces at %j, and sends nothing before its new date', async (pace, offsets) => {
  const sent = await send([post('a', T), post('b', T + 60_000), post('c', T + 240_000)], { ...pace, retime: true });
  expect(sent.map(({ atMs }) => atMs - sent[0].atMs)).toEqual(offsets);
  for (const { atMs, sentAtMs } of sent) expect(sentAtMs).toBeGreaterThanOrEqual(atMs);
});

it('stops in the middle of a long wait', async () => {
  expect(
    await send([post('a', T), post('b', T + 1e10)], { speed: 1 }, (stop) => setTimeout(() => stop.abort(), 20)),
  ).toHaveLength(1);
});
