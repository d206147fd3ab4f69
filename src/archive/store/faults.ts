import { InputError, messageOf } from '../../errors.js';

type ArchiveFault = 'full' | 'damaged' | 'newer' | 'missing' | 'held' | 'unwritable';

export class ArchiveError extends InputError {
  override name = 'ArchiveError';

  constructor(
    readonly code: ArchiveFault,
    message: string,
  ) {
    super(message);
  }
}

export function damaged(folder: string, what: string): ArchiveError {
  return new ArchiveError(
    'damaged',
    `the archive in ${folder} is damaged: ${what}. Restore it from a backup, or give another --data`,
  );
}

export const held = (folder: string, consequence: string): ArchiveError =>
  new ArchiveError('held', `another process is writing the archive in ${folder}${consequence}`);

const FULL_CODES = ['ENOSPC', 'EDQUOT', 'EFBIG'];
/** DuckDB gives no code, only the system's words for it. */
const FULL_WORDS = /No space left on device|quota exceeded|File too large|not enough space/i;

export function writeFault(folder: string, error: unknown): ArchiveError {
  if (error instanceof ArchiveError) return error;
  if (FULL_CODES.includes((error as NodeJS.ErrnoException).code ?? '') || FULL_WORDS.test(messageOf(error)))
    return new ArchiveError('full', `the disk of ${folder} is full: free some space, or lower --archive-size`);
  return new ArchiveError('unwritable', `cannot write the archive in ${folder}: ${messageOf(error).split('\n')[0]}`);
}

export const isOutOfMemory = (error: unknown): boolean => messageOf(error).includes('Out of Memory Error');

export const isMissingFile = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'ENOENT';

/** For the failures of reading a file that the archive should have. */
export const asDamage =
  (folder: string, name: string) =>
  (error: unknown): never => {
    throw isMissingFile(error) ? damaged(folder, `${name} is missing`) : error;
  };
