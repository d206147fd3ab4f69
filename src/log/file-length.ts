// A log that has lost its tail looks like a shorter one, so a file beside it says how long it was at least.
import { constants, readFile, stat, writeFile } from 'node:fs/promises';
import { InputError } from '../errors.js';

/** With one width, each note wholly covers the last, whichever process wrote it. */
const DIGITS = 16;

const noteOf = (path: string): string => `${path}.length`;

/** What was appended is stored, whatever becomes of the note. */
export async function noteLength(path: string, bytes: number): Promise<void> {
  const options = { flag: constants.O_WRONLY | constants.O_CREAT, mode: 0o600 };
  await writeFile(noteOf(path), String(bytes).padStart(DIGITS, '0'), options).catch(() => undefined);
}

/** A log that has been put aside may begin again. */
export async function checkLength(path: string): Promise<void> {
  const noted = Number(await readFile(noteOf(path), 'utf8').catch(() => 0));
  const { size } = await stat(path).catch(() => ({ size: noted }));
  if (size < noted)
    throw new InputError(
      `${path} was cut short, from ${noted} to ${size} bytes, and was left as it is. Restore it from a backup, or delete ${noteOf(path)} to go on without its latest changes`,
    );
}
