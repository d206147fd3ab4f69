import { resolve } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { InputError, messageOf } from '../../errors.js';
import { JsonRows } from '../files/json-rows.js';
import type { ReadOptions, Row } from '../files/row.js';
import { frameReader } from './frames.js';

const SETTINGS = {
  threads: '1',
  memory_limit: '1GB',
  temp_directory: '',
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
};

/** Streams a Parquet file's records, a row group at a time. */
export async function* readParquet(path: string, options: ReadOptions): AsyncGenerator<Row[]> {
  const instance = await DuckDBInstance.create(':memory:', SETTINGS);
  const connection = await instance.connect();
  try {
    // DuckDB would take these characters of a name for wildcards.
    const pattern = resolve(path).replace(/[*?[]/g, '[$&]');
    const result = await connection.stream('FROM read_parquet(?, binary_as_string = true, hive_partitioning = false)', [
      pattern,
    ]);
    const json = new JsonRows(path, options);
    const read = frameReader(path, result.columnNames(), json.rowOf.bind(json), options);
    for await (const records of result.yieldRowsJson()) yield read(records);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${path} as Parquet: ${messageOf(error).split('\n')[0]}`);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
