import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { newFolder, post } from '../archive/support.js';
import { serve } from './support.js';

describe('an export', () => {
  const posts = Array.from({ length: 5000 }, (_, at) =>
    post(at, at % 2 ? 'negative' : 'positive', 'acme', {
      text: `=sum "${at}"\nbag`,
      fields: { city: 'Oslo', text: 'own' },
    }),
  );
  const wanted = posts.filter(({ label }) => label === 'negative').reverse();

  it('holds every match, as CSV, JSON Lines or Parquet', async () => {
    const server = await serve();
    server.writer.archive.store.postsASegment = 1000;
    for (const part of [posts.slice(0, 1500), posts.slice(3000), posts.slice(1500, 3000)]) {
      await server.writer.revise(async () => undefined);
      await server.keep(part);
    }
    const get = (format: string) => fetch(`${server.url}/api/posts?topic=acme&label=negative&q=bag&format=${format}`);
    expect(
      (await (await get('jsonl')).text())
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual(wanted);
    expect(Papa.parse(await (await get('csv')).text(), { header: true, skipEmptyLines: true }).data).toMatchObject(
      wanted.map(({ id, text }) => ({
        id,
        text: `'${text}`,
        score: '-0.5',
        topics: 'acme: negative',
        city: 'Oslo',
        'fields.text': 'own',
      })),
    );
    const path = join(newFolder(), 'posts.parquet');
    writeFileSync(path, Buffer.from(await (await get('parquet')).arrayBuffer()));
    const rows = await (await (await DuckDBInstance.create()).connect()).runAndReadAll(
      'SELECT id, text FROM read_parquet($1)',
      [path],
    );
    expect(rows.getRows()).toEqual(wanted.map(({ id, text }) => [id, text]));
  });

  it('holds up no commit while its reader waits, and lets go when the reader leaves', async () => {
    const server = await serve();
    await server.keep(posts.map((one) => ({ ...one, text: one.text.repeat(300) })));
    const leave = new AbortController();
    await fetch(`${server.url}/api/posts?format=jsonl`, { signal: leave.signal });
    await server.keep([{ deleted: posts[0].id }]);
    await server.writer.revise(async () => undefined);
    expect((await server.json('/api/posts?limit=0')).total).toBe(4999);
    leave.abort();
    await expect.poll(() => server.writer.archive.store.inUse).toEqual([]);
  });
});
