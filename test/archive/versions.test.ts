import { describe, expect, it } from 'vitest';
import { Archive } from '../../src/archive/archive.js';
import { asking, NOON, newArchive, onDisk, post } from './support.js';

const editedAt = (minute: number) => new Date((NOON + minute) * 60_000).toISOString();
const ordersOf = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => ordersOf(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

describe.each(['recent', 'sealed', 'gone'])('of posts that are %s', (place) => {
  it('keeps the delete or the latest edit, in whatever order they come', async () => {
    const { folder, writer, keep, json } = await newArchive({ maxBytes: place === 'gone' ? 1 : 1e10 });
    const version = (id: string, label, more = {}) => post(0, label, 'acme', { id, followers: 10, ...more });
    const edit = (id: string, label, minute: number, more = {}) =>
      version(id, label, { edited_at: editedAt(minute), ...more });
    const late = { excluded: 'past_horizon' };
    const stories = [
      (id) => [version(id, 'negative'), edit(id, 'neutral', 1), edit(id, 'positive', 2)],
      (id) => [version(id, 'negative'), edit(id, 'neutral', 1), { deleted: id }],
      ...(place === 'gone'
        ? []
        : [(id) => [version(id, 'negative'), version(id, 'negative'), edit(id, 'positive', 1, late)]]),
    ];
    const told = stories.flatMap((story, kind) =>
      ordersOf([0, 1, 2]).map((order) => order.map((at) => story(`${kind}-${order}`)[at])),
    );
    for (const step of [0, 1, 2]) {
      if (place !== 'recent') await writer.tidy(60_000);
      await keep(told.map((records) => records[step]));
    }
    const positive = 6 * (stories.length - 1);
    const wanted = { positive, neutral: 0, negative: 0, reach: 10 * positive };
    expect(await json('/api/summary?topic=acme')).toMatchObject(wanted);
    const reader = await Archive.open(folder);
    expect(await asking(reader)('/api/summary').finally(() => reader.close())).toMatchObject(wanted);
    await writer.tidy(60_000);
    expect(await json('/api/summary?topic=acme')).toMatchObject(wanted);
    expect((await json('/api/posts')).total).toBe(place === 'gone' ? 0 : positive);
  });

  it('takes an undated copy for a repeat, before or after its post', async () => {
    const { writer, keep, json } = await newArchive({ maxBytes: place === 'gone' ? 1 : 1e10 });
    const dated = (id: string) => post(0, 'negative', 'acme', { id, text: 'the\r\nsame', followers: 10 });
    const undated = (id: string) => post(90, 'negative', 'acme', { id, text: 'the\nsame', undated: true });
    await keep([dated('a'), undated('b')]);
    if (place !== 'recent') await writer.tidy(60_000);
    await keep([undated('a'), dated('b')]);
    expect(await json(`/api/summary?to=${editedAt(1)}`)).toMatchObject({ negative: 2, reach: 20 });
    expect(await json('/api/summary?window=all')).toMatchObject({ posts: 2 });
  });
});

it('takes the later of two versions that say nothing of when they were written, as `report` does', async () => {
  const { keep, seal, json } = await newArchive();
  await keep([post(0, 'negative', 'acme', { id: 'a' })]);
  await seal();
  await keep([post(0, 'positive', 'acme', { id: 'a' })]);
  expect(await json('/api/summary')).toMatchObject({ positive: 1, negative: 0 });
});

it("takes a deleted post's author and link from those that point to it, before or after the delete", async () => {
  const { folder, writer, keep, seal, json, close } = await newArchive();
  const link = 'at://did:plc:secret/app.bsky.feed.post/1';
  const pointing = () => [
    post(0, 'neutral', 'acme', {
      repost_of: { id: '1', author: 'secret' },
      reply_to: { id: '2', author: 'stays' },
      quote_of: { id: link, author: 'secret' },
      quoted: { start: 0, end: 2, author: 'secret' },
    }),
  ];
  const expectUnnamed = async (count: number) => {
    const { posts } = await json('/api/posts');
    const pointers = posts.map(({ repost_of, reply_to, quote_of, quoted }) => [repost_of, reply_to, quote_of, quoted]);
    const wanted = [{ id: '1' }, { id: '2', author: 'stays' }, undefined, { start: 0, end: 2 }];
    expect(pointers).toEqual(Array(count).fill(wanted));
  };
  await keep(pointing());
  await seal();
  await keep([...pointing(), { deleted: '1' }, { deleted: link }]);
  await expectUnnamed(2);
  await writer.tidy(60_000);
  await keep(pointing());
  await expectUnnamed(3);
  await close();
  expect(await onDisk(folder)).not.toContain('secret');
});

it('drops posts by age, and keeps their totals', async () => {
  const keepMs = Date.now() - (NOON + 100) * 60_000;
  const { folder, keep, close } = await newArchive({ keepMs });
  const [old, young] = [post(0, 'positive', 'acme', { text: 'old secret' }), post(200, 'negative', 'acme')];
  await keep([old, young, post(1, 'neutral', 'acme', { text: 'late secret', excluded: 'past_horizon' })]);
  await close();
  expect(await onDisk(folder)).not.toContain('secret');
  const again = await newArchive({ folder, keepMs });
  await again.keep([old]);
  await again.writer.tidy(60_000);
  expect(await again.json('/api/summary?topic=acme&window=all')).toMatchObject({ positive: 1, negative: 1 });
  expect((await again.json('/api/posts?window=all')).posts).toEqual([young]);
});
