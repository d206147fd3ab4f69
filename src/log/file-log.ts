import { mkdir, open, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { InputError } from '../errors.js';
import { readFault } from '../formats/files/small-file.js';
import { noteLength } from './file-length.js';
import type { Batch, LogRecord, OffsetRange, Reader, Writer } from './log.js';

const LOOK_EVERY_MS = 200;
/** Each record lies between these two, as in RFC 7464, so one that a crash cut short is told from one that is damaged. */
const [OPENING, ENDING] = [0x1e, 0x0a];
const SUM_DIGITS = 8;

const sumOf = (value: string | Buffer): string => crc32(value).toString(16).padStart(SUM_DIGITS, '0');

async function sizeOf(path: string): Promise<number> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw new InputError(`cannot read ${path}: ${readFault(error)}`);
  });
  return stats?.size ?? 0;
}

/** A damaged record has no value. `used` leaves out a last one that may still be being written. */
function recordsIn(bytes: Buffer, start: number): { records: LogRecord[]; used: number } {
  const records: LogRecord[] = [];
  for (let at = 0, next = 0; at < bytes.length; at = next) {
    next = bytes.indexOf(OPENING, at + 1);
    const frame = bytes.subarray(at, next < 0 ? undefined : next);
    const ending = frame.indexOf(ENDING);
    // A power cut can leave zeros where a write was to go.
    const isCutShort = ending < 0 && (frame[0] === OPENING || frame.every((byte) => byte === 0));
    if (isCutShort && next < 0) return { records, used: at };
    next = ending < 0 ? at + frame.length : at + ending + 1;
    if (isCutShort) continue;
    const value = frame.subarray(SUM_DIGITS + 2, ending);
    const isSound = ending > 0 && frame.toString('latin1', 0, SUM_DIGITS + 1) === `\x1e${sumOf(value)}`;
    records.push({ offset: start + at, timestampMs: 0, key: null, value: isSound ? value : null });
  }
  return { records, used: bytes.length };
}

/**
 * The log port on files of one-line values: a topic is a path, and an offset is a byte. Each write is one append, which
 * the system never mixes with another, so the processes of a machine can share a file with no lock.
 */
export class FileLog {
  readonly admin = { offsets: async (path: string): Promise<OffsetRange[]> => [{ start: 0, end: await sizeOf(path) }] };
  private written = new AbortController();

  async openReader(path: string): Promise<Reader> {
    let [position, seen] = [0, 0];
    const read = async (): Promise<Batch[]> => {
      const { signal } = this.written;
      const size = await sizeOf(path);
      if (size < seen) throw new InputError(`${path} was cut short or removed while it was in use`);
      if (size === seen) return sleep(LOOK_EVERY_MS, [], { signal }).catch(() => []);
      const file = await open(path).catch((error: unknown) => {
        throw new InputError(`cannot read ${path}: ${readFault(error)}`);
      });
      const bytes = Buffer.concat(await file.createReadStream({ start: position, end: size - 1 }).toArray());
      const { records, used } = recordsIn(bytes, position);
      [position, seen] = [position + used, size];
      return [{ partition: 0, records, nextOffset: size, endOffset: size }];
    };
    const seek = (_: number, offset: number): void => {
      [position, seen] = [offset, offset];
    };
    return { seek, read, drop: () => undefined, close: async () => undefined };
  }

  async openWriter(): Promise<Writer> {
    const write: Writer['write'] = async (outputs) => {
      for (const { topic, records } of outputs) {
        const lines = Array.from(records, ({ value }) => `\x1e${sumOf(value ?? '')} ${value}\n`);
        await append(topic, Buffer.from(lines.join(''))).catch((error: unknown) => {
          throw new InputError(`cannot write ${topic}: ${readFault(error)}`);
        });
      }
      this.written.abort();
      this.written = new AbortController();
    };
    return { write, close: async () => undefined };
  }
}

async function append(path: string, bytes: Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const file = await open(path, 'a', 0o600);
  try {
    if ((await file.write(bytes)).bytesWritten < bytes.length) throw new Error('the disk is full');
    const { size } = await file.stat();
    await file.sync();
    await noteLength(path, size);
  } finally {
    await file.close();
  }
}
