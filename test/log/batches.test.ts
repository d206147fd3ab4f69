import { gzipSync } from 'node:zlib';
import { crc32c } from '@node-rs/crc32';
import fc from 'fast-check';
import lz4 from 'lz4js';
import snappy from 'snappyjs';
import { describe, expect, it } from 'vitest';
import { decompress, MOST_UNPACKED_BYTES } from '../../src/log/batches/decompress.js';
import { FetchedBatches, UnreadableBatchError } from '../../src/log/batches/fetched-batches.js';
import { At, Attribute } from '../../src/log/batches/layout.js';
import { writeBatch } from '../../src/log/batches/write-batch.js';
import { zstdFrames } from '../../src/log/batches/zstd-frames.js';

const ORIGIN = {
  producerId: 7n,
  producerEpoch: 1,
  sequence: 0,
  isTransactional: false,
  timestampMs: 1_700_000_000_000,
};
const SEEDED = { seed: 16, numRuns: 300 };

/** A few records at a time, as a processor takes them. */
function readBatches(bytes: Buffer, offset: number, aborted, mostRecords = 2) {
  const fetched = new FetchedBatches(bytes, offset, aborted);
  const read = { records: [], nextOffset: offset };
  while (!fetched.isDone) {
    const { records, nextOffset } = fetched.take(mostRecords);
    expect(records.length).toBeLessThanOrEqual(mostRecords);
    read.records.push(...records);
    read.nextOffset = nextOffset;
  }
  return read;
}

/** Gives changed bytes their right length and checksum again. */
function sealed(batch: Buffer) {
  batch.writeInt32BE(batch.length - At.LeaderEpoch, At.Length);
  batch.writeUInt32BE(crc32c(batch.subarray(At.Attributes)), At.Checksum);
  return batch;
}

/** A batch as a broker stores it. */
function stored(offset: number, values: string[], { producerId = 7n, attributes = 0 } = {}) {
  const records = values.map((value) => ({ key: null, value }));
  const { bytes } = writeBatch(records, 0, 1e6, { ...ORIGIN, producerId });
  bytes.writeBigInt64BE(BigInt(offset), At.BaseOffset);
  bytes.writeInt16BE(attributes, At.Attributes);
  return sealed(bytes);
}

const withBody = (batch: Buffer, body: Uint8Array) => sealed(Buffer.concat([batch.subarray(0, At.Records), body]));
const valuesOf = ({ records }) => records.map(({ value }) => String(value));
const asBuffer = (data) => (data === null ? null : Buffer.from(data));

/** Cuts records into batches, and stores them end to end. */
function storedAll(records, mostBytes: number) {
  const batches: Buffer[] = [];
  for (let from = 0; from < records.length; ) {
    const { bytes, count } = writeBatch(records, from, mostBytes, ORIGIN);
    if (count > 1) expect(bytes.length).toBeLessThanOrEqual(mostBytes);
    bytes.writeBigInt64BE(BigInt(from), At.BaseOffset);
    batches.push(bytes);
    from += count;
  }
  return batches;
}

const text = fc.string({ unit: 'grapheme', maxLength: 200, size: 'max' });
const field = fc.oneof(fc.constant(null), text, fc.uint8Array({ maxLength: 9000, size: 'large' }).map(Buffer.from));
const headers = fc.option(fc.dictionary(fc.string(), text, { minKeys: 1, maxKeys: 3 }), { nil: undefined });
const someRecords = fc.array(fc.record({ key: field, value: field, headers }), { minLength: 1, maxLength: 8 });

