import type { DuckDBConnection, DuckDBDataChunk, DuckDBPreparedStatement } from '@duckdb/node-api';
import type { Turn } from '../../taking-turns.js';
import type { Sql } from './sql.js';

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
