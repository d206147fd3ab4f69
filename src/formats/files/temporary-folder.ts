import { hash } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError, messageOf } from '../../errors.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'is not a folder',
  EACCES: 'may not be written to',
  EROFS: 'is read-only',
  ENOSPC: 'is full',
  EDQUOT: 'is full',
  EFBIG: 'takes no file so large',
};

/** Names the temporary folder, why it failed and the way out. */
export function temporaryFolderFault(error: unknown, code = (error as NodeJS.ErrnoException).code): string {
  const cause = CAUSES[code ?? ''] ?? `cannot be used (${messageOf(error)})`;
  return `the temporary folder ${tmpdir()} ${cause}; set TMPDIR to a folder with room for the posts`;
}

export class TemporaryFolderError extends InputError {}

export function inTemporaryFolder<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new TemporaryFolderError(temporaryFolderFault(error));
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

const ownFolders = new Set<string>();

function removeOwnFolders(): void {
  for (const folder of ownFolders) removeFolder(folder);
}

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  ownFolders.delete(folder);
  if (ownFolders.size === 0) process.off('exit', removeOwnFolders);
}

/** Only its user can read it, and it goes when the process exits. What a killed process left is cleared away by the next. */
export function temporaryFolder(): string {
  // Containers may share a temporary folder, but not their process ids.
  const opening = `moodwire-archive-${hash('sha256', hostname()).slice(0, 8)}-`;
  for (const name of inTemporaryFolder(() => readdirSync(tmpdir()))) {
    if (!name.startsWith(opening) || isRunning(Number.parseInt(name.slice(opening.length), 10))) continue;
    try {
      removeFolder(join(tmpdir(), name));
    } catch {
      // Another user's.
    }
  }
  const folder = inTemporaryFolder(() => mkdtempSync(join(tmpdir(), `${opening}${process.pid}-`)));
  if (ownFolders.size === 0) process.on('exit', removeOwnFolders);
  ownFolders.add(folder);
  return folder;
}
