import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DuckDBConnection, DuckDBDataChunk, DuckDBInstance, DuckDBPreparedStatement } from '@duckdb/node-api';
import type { Sql } from './sql.js';

const SETTINGS = {
  memory_limit: '300MB',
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

type Turn = <T>(work: () => Promise<T>) => Promise<T>;

function takingTurns(places: number): Turn {
  const waiting: (() => void)[] = [];
  let free = places;
  return async (work) => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}

function rowsOf<Row>(chunk: DuckDBDataChunk, names: readonly string[]): Row[] {
  const rows = Array.from({ length: chunk.rowCount }, (): Record<string, unknown> => ({}));
  for (const [column, name] of names.entries()) {
    chunk.visitColumnValues(column, (value, at) => {
      rows[at][name] = typeof value === 'bigint' ? Number(value) : value;
    });
  }
  return rows as Row[];
}

/** One connection, for one statement at a time. Whole numbers of any size come back as numbers. */
export class Session {
  /** A statement that is run again at once, with other values, is not planned again. */
  private last: { text: string; prepared: DuckDBPreparedStatement } | undefined;

  constructor(
    private readonly connection: DuckDBConnection,
    private readonly inTurn: Turn,
  ) {}

  /** Gives the number of rows that it changed. */
  async run(statement: Sql): Promise<number> {
    const result = await this.start(statement, 'run');
    result.closeSync();
    return result.rowsChanged;
  }

  /** For a statement that takes no time, and so need not wait for others. */
  async runAtOnce(text: string): Promise<void> {
    (await this.connection.run(text)).closeSync();
  }

  async rows<Row>(statement: Sql): Promise<Row[]> {
    const result = await this.start(statement, 'run');
    const names = result.columnNames();
    const rows = Array.from({ length: result.chunkCount }, (_, at) => rowsOf<Row>(result.getChunk(at), names)).flat();
    result.closeSync();
    return rows;
  }

  /** For more rows than should be held at once. */
  async *batches<Row>(statement: Sql): AsyncGenerator<Row[]> {
    const result = await this.start(statement, 'stream');
    try {
      for (;;) {
        const chunk = await this.inTurn(() => result.fetchChunk());
        if (!chunk?.rowCount) return;
        yield rowsOf<Row>(chunk, result.columnNames());
      }
    } finally {
      result.closeSync();
    }
  }

  /** Keeping the files' order would leave the second thread idle. With this setting, even an ORDER BY is not kept. */
  async *batchesInAnyOrder<Row>(statement: Sql): AsyncGenerator<Row[]> {
    await this.runAtOnce('SET SESSION preserve_insertion_order = false');
    try {
      yield* this.batches<Row>(statement);
    } finally {
      // It fails only in a transaction that has failed, whose own error is the one to tell.
      await this.runAtOnce('SET SESSION preserve_insertion_order = true').catch(() => undefined);
    }
  }

  close(): void {
    this.forgetLast();
    this.connection.closeSync();
  }

  private forgetLast(): void {
    this.last?.prepared.destroySync();
    this.last = undefined;
  }

  /** The library's own `run` keeps a copy of each parameter until a full garbage collection: megabytes, for each commit. */
  private start<How extends 'run' | 'stream'>(statement: Sql, how: How): ReturnType<DuckDBConnection[How]> {
    const { text, values } = statement.statement();
    return this.inTurn(async () => {
      // A plan that was made before a table was replaced would be made anew for each run.
      if (this.last?.text !== text) this.forgetLast();
      if (values.length === 0) return this.connection[how](text);
      this.last ??= { text, prepared: await this.connection.prepare(text) };
      const { prepared } = this.last;
      for (const [at, value] of values.entries()) {
        if (typeof value === 'string') prepared.bindVarchar(at + 1, value);
        else prepared.bindBlob(at + 1, value);
      }
      return prepared[how]();
    }) as ReturnType<DuckDBConnection[How]>;
  }
}

/** DuckDB in memory. It holds the newest posts, and reads all else from the archive's Parquet files. */
export class Database {
  private readonly inReadingTurn = takingTurns(READS_AT_ONCE);
  private readAtMs: number | undefined;

  private constructor(private readonly instance: DuckDBInstance) {}

  static async open(): Promise<Database> {
    const { DuckDBInstance } = await import('@duckdb/node-api');
    const temp_directory = join(tmpdir(), `moodwire-sort-${randomUUID()}`);
    return new Database(await DuckDBInstance.create(':memory:', { ...SETTINGS, temp_directory }));
  }

  async connect(purpose: 'reading' | 'writing'): Promise<Session> {
    return new Session(await this.instance.connect(), purpose === 'reading' ? this.inReadingTurn : (work) => work());
  }

  /** To be called before each read and each commit. */
  async suitThreads(session: Session, purpose: 'reading' | 'writing'): Promise<void> {
    const hadSecond = this.readAtMs !== undefined;
    if (purpose === 'reading') this.readAtMs = Date.now();
    else if (Date.now() - (this.readAtMs ?? 0) > SECOND_THREAD_MS) this.readAtMs = undefined;
    if (hadSecond !== (this.readAtMs !== undefined)) await session.runAtOnce(`SET threads = ${hadSecond ? 1 : 2}`);
  }

  close(): void {
    this.instance.closeSync();
  }
}
