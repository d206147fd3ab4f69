import type { DuckDBInstance } from '@duckdb/node-api';
import { removeFolder, temporaryFolder } from '../../formats/files/temporary-folder.js';
import { type Turn, takingTurns } from '../../taking-turns.js';
import { Session } from './session.js';
import { joined, sql } from './sql.js';

const MEMORY_BYTES = 300_000_000;
/** Two reads and a write may each hold a group of rows, packed and unpacked. */
const COPIES_OF_A_GROUP = 8;
const SETTINGS = {
  memory_limit: `${MEMORY_BYTES}B`,
  // A checkpoint would compress the recent posts, which are about to be written out anyway.
  checkpoint_threshold: '1000TB',
  threads: '1',
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
};
/** Each statement holds one of Node's four worker threads, and writing and file access must always find one. */
const READS_AT_ONCE = 2;
/** A second thread halves a long read, but makes writing cost a quarter more, so it is there only while people ask. */
const SECOND_THREAD_MS = 30_000;

/** A statement that reads alone has all of the memory, as no other runs beside it. */
export type Purpose = 'reading' | 'reading alone' | 'writing';

/** Most work needs no room on disk, so it goes on where there is none. */
function spillFolder(): string {
  try {
    return temporaryFolder();
  } catch {
    return '';
  }
}

/** DuckDB in memory. It holds the newest posts, and reads all else from the archive's Parquet files. */
export class Database {
  private readonly inReadingTurn = takingTurns(READS_AT_ONCE);
  private readonly inWritingTurn = takingTurns(1);
  private readonly inLoneTurn = takingTurns(1);
  private readonly turns: Record<Purpose, Turn> = {
    reading: this.inReadingTurn,
    writing: this.inWritingTurn,
    'reading alone': (work) => this.inLoneTurn(() => this.inEveryTurn(work)),
  };
  private readAtMs: number | undefined;

  private constructor(
    private readonly instance: DuckDBInstance,
    /** For temporary files. Empty where there is no such folder. */
    readonly spill: string,
  ) {}

  static async open(): Promise<Database> {
    const { DuckDBInstance } = await import('@duckdb/node-api');
    const temp_directory = spillFolder();
    return new Database(await DuckDBInstance.create(':memory:', { ...SETTINGS, temp_directory }), temp_directory);
  }

  async connect(purpose: Purpose): Promise<Session> {
    return new Session(await this.instance.connect(), this.turns[purpose]);
  }

  /** To be called before each read and each commit. */
  async suitThreads(session: Session, purpose: 'reading' | 'writing'): Promise<void> {
    const hadSecond = this.readAtMs !== undefined;
    if (purpose === 'reading') this.readAtMs = Date.now();
    else if (Date.now() - (this.readAtMs ?? 0) > SECOND_THREAD_MS) this.readAtMs = undefined;
    if (hadSecond !== (this.readAtMs !== undefined)) await session.runAtOnce(`SET threads = ${hadSecond ? 1 : 2}`);
  }

  /** Format 1 made its groups of rows by count alone, and a group is read whole. */
  async suitMemory(session: Session, paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    const [{ bytes }] = await session.rows<{ bytes: number }>(
      sql`SELECT max(row_group_bytes) AS bytes FROM parquet_metadata([${joined(paths)}])`,
    );
    await session.runAtOnce(`SET memory_limit = '${MEMORY_BYTES + COPIES_OF_A_GROUP * bytes}B'`);
  }

  close(): void {
    this.instance.closeSync();
    if (this.spill) removeFolder(this.spill);
  }

  private inEveryTurn<T>(work: () => Promise<T>, reads = READS_AT_ONCE): Promise<T> {
    return reads > 0 ? this.inReadingTurn(() => this.inEveryTurn(work, reads - 1)) : this.inWritingTurn(work);
  }
}
