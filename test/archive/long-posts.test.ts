import { randomBytes } from 'node:crypto';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, it, onTestFinished, vi } from 'vitest';
import { BYTES_A_SEGMENT } from '../../src/archive/store/parquet.js';
import { sql } from '../../src/archive/store/sql.js';
import { serve } from '../server/support.js';
import { newArchive, newFolder, post } from './support.js';

const POSTS = 24_000;
const long = () => randomBytes(750).toString('base64');

it('keeps, deletes and exports more long posts than DuckDB could hold at once', async () => {
  const { url, writer, archive, keep, json } = await serve();
  const fields = () => Object.fromEntries(Array.from('abcdefgh', (name) => [name, long()]));
  for (let at = 0; at < POSTS; at += 1000) {
    await keep(
      Array.from({ length: 1000 }, (_, place) =>
        post(0, 'positive', 'acme', { id: `${at + place}`, fields: fields() }),
      ),
    );
    if (at % 4000 === 0) await writer.tidy(60_000);
  }
  await keep([{ deleted: '7' }]);
  await writer.tidy(60_000);
  const sizes = archive.store.contents.manifest.segments.map(({ textBytes }) => textBytes);
  expect(Math.max(...sizes)).toBeLessThan(1.25 * BYTES_A_SEGMENT);
  expect((await json('/api/summary')).posts).toBe(POSTS - 1);

  const path = join(newFolder(), 'posts.parquet');
  writeFileSync(path, Buffer.from(await (await fetch(`${url}/api/posts?format=parquet`)).arrayBuffer()));
  const connection = await (await DuckDBInstance.create()).connect();
  const ids = (await connection.runAndReadAll('SELECT id FROM read_parquet($1)', [path])).getRows().flat();
  expect(ids).toEqual(Array.from({ length: POSTS }, (_, at) => `${POSTS - 1 - at}`).filter((id) => id !== '7'));
}, 180_000);

it('spills only into a private folder, which goes with it', async () => {
  const temporary = newFolder();
  const folder = newFolder();
  vi.stubEnv('TMPDIR', temporary);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { archive, close } = await newArchive({ folder });
  const [{ path }] = await archive.read(({ session }) =>
    session.rows(sql`SELECT current_setting('temp_directory') AS path`),
  );
  expect([join(path, '..'), statSync(path).mode & 0o777]).toEqual([temporary, 0o700]);
  await close();
  expect(readdirSync(temporary)).toEqual([]);
});
