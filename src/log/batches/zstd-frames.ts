const MAGIC = 0xfd2fb528;
const WINDOW_AT = 5;
const LEAST_WINDOW_LOG = 10;
const MOST_BLOCK_BYTES = 128 << 10;
/** As much as the largest batch costs with a window of 8 MB, the most that encoders are advised to use. */
const MOST_MOVED_BYTES = 2 ** 33;

enum Flag {
  Checksum = 0x04,
  SingleSegment = 0x20,
}

enum Block {
  Repeated = 1,
  Compressed = 2,
}

/** A block's header holds a mark on the last one, its kind and its size. */
function blocksFrom(bytes: Buffer, start: number): { end: number; count: number; mostBytes: number } {
  const blocks = { end: start, count: 0, mostBytes: 0 };
  for (let isLast = false; !isLast; blocks.count++) {
    const header = bytes.readUIntLE(blocks.end, 3);
    const [kind, size] = [(header >> 1) & 3, header >> 3];
    isLast = (header & 1) === 1;
    blocks.end += 3 + (kind === Block.Repeated ? 1 : size);
    blocks.mostBytes += kind === Block.Compressed ? MOST_BLOCK_BYTES : size;
  }
  return blocks;
}

/**
 * Copies of the frames, each with a window no larger than its blocks can fill. A streaming producer asks for megabytes
 * however small its batch, and fzstd sets all of that aside, and moves it after every block.
 */
export function* zstdFrames(packed: Buffer, checkWindow: (bytes: number) => void): Generator<Buffer> {
  let movedBytes = 0;
  for (let rest = Buffer.from(packed); rest.length > 0; ) {
    if (rest.readUInt32LE(0) !== MAGIC) throw new RangeError('it is not in zstd');
    const flags = rest[4];
    const hasWindow = !(flags & Flag.SingleSegment);
    const sizeAt = WINDOW_AT + Number(hasWindow) + [0, 1, 2, 4][flags & 3];
    const sizeBytes = [Number(!hasWindow), 2, 4, 8][flags >> 6];
    const { end, count, mostBytes } = blocksFrom(rest, sizeAt + sizeBytes);
    if (hasWindow) {
      const enough = Math.max(0, Math.ceil(Math.log2(mostBytes)) - LEAST_WINDOW_LOG);
      rest[WINDOW_AT] = Math.min(rest[WINDOW_AT], enough << 3);
    }
    // A single segment's window is its whole size.
    const windowBytes = hasWindow
      ? 2 ** (LEAST_WINDOW_LOG + (rest[WINDOW_AT] >> 3))
      : rest.readUIntLE(sizeAt, Math.min(sizeBytes, 6));
    checkWindow(windowBytes);
    movedBytes += count * windowBytes;
    if (movedBytes > MOST_MOVED_BYTES) throw new RangeError('it has too many blocks for the size of its window');
    const length = end + (flags & Flag.Checksum ? 4 : 0);
    yield rest.subarray(0, length);
    rest = rest.subarray(length);
  }
}
