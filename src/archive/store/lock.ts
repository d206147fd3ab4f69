import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Takes the right to write, and returns what gives it up; undefined while another has it. The system lets go of the
 * lock however the process ends.
 */
export async function lockFolder(folder: string): Promise<(() => void) | undefined> {
  const { tryLock } = await import('fs-native-extensions');
  const file = openSync(join(folder, 'lock'), 'a', 0o600);
  let isLocked = false;
  try {
    isLocked = tryLock(file);
    return isLocked ? () => closeSync(file) : undefined;
  } finally {
    if (!isLocked) closeSync(file);
  }
}
