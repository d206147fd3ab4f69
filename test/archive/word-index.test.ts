import { cpSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Archive } from '../../src/archive/archive.js';
import { eraseAuthor } from '../../src/archive/erase-author.js';
import { lookUp } from '../../src/archive/queries/word-lookup.js';
import { Remover } from '../../src/archive/remover.js';
import { amend } from '../../src/archive/store/amend.js';
import { postFilesOf } from '../../src/archive/store/manifest.js';
import { indexSegment } from '../../src/archive/store/segment-index.js';
import { Upkeep } from '../../src/archive/upkeep.js';
import { parseQuery } from '../../src/topics/query.js';
import { madeUpStream } from './made-up.js';
import { asking, NOON, newArchive, newFolder, onDisk, post } from './support.js';

const plain = (count: number, at = 0) => Array.from({ length: count }, () => post(at, 'neutral'));
const secret = (at = 0) => post(at, 'neutral', undefined, { id: 'one', text: 'xylophone', author: 'Quentin' });
const indexed = ({ store }: Archive) => store.contents.manifest.segments.map(({ words }) => words !== undefined);

/** Gives a function that moves the clock on by a minute. */
function stoppedClock() {
  vi.setSystemTime(Date.now());
  onTestFinished(() => void vi.useRealTimers());
  return () => vi.setSystemTime(Date.now() + 60_000);
}

it('finds what stands through edits, deletes and joined segments, for the writer and for a reader', async () => {
  const { keep, index, json, folder, archive } = await newArchive({ postsASegment: 400 });
  const reader = await Archive.open(folder);
  onTestFinished(() => reader.close());
  const stream = madeUpStream(3);
  const searches: [q: string, passes: (post) => boolean][] = [
    ['wow rude', ({ text }) => /wow/.test(text) && /rude/.test(text)],
    ['"😡 cafe"', ({ text }) => text.startsWith('😡 café')],
    ['from:user7', ({ author }) => author?.toLowerCase() === 'user7'],
  ];
  for (const count of [150, 150, 300, 150]) {
    await keep(stream.take(count));
    await index();
    await keep(stream.take(30));
    for (const [q, passes] of searches)
      for (const ask of [json, asking(reader)]) {
        const { total, posts } = await ask(`/api/posts?${new URLSearchParams({ q, limit: '100' })}`);
        const ids = (some) => some.map(({ id }) => id).sort();
        const wanted = stream.standing().filter(passes);
        expect([total, ids(posts)], q).toEqual([wanted.length, ids(wanted)]);
      }
  }
  expect(indexed(archive)).toEqual([true, true, true]);
});

it.each(['a delete', 'an edit', 'erasing the author', '--keep'])(
  'indexes by itself once posts come calmly, and has no word or author left on disk after %s',
  async (how) => {
    const wait = stoppedClock();
    const now = Math.floor(Date.now() / 60_000) - NOON;
    const { keep, archive, writer, folder, json, close } = await newArchive({ postsASegment: 20, keepMs: 86_400_000 });
    await keep([secret(now - 1430), ...plain(20, now)]);
    await expect.poll(() => indexed(archive)).toEqual([false]);
    wait();
    await expect.poll(() => indexed(archive)).toEqual([true]);
    expect((await json('/api/posts/page?q=xylophone from:quentin')).posts).toHaveLength(1);
    if (how === 'a delete') await keep([{ deleted: 'one' }]);
    else if (how === 'an edit') await keep([{ ...secret(now - 1430), text: 'drum', author: 'Ann' }]);
    else if (how === '--keep') vi.setSystemTime(Date.now() + 3 * 3_600_000);
    else await eraseAuthor('quentin', { archive, remover: new Remover(writer) });
    await expect.poll(async () => (await json('/api/posts/page?q=xylophone')).posts).toEqual([]);
    await close();
    expect(await onDisk(folder)).not.toMatch(/xylophone|quentin/i);
  },
);

it('is whole after a crash in the middle of indexing, and erases what that had written', async () => {
  const { keep, seal, writer, folder } = await newArchive({ postsASegment: 100 });
  await keep([secret(), ...plain(20)]);
  await seal();
  const crashed = newFolder();
  await writer.revise((draft) => indexSegment(draft).then(() => cpSync(folder, crashed, { recursive: true })));
  const next = await newArchive({ folder: crashed });
  expect([indexed(next.archive), (await next.json('/api/posts?q=xylophone')).total]).toEqual([[false], 1]);
  await next.keep([{ deleted: 'one' }]);
  await next.close();
  expect(await onDisk(crashed)).not.toMatch(/xylophone|quentin/i);
});

it('lets no post that it found in a full archive go to make room for an index', async () => {
  const wait = stoppedClock();
  const { keep, seal, archive } = await newArchive({ postsASegment: 100 });
  await keep(plain(60));
  await seal();
  const [segment] = archive.store.contents.manifest.segments;
  const maxBytes = postFilesOf(segment).reduce((sum, { bytes }) => sum + bytes, 0);
  await archive.inTurn(async () => {
    const upkeep = new Upkeep(archive.store, { maxBytes });
    wait();
    expect(await upkeep.step()).toBe(false);
    const roomy = new Upkeep(archive.store, { maxBytes: 2 * maxBytes });
    wait();
    expect([await roomy.step(), indexed(archive)]).toEqual([true, [true]]);
  });
});

it('finds the forms of a word in a post whose language was told again since it was indexed', async () => {
  const { keep, index, writer, json } = await newArchive({ postsASegment: 20 });
  const said = post(0, 'neutral', undefined, { text: "l'Orbia", lang: 'en' });
  await keep([said, ...plain(20)]);
  await index();
  expect((await json('/api/posts?q=orbia')).total).toBe(0);
  const lines = Buffer.from(`${JSON.stringify({ ...said, serial: 0, lang: 'fr' })}\n`);
  await writer.revise((draft) => amend(draft, { segment: draft.segments[0], lines, recipes: new Map() }));
  expect((await json('/api/posts?q=orbia')).total).toBe(1);
  await index();
  expect((await json('/api/posts?q=orbia')).total).toBe(1);
});

it('lists no more posts than one statement can take, however many segments have the word', async () => {
  const { keep, index, archive } = await newArchive({ postsASegment: 20 });
  for (const count of [3, 3, 3, 0, 1]) {
    await keep([...Array.from({ length: count }, () => post(0, 'neutral', undefined, { text: 'drum' })), ...plain(20)]);
    await index();
  }
  const listed = await archive.read(async (snapshot) => {
    const found = await lookUp(snapshot, snapshot.segmentsIn(), parseQuery('drum'), 7);
    return snapshot.segmentsIn().map((segment) => found.get(segment)?.length);
  });
  expect(listed).toEqual([3, 3, undefined, 0, 1]);
});
