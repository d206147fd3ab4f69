import { gunzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import lz4 from 'lz4js';
import snappy from 'snappyjs';
import { zstdFrames } from './zstd-frames.js';

/** Producers keep a batch near 1 MB, but a few kilobytes can be made to unpack to gigabytes. */
export const MOST_UNPACKED_BYTES = 128 << 20;
/** Java's producer wraps snappy blocks in a stream that starts so; librdkafka sends one bare block. */
const SNAPPY_STREAM_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const SNAPPY_STREAM_HEADER_BYTES = 16;
const LZ4_MAGIC = 0x184d2204;
/** The top bit of a block's length marks one that is not compressed. */
const LZ4_STORED = 2 ** 31;

enum Lz4Flag {
  ContentSize = 0x08,
  BlockChecksum = 0x10,
}

type Codec = (packed: Buffer, add: (part: Uint8Array) => void) => void;

function refuseOverLimit(bytes: number): number {
  if (bytes > MOST_UNPACKED_BYTES) throw new RangeError(`it unpacks to over ${MOST_UNPACKED_BYTES} bytes`);
  return bytes;
}

function snappyBlocks(packed: Buffer): Buffer[] {
  if (!packed.subarray(0, SNAPPY_STREAM_MAGIC.length).equals(SNAPPY_STREAM_MAGIC)) return [packed];
  const blocks: Buffer[] = [];
  for (let at = SNAPPY_STREAM_HEADER_BYTES; at < packed.length; at += 4 + packed.readUInt32BE(at)) {
    blocks.push(packed.subarray(at + 4, at + 4 + packed.readUInt32BE(at)));
  }
  return blocks;
}

/** lz4js's own walk of a frame misplaces block checksums, and spins for minutes on a wrong length. */
function unpackLz4(frame: Buffer): Buffer {
  if (frame.readUInt32LE(0) !== LZ4_MAGIC) throw new RangeError('it is not in lz4');
  const flags = frame[4];
  const blocks: { bytes: Buffer; isStored: boolean }[] = [];
  for (let at = flags & Lz4Flag.ContentSize ? 15 : 7; frame.readUInt32LE(at) !== 0; ) {
    const length = frame.readUInt32LE(at) % LZ4_STORED;
    blocks.push({ bytes: frame.subarray(at + 4, at + 4 + length), isStored: frame.readUInt32LE(at) >= LZ4_STORED });
    at += 4 + length + (flags & Lz4Flag.BlockChecksum ? 4 : 0);
  }
  const blockBytes = 4 ** (4 + ((frame[5] >> 4) & 7));
  const unpacked = Buffer.alloc(refuseOverLimit(blocks.length * blockBytes));
  let end = 0;
  for (const { bytes, isStored } of blocks)
    end = isStored ? end + bytes.copy(unpacked, end) : lz4.decompressBlock(bytes, unpacked, 0, bytes.length, end);
  return unpacked.subarray(0, end);
}

/** By the number in a batch's attributes. None needs a compiler. */
const CODECS: Record<number, Codec | undefined> = {
  1: (packed, add) => add(gunzipSync(packed, { maxOutputLength: MOST_UNPACKED_BYTES })),
  2: (packed, add) => {
    for (const block of snappyBlocks(packed)) add(snappy.uncompress(block, MOST_UNPACKED_BYTES));
  },
  3: (packed, add) => add(unpackLz4(packed)),
  4: (packed, add) => {
    for (const frame of zstdFrames(packed, refuseOverLimit)) new Decompress(add).push(frame, true);
  },
};

export function decompress(codec: number, packed: Buffer): Buffer {
  if (codec === 0) return packed;
  const unpack = CODECS[codec];
  if (!unpack) throw new RangeError(`it names the unknown codec ${codec}`);
  const parts: Uint8Array[] = [];
  let bytes = 0;
  unpack(packed, (part) => {
    bytes = refuseOverLimit(bytes + part.length);
    parts.push(part);
  });
  return Buffer.concat(parts);
}