describe('record batches', () => {
  it('read back as they were written, however they are cut into batches', () => {
    const property = fc.property(someRecords, fc.integer({ min: 1, max: 5000 }), (records, mostBytes) => {
      const read = readBatches(Buffer.concat(storedAll(records, mostBytes)), 0, []);
      const hex = (data) => asBuffer(data)?.toString('hex');
      const plain = ({ key, value, headers }) => [hex(key), hex(value), Object.entries(headers ?? {}).map(String)];
      expect(read.records.map(plain)).toEqual(records.map(plain));
      expect(read.records.map(({ offset }) => offset)).toEqual([...records.keys()]);
      expect([read.nextOffset, read.records[0].timestampMs]).toEqual([records.length, ORIGIN.timestampMs]);
    });
    fc.assert(property, SEEDED);
  });

  it('are the same bytes from packed records as from listed ones', () => {
    const pairs = fc.array(fc.tuple(fc.string(), fc.string({ maxLength: 99 })), { minLength: 1, size: 'large' });
    const property = fc.property(pairs, (pairs) => {
      let end = 0;
      const ends = pairs.flat().map((part) => (end += part.length));
      const packed = { length: pairs.length, bytes: Buffer.from(pairs.flat().join('')), ends };
      const listed = pairs.map(([key, value]) => ({ key, value: value || null }));
      expect(storedAll(packed, 1e6)[0].equals(storedAll(listed, 1e6)[0])).toBe(true);
      const read = readBatches(Buffer.concat(storedAll(packed, 300)), 0, [], 50).records;
      expect(read.map(({ key, value }) => ({ key: String(key), value: value && String(value) }))).toEqual(listed);
    });
    fc.assert(property, { ...SEEDED, numRuns: 40 });
  });

  it('give the whole batches before a cut, wherever it falls', () => {
    const batches = [stored(0, ['a', 'b']), stored(2, ['c']), stored(3, ['d', 'e'])];
    const bytes = Buffer.concat(batches);
    for (let cut = 0; cut < bytes.length; cut++) {
      const count = cut < batches[0].length ? 0 : cut < batches[0].length + batches[1].length ? 2 : 3;
      const read = readBatches(bytes.subarray(0, cut), 0, []);
      expect([valuesOf(read), read.nextOffset]).toEqual([['a', 'b', 'c'].slice(0, count), count]);
    }
  });

  it('stop at a batch with any bit changed under its checksum, and never pass over it', () => {
    const [sound, other] = [stored(0, ['a']), stored(1, ['b', 'c'])];
    for (let bit = 8 * At.Version; bit < 8 * other.length; bit++) {
      const damaged = Buffer.from(other);
      damaged[bit >> 3] ^= 1 << (bit & 7);
      const read = readBatches(Buffer.concat([sound, damaged, stored(3, ['d'])]), 0, []);
      expect([valuesOf(read), read.nextOffset]).toEqual([['a'], 1]);
      expect(() => readBatches(damaged, 1, [])).toThrow(/^the batch at offset 1 cannot be read/);
    }
  });

  it.each([
    ['no codec', 0, (body) => body],
    ['gzip', 1, gzipSync],
    ['snappy', 2, snappy.compress],
    ['lz4', 3, (body) => Buffer.from(lz4.compress(body))],
    // One frame of one stored block.
    [
      'zstd',
      4,
      (body) => Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0, (body.length << 3) | 1, body.length >> 5, 0, ...body]),
    ],
  ])('give records or a refusal for damage under a right checksum, with %s', (_, codec, pack) => {
    const values = ['first post, first post', 'second post, second post', ''];
    const plain = stored(0, values, { attributes: codec });
    const batch = withBody(plain, pack(plain.subarray(At.Records)));
    expect(valuesOf(readBatches(batch, 0, []))).toEqual(values);
    const change = fc.tuple(fc.integer({ min: At.Count, max: batch.length - 1 }), fc.nat(255));
    let refusals = 0;
    const property = fc.property(fc.array(change, { minLength: 1, maxLength: 3 }), fc.nat(3), (changes, cut) => {
      const damaged = Buffer.from(batch);
      for (const [at, byte] of changes) damaged[at] = byte;
      try {
        const bytes = sealed(damaged.subarray(0, damaged.length - cut));
        const { records, nextOffset } = readBatches(bytes, 0, []);
        // A reader that was stopped short fetches the same batch again.
        if (nextOffset < values.length) readBatches(bytes, nextOffset, []);
        expect(records.length).toBeLessThanOrEqual(values.length);
      } catch (error) {
        expect(error).toBeInstanceOf(UnreadableBatchError);
        refusals++;
      }
    });
    fc.assert(property, SEEDED);
    expect(refusals).toBeGreaterThan(100);
  });

  it('refuse a batch that unpacks past the limit', () => {
    const megabyte = gzipSync(Buffer.alloc(1 << 20));
    const body = Buffer.concat(Array((MOST_UNPACKED_BYTES >> 20) + 1).fill(megabyte));
    expect(() => readBatches(withBody(stored(0, ['a'], { attributes: 1 }), body), 0, [])).toThrow(/134217728 bytes/);
  });

  it('refuse a zstd frame that asks for a gigabyte, or would move its window for minutes, wherever it stands', () => {
    const empty = [0x28, 0xb5, 0x2f, 0xfd, 0, 0, 1, 0, 0];
    const read = (bytes) => () => decompress(4, Buffer.from([...empty, ...bytes]));
    expect(read([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0x40, 1, 0, 0])).toThrow(/134217728 bytes/);
    const blocks = Array(1000).fill([4, 0, 0]).flat();
    expect(read([0x28, 0xb5, 0x2f, 0xfd, 0, 17 << 3, ...blocks, 1, 0, 0])).toThrow(/too many blocks/);
  });

  it('give a small zstd batch a small window, whatever its producer asked for', () => {
    const packed = Buffer.from('KLUv/QRYpQAAaGEgZmluZSBwb3N0LCABAHqgml8ByGBn', 'base64');
    expect([packed, ...zstdFrames(packed, () => {})].map((frame) => 1024 << (frame[5] >> 3))).toEqual([
      2 << 20,
      128 << 10,
    ]);
    expect(String(decompress(4, Buffer.concat([packed, packed])))).toBe('a fine post, '.repeat(100));
  });

  it('leave out markers, and both of two aborted transactions that a fetch starts inside', () => {
    const inTransaction = (offset: number, value: string, producerId: bigint, more = 0) =>
      stored(offset, [value], { producerId, attributes: Attribute.Transactional | more });
    const big = 2n ** 60n;
    const bytes = Buffer.concat([
      inTransaction(30, 'aborted', 2n),
      inTransaction(31, 'aborted', big),
      inTransaction(32, 'of another producer', big + 1n),
      inTransaction(33, 'marker', big, Attribute.Control),
      inTransaction(34, 'after the marker', big),
      inTransaction(35, 'aborted', 2n),
      inTransaction(36, 'before its abort', 3n),
      inTransaction(37, 'marker', 3n, Attribute.Control),
      inTransaction(38, 'aborted', 3n),
    ]);
    const aborted = [
      { producerId: 3n, firstOffset: 38 },
      { producerId: big, firstOffset: 10 },
      { producerId: 2n, firstOffset: 20 },
    ];
    const read = readBatches(bytes, 30, aborted);
    expect([valuesOf(read), read.nextOffset]).toEqual([
      ['of another producer', 'after the marker', 'before its abort'],
      39,
    ]);
  });

  it('pass the offsets of a batch that compaction emptied, beyond 32 bits too', () => {
    const emptied = stored(2 ** 40, ['a', 'b', 'c']).subarray(0, At.Records);
    emptied.writeInt32BE(0, At.Count);
    expect(readBatches(sealed(emptied), 2 ** 40, [])).toEqual({ records: [], nextOffset: 2 ** 40 + 3 });
  });
});
