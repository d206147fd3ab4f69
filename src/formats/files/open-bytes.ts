import { createReadStream, fstatSync, open, statSync } from 'node:fs';
import { PassThrough, pipeline, type Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { InputError } from '../../errors.js';
import { readFault } from './small-file.js';

const CHUNK_BYTES = 65_536;
/** How long after its first whole line a pipe's head is taken to be complete. */
const PIPE_PAUSE_MS = 300;

export const displayName = (path: string): string => (path === '-' ? 'standard input' : path);

/** Whether the input may go on for ever. A path that cannot be read is reported when it is opened. */
export function isPipe(path: string): boolean {
  try {
    return path === '-' ? !fstatSync(0).isFile() : statSync(path).isFIFO();
  } catch {
    return false;
  }
}

/** The same bytes, with the first chunk large enough to tell a format by, however a pipe splits them. */
async function* withFullHead(opening: Readable | Promise<Readable>, mayPause: boolean): AsyncGenerator<Buffer> {
  const stream = await opening;
  const chunks = stream[Symbol.asyncIterator]();
  try {
    let head = Buffer.alloc(0);
    let next = chunks.next();
    let pause: Promise<undefined> | undefined;
    while (head.length < CHUNK_BYTES) {
      if (mayPause && head.includes(10)) pause ??= sleep(PIPE_PAUSE_MS, undefined, { ref: false });
      const result = await (pause ? Promise.race([next, pause]) : next);
      if (!result || result.done) break;
      head = Buffer.concat([head, result.value]);
      next = chunks.next();
      // It is awaited below, unless the reader stops first.
      next.catch(() => {});
    }
    yield head;
    for (let result = await next; !result.done; result = await chunks.next()) yield result.value;
  } finally {
    stream.destroy();
  }
}

export async function* prepended<T>(first: T, rest: AsyncIterable<T>): AsyncGenerator<T> {
  yield first;
  yield* rest;
}

/** A named pipe is read as a socket, because a file's read cannot be given up. */
async function openStream(path: string, endSignal: AbortSignal | undefined): Promise<Readable> {
  if (path === '-') return endingAt(endSignal, process.stdin);
  if (!isPipe(path)) return createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const [{ Socket }, fd] = await Promise.all([import('node:net'), promisify(open)(path, 'r')]);
  return endingAt(endSignal, new Socket({ fd, readable: true, writable: false }));
}

function endingAt(endSignal: AbortSignal | undefined, source: Readable): Readable {
  if (!endSignal) return source;
  const bytes = source.pipe(new PassThrough()).on('close', () => source.destroy());
  source.on('error', (error) => bytes.destroy(error));
  const end = (): void => {
    if (!bytes.writable) return;
    bytes.end(source.unpipe(bytes).read() ?? undefined);
    source.destroy();
  };
  if (endSignal.aborted) end();
  else endSignal.addEventListener('abort', end);
  return bytes;
}

/** The bytes of a file, or of standard input for `-`, unzipped if need be. There is always a first chunk. */
export async function* openBytes(path: string, endSignal?: AbortSignal): AsyncGenerator<Buffer> {
  const mayPause = isPipe(path);
  const raw = withFullHead(openStream(path, endSignal), mayPause);
  try {
    const head: Buffer = (await raw.next()).value;
    const bytes = prepended(head, raw);
    if (head[0] !== 0x1f || head[1] !== 0x8b) return yield* bytes;
    const { createGunzip } = await import('node:zlib');
    // An error of the pipeline reaches whoever reads its last stream.
    const unzipped = pipeline(bytes, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
    yield* withFullHead(unzipped, mayPause);
  } catch (error) {
    throw new InputError(`cannot read ${displayName(path)}: ${readFault(error)}`);
  } finally {
    await raw.return(undefined);
  }
}
