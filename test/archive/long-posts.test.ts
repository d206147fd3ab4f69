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

async function exported(url: string, column: string) {
  const [response, path] = [await fetch(`${url}/api/posts?format=parquet`), join(newFolder(), 'posts.parquet')];
  expect(response.status).toBe(200);
  writeFileSync(path, Buffer.from(await response.arrayBuffer()));
  const connection = await (await DuckDBInstance.create()).connect();
  return (await connection.runAndReadAll(`SELECT ${column} FROM read_parquet($1)`, [path])).getRows().flat();
}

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

  const ids = await exported(url, 'id');
  expect(ids).toEqual(Array.from({ length: POSTS }, (_, at) => `${POSTS - 1 - at}`).filter((id) => id !== '7'));
}, 180_000);

it('exports and lists segments of the longest posts among short ones', async () => {
  const { url, writer, keep, json } = await serve();
  const text = '"Late" again, café!\n'.repeat(4750);
  for (let round = 0; round < 5; round++) {
    await keep(Array.from({ length: 250 }, () => post(0, 'positive', 'acme', { text: long() + text })));
    await writer.tidy(60_000);
  }
  const pages = await Promise.all(['time', '-time'].map((sort) => json(`/api/posts?limit=1000&sort=${sort}`)));
  for (const { posts } of pages) expect(posts.filter((one) => one.text.endsWith(text))).toHaveLength(1000);
  await keep(Array.from({ length: 30_000 }, () => post(0, 'neutral')));
  const lengths = await exported(url, 'length(text)::INTEGER');
  expect([lengths.length, lengths.filter((one) => one > text.length).length]).toEqual([31_250, 1250]);
});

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
