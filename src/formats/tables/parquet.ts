import { resolve } from 'node:path';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { InputError, messageOf } from '../../errors.js';
import { JsonRows } from '../files/json-rows.js';
import type { ReadOptions, Row } from '../files/row.js';
import { packedTableBytes } from '../files/whole-file.js';
import { frameReader } from './frames.js';
import { bytesOf, toJson, totalOf, VALUE_BYTES } from './parquet-values.js';

const SETTINGS = {
  threads: '1',
  memory_limit: '1GB',
  temp_directory: '',
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
};

const RECORDS = 'FROM read_parquet($1, hive_partitioning = false)';
/** DuckDB hands over this many at once, outside its limit on memory. */
const CHUNK_ROWS = 2048;

/** A value is stored once however many rows have it, so a file's size says nothing of theirs. */
async function unpacksPastLimit(connection: DuckDBConnection, pattern: string): Promise<boolean> {
  // Lists are unpacked even to be measured, so their lengths are first taken from the file's own account.
  const crowded = await connection.run(
    `SELECT 1 FROM parquet_metadata($1) GROUP BY row_group_id, row_group_num_rows
      HAVING ${VALUE_BYTES} * sum(num_values) / greatest(1, row_group_num_rows / ${CHUNK_ROWS}) > ${packedTableBytes()}`,
    [pattern],
  );
  if (crowded.rowCount > 0) return true;
  const types = (await connection.run(`${RECORDS} LIMIT 0`, [pattern])).columnTypes();
  const bytes = totalOf(types.map((type, at) => bytesOf(`#${at + 1}`, type)));
  const sizes = `SELECT ${bytes} AS bytes, (row_number() OVER () - 1) // ${CHUNK_ROWS} AS chunk ${RECORDS}`;
  const over = await connection.run(
    `SELECT 1 FROM (${sizes}) GROUP BY chunk HAVING sum(bytes) > ${packedTableBytes()}`,
    [pattern],
  );
  return over.rowCount > 0;
}

/** Streams a Parquet file's records, a row group at a time. */
export async function* readParquet(path: string, options: ReadOptions): AsyncGenerator<Row[]> {
  const instance = await DuckDBInstance.create(':memory:', SETTINGS);
  const connection = await instance.connect();
  try {
    // DuckDB would take these characters of a name for wildcards.
    const pattern = resolve(path).replace(/[*?[]/g, '[$&]');
    if (await unpacksPastLimit(connection, pattern))
      throw new InputError(
        `${path} unpacks to over ${packedTableBytes() / 1e6} MB in ${CHUNK_ROWS} rows; save it without its largest columns`,
      );
    const result = await connection.stream(RECORDS, [pattern]);
    const json = new JsonRows(path, options);
    const read = frameReader(path, result.columnNames(), json.rowOf.bind(json), options);
    // A chunk's own types do not say which columns are JSON.
    const types = result.columnTypes();
    for await (const records of result.yieldRows())
      yield read(records.map((values) => values.map((value, at) => toJson(value, types[at], toJson))));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${path} as Parquet: ${messageOf(error).split('\n')[0]}`);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
