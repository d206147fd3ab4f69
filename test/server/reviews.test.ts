import { pino } from 'pino';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ReviewKeeper } from '../../src/archive/review-keeper.js';
import { Reviewer } from '../../src/archive/reviewer.js';
import { openEmbeddedWorkspace } from '../../src/workspace/open-workspace.js';
import { REVIEW } from '../../src/workspace/review.js';
import { ReviewBook } from '../../src/workspace/review-book.js';
import { newArchive, post, releasedArchive } from '../archive/support.js';
import { serve } from './support.js';

const A = post(0, 'negative', 'acme', { id: 'a', text: 'words that nobody else wrote' });
const POSTS = [A, post(0, 'unscored', 'acme'), ...Array.from({ length: 20 }, () => post(1, 'neutral', 'acme'))];
const OF_A = { id: 'a', topic: 'acme' };

async function reviewing({ posts = POSTS, folder = undefined, workspace: given = undefined } = {}) {
  const { archive, writer, keep, seal } = await newArchive({ folder });
  const workspace = given ?? (await openEmbeddedWorkspace(undefined, pino({ enabled: false })));
  onTestFinished(() => workspace.close());
  archive.reviews = new ReviewBook(workspace);
  const keeper = new ReviewKeeper(writer, archive.reviews);
  const server = await serve({ archive, reviewer: new Reviewer(archive, archive.reviews, () => keeper.lay()) });
  await keep(posts);
  const send = (body: object, headers = {}) =>
    server.ask('/api/reviews', {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
  const listed = async (query = '') => (await server.json(`/api/reviews?${query}`)).reviews;
  return { ...server, send, listed, keep, seal, keeper, workspace, archive, book: archive.reviews };
}

describe('reviews', () => {
  it('change the totals, add to one another, and can be undone', async () => {
    const { send, json, ask } = await reviewing();
    const before = await json('/api/posts?id=a');
    await Promise.all([send({ id: 'a', topic: 'acme', label: 'positive' }), send({ id: 'a', label: 'neutral' })]);
    expect(await json('/api/topics')).toMatchObject({ all: { neutral: 21 }, topics: [{ positive: 1, negative: 0 }] });
    expect((await json('/api/posts?reviewed=true')).total).toBe(1);
    expect((await ask('/api/reviews?topic=acme&format=jsonl')).text).toMatch(
      / wrote","label":"positive".*"topic":"acme"/,
    );
    for (const topic of ['acme', 'all']) expect((await send({ id: 'a', topic, label: null })).status).toBe(200);
    expect(await json('/api/posts?id=a')).toEqual(before);
  });

  it('hold for a text whose line breaks have been through a CSV file', async () => {
    const { send, keep, listed } = await reviewing({ posts: [{ ...A, text: 'two\r\nlines' }] });
    await send({ ...OF_A, label: 'positive' });
    await keep([{ ...A, text: 'two\nlines' }]);
    expect(await listed()).toMatchObject([{ text: 'two\nlines', label: 'positive' }]);
  });

  it('deal scored posts once each, without their labels, and tell those reviews from picked ones', async () => {
    const { send, json } = await reviewing();
    await send({ id: 'a', topic: 'acme', label: 'positive' });
    const { posts } = await json('/api/reviews/queue?topic=acme&limit=100');
    expect([posts.length, Object.keys(posts[0])]).toEqual([21, ['id', 'created_at', 'text', 'ticket']]);
    const { id, ticket } = posts.find((one) => one.id !== 'a');
    await send({ id, ticket, topic: 'acme', label: 'neutral' });
    expect((await json('/api/reviews/queue?topic=acme&limit=100')).posts).toEqual(posts.filter((one) => one.id !== id));
    expect((await json('/api/reviews')).reviews).toMatchObject([
      { id: 'a', random: false },
      { id, random: true },
    ]);
    expect((await send({ id: 'a', ticket, topic: 'acme', label: 'neutral' })).status).toBe(400);
  });

  it('are refused from other sites, with a wrong body, and where they are off', async () => {
    const { send, json, url } = await reviewing();
    const review = { id: 'a', label: 'positive' };
    for (const [status, body, headers] of [
      [403, review, { 'sec-fetch-site': 'same-site' }],
      [403, review, { origin: 'http://other.example' }],
      [403, review, { origin: 'null' }],
      [415, review, { 'content-type': 'text/plain' }],
      [404, { ...review, id: 'nobody' }],
      [400, { ...review, topic: 'zenith' }],
      [400, { ...review, label: 'unscored' }],
      [400, { ...review, lable: 'x' }],
      [400, { id: 'a' }],
    ])
      expect((await send(body, headers)).status).toBe(status);
    expect((await json('/api/reviews')).reviews).toEqual([]);
    expect((await send(review, { origin: url })).status).toBe(200);
    expect((await (await serve()).ask('/api/reviews', { method: 'POST' })).status).toBe(403);
  });

  it('say who made them, and hold no text', async () => {
    const { send, listed, workspace } = await reviewing();
    await send({ ...OF_A, label: 'positive' });
    expect(await listed()).toMatchObject([{ ...OF_A, by: 'admin', at: expect.stringMatching(/^20/) }]);
    expect(JSON.stringify(workspace.everything())).not.toContain('nobody');
  });

  it('take many posts out of one topic, all or none, and give them back', async () => {
    const { send, json, listed, ask, seal } = await reviewing();
    await seal();
    const before = await json('/api/posts?topic=acme&id=a');
    const ids = POSTS.slice(0, 5).map(({ id }) => id);
    const many = (some: string[], change: object) =>
      send({ reviews: some.map((id) => ({ id, topic: 'acme', ...change })) });
    expect((await many([...ids, 'nobody'], { label: 'irrelevant' })).status).toBe(404);
    expect((await many(['a', 'a'], { label: 'irrelevant' })).status).toBe(400);
    expect((await send({ id: 'a', label: 'irrelevant' })).status).toBe(400);
    expect(await listed()).toEqual([]);
    expect(JSON.parse((await many(ids, { label: 'irrelevant' })).text).posts).toMatchObject(
      ids.map((id) => ({ id, topics: [] })),
    );
    expect(await json('/api/topics')).toMatchObject({ all: { posts: 22 }, topics: [{ posts: 17, negative: 0 }] });
    expect(await json('/api/reviews/estimate?topic=acme')).toMatchObject({ model_net: 0 });
    expect(await listed('topic=acme&label=irrelevant')).toHaveLength(5);
    expect((await ask('/api/reviews?format=jsonl')).text).toBe('');
    await many(ids, { label: null });
    expect(await json('/api/posts?topic=acme&id=a')).toEqual(before);
  });

  it('are undone one at a time, back to the random one and then the model', async () => {
    const { send, json, listed } = await reviewing();
    const { ticket } = (await json('/api/reviews/queue?topic=acme&limit=99')).posts.find(({ id }) => id === 'a');
    await send({ ...OF_A, label: 'neutral', ticket });
    const drawn = await listed();
    await send({ ...OF_A, label: 'positive' });
    const picked = await listed();
    // Sent twice, as after a lost answer.
    for (const _ of [1, 2]) await send({ ...OF_A, label: 'irrelevant', was: 'positive' });
    for (const earlier of [picked, drawn, []]) {
      await send({ ...OF_A, undo: true });
      expect(await listed()).toEqual(earlier);
    }
  });

  it("deal two people different posts, and let neither overwrite the other's", async () => {
    const { send, json, listed } = await reviewing();
    const deal = async (hand: string) => (await json(`/api/reviews/queue?topic=acme&limit=3&hand=${hand}`)).posts;
    const [ann, bob] = await Promise.all([deal('ann'), deal('bob')]);
    expect(new Set([...ann, ...bob].map(({ id }) => id)).size).toBe(6);
    const { id, ticket } = ann[0];
    await send({ id, ticket, topic: 'acme', label: 'positive' });
    for (const late of [{ ticket }, { was: null }])
      expect(await send({ id, topic: 'acme', label: 'negative', ...late })).toMatchObject({
        status: 409,
        text: expect.stringContaining('admin has labelled it positive'),
      });
    expect(await listed()).toMatchObject([{ id, label: 'positive', random: true }]);
  });

  it('rest while their post has another text, and are listed as such', async () => {
    const { send, listed, keep } = await reviewing();
    await send({ ...OF_A, label: 'positive' });
    await keep([{ ...A, text: 'other words', edited_at: '2009-06-02T00:00:00.000Z' }]);
    expect(await listed()).toEqual([]);
    expect(await listed('edited=true')).toMatchObject([{ ...OF_A, label: 'positive', text: 'other words' }]);
    await send({ ...OF_A, label: 'positive' });
    expect([await listed('edited=true'), await listed()]).toMatchObject([[], [OF_A]]);
    await keep([{ deleted: 'a' }]);
    expect([await listed('edited=true'), await listed()]).toEqual([[], []]);
  });

  it("in an export give way to the workspace's own, and otherwise hold", async () => {
    const { send, book } = await reviewing();
    const reviews = ['all', 'zenith'].map((topic) => ({ topic, label: 'negative' }));
    await send({ id: 'a', label: 'positive' });
    expect(book.forInput({ ...A, reviews }, { topics: [{ topic: 'zenith' }] })).toMatchObject([
      reviews[1],
      { topic: 'all', label: 'positive' },
    ]);
    await send({
      reviews: [
        { id: 'a', label: null },
        { ...OF_A, label: 'neutral' },
      ],
    });
    expect(book.forInput({ ...A, reviews }, { topics: [{ topic: 'zenith' }] })).toMatchObject([{ topic: 'acme' }]);
  });

  it('that come with a record are adopted, and the archive is not read for posts that bring none', async () => {
    const { keeper, workspace, archive, keep, seal } = await reviewing();
    const reading = vi.spyOn(archive.store, 'read');
    await keeper.adopt();
    expect(reading).not.toHaveBeenCalled();

    const reviewed = [{ topic: 'acme', label: 'positive', model_label: 'negative', model_score: -0.5 }];
    await keep([post(2, 'positive', 'acme', { reviewed })]);
    await seal();
    await keeper.adopt();
    expect(workspace.entries(REVIEW)).toHaveLength(1);
    await keep([post(3, 'neutral')]);
    await keeper.adopt();
    expect(reading).toHaveBeenCalledTimes(1);
  });

  it('of the last release are adopted once, so that an old record cannot bring one back', async () => {
    const { folder, posts, reviews } = releasedArchive();
    const { keeper, workspace, send, listed } = await reviewing({ folder, posts: [] });
    await keeper.adopt();
    expect(workspace.entries(REVIEW)).toHaveLength(5);
    await keeper.lay();
    expect(await listed()).toMatchObject(reviews);
    await send({ id: reviews[0].id, topic: reviews[0].topic, label: null });

    const { revision } = workspace;
    const rebuilt = await reviewing({ posts, workspace });
    await rebuilt.keeper.adopt();
    expect(await rebuilt.listed()).toMatchObject(reviews.slice(1));
    expect(workspace.revision).toBe(revision);
  });
});
