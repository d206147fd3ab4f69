import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Archive } from '../../src/archive/archive.js';
import { openWriter } from '../../src/archive/open.js';
import { select } from '../../src/archive/queries/selection.js';
import { RECORD_TYPES } from '../../src/archive/store/columns.js';
import { joined, sql } from '../../src/archive/store/sql.js';
import { alert } from '../server/support.js';
import { expectApiToRecount } from '../support/api-recount.js';
import { madeUpStream, TOPICS } from './made-up.js';
import { asking, newArchive, newFolder, onDisk, post } from './support.js';

async function read(folder: string) {
  const archive = await Archive.open(folder);
  onTestFinished(() => archive.close());
  return asking(archive);
}

const fileEnding = (folder: string, ending: string) =>
  join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(ending)),
  );

it('has a column for every field of a scored record', () => {
  const { properties } = JSON.parse(readFileSync('topics/schemas/scored.json', 'utf8'));
  expect(Object.keys(RECORD_TYPES).sort()).toEqual(Object.keys(properties).sort());
  for (const [name, { items }] of Object.entries(properties))
    for (const field of Object.keys(items?.properties ?? {})) expect(RECORD_TYPES[name]).toContain(field);
});

it('equals a recount through edits, deletes and sealing: for its writer, for a reader, and when opened again', async () => {
  const { folder, keep, seal, close, json } = await newArchive({ postsASegment: 300 });
  const stream = madeUpStream(1);
  const reader = await read(folder);
  for (let commit = 1; commit <= 14; commit++) {
    await keep(stream.take(100));
    if (commit % 3 === 0) await seal();
    if (commit % 4 === 0) expect((await reader('/api/posts?limit=0')).total).toBe(stream.standing().length);
  }
  await expectApiToRecount(json, stream.standing(), TOPICS, 4, 1);
  await expectApiToRecount(reader, stream.standing(), TOPICS, 2, 2);
  await close();
  await expectApiToRecount(await read(folder), stream.standing(), TOPICS, 2, 3);
});

describe('deleted and edited text', () => {
  async function withDeletes() {
    const archive = await newArchive({ postsASegment: 100 });
    const stream = madeUpStream(2);
    for (const isSealed of [true, true, true, false]) {
      await archive.keep(stream.take(100));
      if (isSealed) await archive.seal();
    }
    const secretsIn = (text: string) => new Set(text.match(/secret-\d+-/g));
    const standing = secretsIn(JSON.stringify(stream.standing()));
    // The writer takes no file away meanwhile.
    const written = await archive.archive.inTurn(() => onDisk(archive.folder));
    expect(secretsIn(written).size).toBeGreaterThan(standing.size);
    return { ...archive, expectErased: async () => expect(secretsIn(await onDisk(archive.folder))).toEqual(standing) };
  }

  it('leaves the disk when the writer closes', async () => {
    const { close, expectErased } = await withDeletes();
    await close();
    await expectErased();
  });

  it('leaves the disk within a day while the writer runs', async () => {
    const { expectErased } = await withDeletes();
    const now = Date.now;
    let aheadMs = 7 * 3_600_000;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + aheadMs);
    onTestFinished(() => clock.mockRestore());
    await vi.waitFor(
      () => {
        aheadMs += 60_000;
        return expectErased();
      },
      { timeout: 90_000, interval: 300 },
    );
  });
});

