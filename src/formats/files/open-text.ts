import { InputError } from '../../errors.js';
import { countOf } from './count-of.js';
import { displayName, openBytes, prepended } from './open-bytes.js';
import type { TextFile } from './row.js';
import { tooLargeToHold, wholeFileBytes } from './whole-file.js';

/** Stanford's files are UTF-8 with some stray bytes, which are replaced. */
const STANFORD_ROW = /^"[024]","\d*","(?:\w{3} \w{3} [\d :]{11} \w{3} \d{4})?","[^"]*","\w*","/;

export class EncodingError extends InputError {
  constructor(readonly fault: string) {
    super(`${fault}; save the file as UTF-8, or give --encoding (such as windows-1252 or utf-16le)`);
  }
}

/** Chunks that end between UTF-8 characters. */
async function* wholeCharacters(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let held: Buffer = Buffer.alloc(0);
  for await (const next of bytes) {
    const chunk = held.length > 0 ? Buffer.concat([held, next]) : next;
    const lastLead = [1, 2, 3].map((back) => chunk.length - back).find((at) => chunk[at] >= 0xc0 || chunk[at] < 0x80);
    const end = lastLead !== undefined && chunk[lastLead] >= 0xc0 ? lastLead : chunk.length;
    held = chunk.subarray(end);
    yield chunk.subarray(0, end);
  }
  if (held.length > 0) yield held;
}

async function* decoded(
  bytes: AsyncIterable<Buffer>,
  encoding: string,
  name: string,
  fatal: boolean,
): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal, ignoreBOM: true });
  // TextDecoder is several times faster on UTF-8 when it is not asked to stream.
  const stream = decoder.encoding !== 'utf-8';
  let line = 1;
  const decode = (chunk?: Buffer): string => {
    try {
      return decoder.decode(chunk, { stream: stream && chunk !== undefined });
    } catch {
      const lenient = new TextDecoder(encoding).decode(chunk);
      const faultLine = line + countOf(lenient.split('\uFFFD', 1)[0], '\n');
      throw new EncodingError(`${name}:${faultLine}: the bytes are not ${decoder.encoding.toUpperCase()} text`);
    }
  };
  for await (const chunk of stream ? bytes : wholeCharacters(bytes)) {
    const text = decode(chunk);
    line += countOf(text, '\n');
    yield text;
  }
  decode();
}

/** A lone CR ends a line only in a file where most lines outside quotes end so. Elsewhere it is part of a post. */
function lineEndIn(head: string): RegExp {
  const unquoted = head.replace(/(?<=^|[,;|\t\r\n"])"[^"]*(?:"|$)/g, '');
  return (unquoted.match(/\r(?!\r?\n)/g)?.length ?? 0) > countOf(unquoted, '\n') ? /\r\n?/g : /\r\r?\n/g;
}

async function* withPlainLineEnds(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let lineEnd: RegExp | undefined;
  let held = '';
  for await (const chunk of chunks) {
    let text = held + chunk;
    if (!lineEnd && /[\r\n]/.test(text)) lineEnd = lineEndIn(text);
    held = text.endsWith('\r\r') ? '\r\r' : text.endsWith('\r') ? '\r' : '';
    if (held) text = text.slice(0, -held.length);
    yield lineEnd && text.includes('\r') ? text.replace(lineEnd, '\n') : text;
  }
}

/** The text of bytes whose first chunk, `start`, has been taken. */
export async function textOf(
  name: string,
  start: Buffer,
  rest: AsyncGenerator<Buffer>,
  encoding?: string,
): Promise<TextFile> {
  const isStrict = !STANFORD_ROW.test(start.toString('latin1', 0, 200));
  const chunks = withPlainLineEnds(decoded(prepended(start, rest), encoding ?? 'utf-8', name, isStrict));
  const head: string = (await chunks.next()).value.replace(/^\uFEFF+/, '');
  if (countOf(head, '\0') * 50 > head.length) throw new EncodingError(`${name} is binary, or is UTF-16`);
  return { name, head, chunks: prepended(head, chunks), close: () => rest.return(undefined) };
}

export async function openText(path: string, encoding?: string): Promise<TextFile> {
  const bytes = openBytes(path);
  return textOf(displayName(path), (await bytes.next()).value, bytes, encoding);
}

export async function wholeText({ name, chunks }: TextFile): Promise<string> {
  const mostLength = wholeFileBytes();
  let text = '';
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > mostLength) throw new InputError(tooLargeToHold(name, mostLength));
  }
  return text;
}
