import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../errors.js';

/** DuckDB gives no code for it. The second is how Windows says it. */
const HELD_WORDS = /Could not set lock|used by another process|already open/i;

/**
 * Takes the right to write, and returns what gives it up; undefined while another process has it. Node has no file
 * locks, but DuckDB takes one on a database, which stays empty. The system lets go of it however the process ends.
 */
export async function lockFolder(folder: string): Promise<(() => void) | undefined> {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const path = join(folder, 'lock');
  for (let isMadeAnew = false; ; isMadeAnew = true) {
    try {
      const instance = await DuckDBInstance.create(path, { threads: '1' });
      return () => instance.closeSync();
    } catch (error) {
      if (HELD_WORDS.test(messageOf(error))) return undefined;
      if (isMadeAnew) throw error;
      // A crash may have left it half written.
      await rm(path, { force: true });
    }
  }
}
