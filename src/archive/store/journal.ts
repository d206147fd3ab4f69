// The commits since the manifest was written. Each is a header, the changes to the state as JSON, and a post a line.
import { createReadStream } from 'node:fs';
import { truncate, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { crc32 } from '@node-rs/crc32';
import { asDamage, damaged } from './faults.js';

/** Four numbers: the two parts' lengths, their checksum, and the checksum of those three. */
const HEADER_BYTES = 16;

/** A null value removes its key. */
export type StateChanges = Map<string, string | null>;

export interface Commit {
  /** Records of `scored`, each with its line break. A tombstone is a record with nothing but an id. */
  lines: Buffer;
  state: StateChanges;
}

/** Writes over whatever a crash or a full disk left at `position`. Gives the position after the commit. */
export async function appendCommit(path: string, position: number, { lines, state }: Commit): Promise<number> {
  const changes = Buffer.from(JSON.stringify([...state]));
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(changes.length, 0);
  header.writeUInt32LE(lines.length, 4);
  header.writeUInt32LE(crc32(lines, crc32(changes)), 8);
  header.writeUInt32LE(crc32(header.subarray(0, 12)), 12);
  await truncate(path, position);
  await writeFile(path, [header, changes, lines], { flag: 'a', flush: true });
  return position + HEADER_BYTES + changes.length + lines.length;
}

/** The whole commits from `position` on, as one. A last one that is cut short was never committed. */
export async function readCommits(path: string, position: number): Promise<Commit & { end: number }> {
  const reading = createReadStream(path, { start: position }).toArray();
  const bytes = Buffer.concat(await reading.catch(asDamage(dirname(path), basename(path))));
  const lines: Buffer[] = [];
  const state: StateChanges = new Map();
  let at = 0;
  while (at + HEADER_BYTES <= bytes.length) {
    const linesAt = at + HEADER_BYTES + bytes.readUInt32LE(at);
    const end = linesAt + bytes.readUInt32LE(at + 4);
    const hasHeader = bytes.readUInt32LE(at + 12) === crc32(bytes.subarray(at, at + 12));
    if (!hasHeader || bytes.readUInt32LE(at + 8) !== crc32(bytes.subarray(at + HEADER_BYTES, end))) {
      // A power cut can leave the file longer than what reached the disk, with zeros for the rest.
      if (
        hasHeader
          ? end > bytes.length || (end === bytes.length && bytes[end - 1] === 0)
          : !bytes.subarray(at).some(Boolean)
      )
        break;
      throw damaged(dirname(path), `${basename(path)} is not as it was written`);
    }
    for (const [key, value] of JSON.parse(bytes.toString('utf8', at + HEADER_BYTES, linesAt))) {
      state.delete(key);
      state.set(key, value);
    }
    lines.push(bytes.subarray(linesAt, end));
    at = end;
  }
  return { lines: Buffer.concat(lines), state, end: position + at };
}