it('keeps totals for good and posts under the size, of which those with no topic go first', async () => {
  const { folder, keep, seal, close } = await newArchive({ postsASegment: 500, maxBytes: 145_000 });
  const stream = madeUpStream(3);
  for (let commit = 0; commit < 5; commit++) {
    await keep(stream.take(500).filter(({ id, text }) => text?.endsWith(`-${id.slice(2)}-`)));
    await seal();
  }
  const before = await (await read(folder))('/api/topics?window=all');
  await close();
  const json = await read(folder);
  const after = await json('/api/topics?window=all');
  const figures = ({ all, topics }) =>
    [all, ...topics].map(({ topic, posts, net, mean, reach, sparkline }) => ({
      topic,
      posts,
      net,
      mean,
      reach,
      sparkline,
    }));
  expect(figures(after)).toEqual(figures(before));
  const bytes = readdirSync(folder)
    .filter((name) => /posts|terms/.test(name))
    .map((name) => statSync(join(folder, name)).size);
  expect(bytes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(145_000);
  expect(after.all).toMatchObject({ authors: null, posts_kept: (await json('/api/posts?limit=0')).total });
  expect(after.all.posts_kept).toBeLessThan(after.all.posts);
  expect(after.topics.map(({ posts_kept }) => posts_kept)).toEqual(after.topics.map(({ posts }) => posts));
});

it('keeps an edit counted that came past the horizon, and no other late post', async () => {
  const { keep, seal, json } = await newArchive();
  const late = (id: string) => post(0, 'negative', 'acme', { id, excluded: 'past_horizon' });
  await keep([post(0, 'positive', 'acme', { id: 'sealed' })]);
  await seal();
  await keep([post(0, 'positive', 'acme', { id: 'recent' }), late('sealed'), late('recent'), late('new')]);
  expect(await json('/api/summary?topic=acme')).toMatchObject({ positive: 0, negative: 2 });
  expect(await json('/api/posts?excluded=true')).toMatchObject({
    total: 1,
    posts: [{ id: 'new', excluded: 'past_horizon' }],
  });
});

it("takes a post that is cut inside an emoji, and passes over strangers' records", async () => {
  const { writer, keep, json, logged } = await newArchive();
  writer.add(['not json', '', '[1]', '{"id":"x","text":"only"}', '{\n}'].map((value) => ({ key: 'x', value })));
  await keep([post(0, 'positive', undefined, { text: 'cut \ud83d \\ud83d \0 😀' }), post(1, 'negative')]);
  expect((await json('/api/posts')).posts.map(({ text }) => text)).toEqual(['negative', 'cut \ufffd \\ud83d \0 😀']);
  expect(logged).toEqual([expect.stringContaining('did not write')]);
});

it('takes a commit of many megabytes whole, and lets its last record replace its first', async () => {
  const { keep, json } = await newArchive();
  const posts = Array.from({ length: 6000 }, () => post(0, 'positive', undefined, { text: 'long '.repeat(200) }));
  await keep([...posts, post(0, 'negative', undefined, { id: posts[0].id })]);
  expect(await json('/api/summary')).toMatchObject({ positive: 5999, negative: 1 });
  expect((await json('/api/posts?limit=2')).posts.map(({ id }) => id)).toEqual([posts[0].id, posts[5999].id]);
});

it('has one writer at a time', async () => {
  const { folder, logger, close } = await newArchive();
  expect(await openWriter(folder, { maxBytes: 1e9, logger })).toBeUndefined();
  await close();
  expect((await newArchive({ folder })).writer).toBeDefined();
});

it('writes no text into a statement', () => {
  const values = ['two words', "it's", '$1'];
  expect(joined(values).statement()).toEqual({ text: '$1, $2, $3', values });
});

it('streams sorted rows in order again after a search', async () => {
  const { keep, archive } = await newArchive();
  await keep([post(0, 'positive')]);
  const rows = await archive.read(async (snapshot) => {
    await select(snapshot, { q: 'positive' });
    return snapshot.rows(sql`SELECT current_setting('preserve_insertion_order') AS isOrdered`);
  });
  expect(rows).toEqual([{ isOrdered: true }]);
});

it('keeps the firing alerts, and about 10,000 of the resolved ones', async () => {
  const { writer, archive } = await newArchive();
  writer.putAlert(alert('acme'));
  for (let at = 1; at <= 11_000; at++) {
    writer.putAlert({ ...alert('acme', 'resolved', `${at}`), fired_at: new Date(at * 60_000).toISOString() });
    if (at === 10_600 || at === 11_000) await writer.flush();
  }
  const ids = archive.alerts().map(({ id }) => id);
  expect([ids.length, ids[0], ids[1], ids.at(-1)]).toEqual([10_401, 'acme', '601', '11000']);
});

describe('after a crash', () => {
  it.each([1, 30, 200])('drops a commit that lacks its last %i bytes, with its state, and goes on', async (missing) => {
    const { folder, writer, keep } = await newArchive();
    for (const offset of ['1', '2']) {
      writer.setState('offset', offset);
      await keep([post(0, 'positive'), post(0, 'positive')]);
    }
    const copy = newFolder();
    cpSync(folder, copy, { recursive: true });
    const journal = fileEnding(copy, '.journal');
    truncateSync(journal, statSync(journal).size - missing);
    writeFileSync(join(copy, '0123456789ab.posts.parquet'), 'half written');
    const again = await newArchive({ folder: copy });
    expect(again.writer.state.get('offset')).toBe('1');
    await again.keep([post(0, 'negative')]);
    expect(await (await read(copy))('/api/summary')).toMatchObject({ positive: 2, negative: 1 });
    await again.close();
    expect(readdirSync(copy)).not.toContain('0123456789ab.posts.parquet');
  });
});

describe('an archive that cannot be read', () => {
  const flip = (path: string, at: number) => {
    const bytes = readFileSync(path);
    bytes[at] ^= 0x10;
    writeFileSync(path, bytes);
  };
  const edit = (folder: string, from: string | RegExp, to: string) =>
    writeFileSync(join(folder, 'archive.json'), readFileSync(join(folder, 'archive.json'), 'utf8').replace(from, to));

  it.each([
    ['newer', (folder) => edit(folder, '"version":2', '"version":3')],
    ['damaged', (folder) => edit(folder, /"count":\d+/, '"count":77')],
    ['damaged', (folder) => truncateSync(join(folder, 'archive.json'), 20)],
    ['damaged', (folder) => rmSync(join(folder, 'archive.json'))],
    ['damaged', (folder) => rmSync(fileEnding(folder, '.hours.parquet'))],
    ['damaged', (folder) => rmSync(fileEnding(folder, '1.journal'))],
    ['damaged', (folder) => appendFileSync(fileEnding(folder, '.posts.parquet'), 'x')],
    ['damaged', (folder) => flip(fileEnding(folder, '.posts.parquet'), 200)],
    ['damaged', (folder) => flip(fileEnding(folder, '1.journal'), 2)],
    ['damaged', (folder) => flip(fileEnding(folder, '1.journal'), 60)],
  ])('is called %s, and left as it is (%#)', async (code, harm) => {
    const { folder, keep, seal, close } = await newArchive();
    await keep([post(0, 'positive')]);
    await seal();
    await keep([post(1, 'positive')]);
    await close(0);
    harm(folder);
    const files = readdirSync(folder);
    await expect(newArchive({ folder })).rejects.toMatchObject({ code, message: expect.stringContaining(folder) });
    expect(readdirSync(folder)).toEqual(files);
  });
});
