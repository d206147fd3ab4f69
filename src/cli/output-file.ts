import { accessSync, constants, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, UsageError } from '../errors.js';

/** Fails now, rather than after training, if the model could not be saved at `path`. */
export function checkOutput(path: string, inputs: readonly string[]): void {
  try {
    accessSync(dirname(path), constants.W_OK);
  } catch {
    throw new InputError(`cannot write ${path}: the folder ${dirname(path)} is missing or read-only`);
  }
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing) return;
  if (!existing.isFile()) throw new UsageError(`--out ${path} is not a file; name the model's file`);
  const isSame = (input: string): boolean => {
    const stats = statSync(input, { throwIfNoEntry: false });
    return stats?.ino === existing.ino && stats.dev === existing.dev;
  };
  if (inputs.some(isSame)) throw new UsageError(`--out ${path} is also an input; choose another name`);
}

/** A process that is reading the old file never sees half of the new one. */
export function writeOutput(path: string, content: Uint8Array | string): void {
  const temporary = `${path}.${process.pid}.tmp`;
  writeFileSync(temporary, content);
  renameSync(temporary, path);
}
