// Answers where a filter, a review or a caller's access meets another feature.
import { expect, it } from 'vitest';
import { knowing, TOPICS } from '../../src/archive/known-topics.js';
import { LimitedArchive } from '../../src/archive/limited-archive.js';
import { Commons } from '../../src/server/commons.js';
import { Present } from '../../src/server/present.js';
import { compileTopics } from '../../src/topics/compile-topics.js';
import { EMPTY_SPEC } from '../../src/topics/spec.js';
import { Sight } from '../../src/workspace/sight.js';
import { asking, NOON, newArchive, post } from '../archive/support.js';
import { contentsOf, serve } from './support.js';
import { team } from './team.js';
import { teamWith } from './team-with-posts.js';

const WATCHED = compileTopics({
  ...EMPTY_SPEC,
  topics: ['acme', 'bolt', 'zeta'].map((name) => ({ name, query: name })),
});
const limitedTo = (archive, ...topics: string[]) => asking(new LimitedArchive(archive, new Sight({ topics }, WATCHED)));
const many = <T>(length: number, made: (at: number) => T) => Array.from({ length }, (_, at) => made(at));

it("tells a limited caller what a rule would have fired, though their topic's posts are sparse", async () => {
  const { writer, archive, keep, json } = await newArchive();
  writer.setState(TOPICS, JSON.stringify(knowing(WATCHED)));
  const burst = (minute: number, posts: number) =>
    many(posts, (n) => post(minute, 'neutral', 'acme', { author: `u${minute}-${n}`, text: `${minute}x${n} ${n}y` }));
  await keep([
    ...many(250, (minute) => post(minute, 'neutral', 'zeta')),
    ...many(24, (at) => burst(10 * at, 5)).flat(),
    ...many(10, (at) => burst(240 + at, 5)).flat(),
  ]);
  const asked = '/api/backtest?window=all&topic=acme&rules=[]';
  const { alerts } = await json(asked);
  expect(alerts).toMatchObject([{ rule: 'spike' }]);
  expect((await limitedTo(archive, 'acme')(asked)).alerts).toEqual(alerts);
});

it("says that posts have gone from a search of a limited caller's topics together", async () => {
  const keepMs = Date.now() - (NOON + 100) * 60_000;
  const first = await newArchive({ keepMs, postsASegment: 2 });
  first.writer.setState(TOPICS, JSON.stringify(knowing(WATCHED)));
  for (const minutes of [
    [0, 1],
    [200, 201],
  ]) {
    await first.keep(minutes.map((minute) => post(minute, 'neutral', 'acme')));
    await first.seal();
  }
  await first.close();
  const { archive } = await newArchive({ folder: first.folder, keepMs });
  const [own, asked] = [limitedTo(archive, 'acme', 'bolt'), '/api/trial?q=neutral&window=2m'];
  expect(await own(asked)).toMatchObject({ posts: 2, posts_gone: 0, coverage: 'full' });
  const early = await own('/api/trial?q=neutral&from=2009-06-01T12:00Z&to=2009-06-01T12:02Z');
  expect(early).toMatchObject({
    posts_gone: 2,
    coverage: 'none',
    points: [{ coverage: 'none' }, { coverage: 'none' }],
  });
});

it('finds an author with or without the @ that their file gave them', async () => {
  const { keep, json, ask } = await serve();
  await keep(['@Bob', '@Bob', 'bob', 'ann'].map((author, at) => post(at, 'neutral', 'acme', { author })));
  for (const author of ['bob', '@BOB']) expect((await json(`/api/posts?author=${author}`)).total).toBe(3);
  expect((await json('/api/authors')).authors).toMatchObject([{ posts: 3 }, { posts: 1 }]);
  expect((await json('/api/breakdown?by=author')).groups).toMatchObject([{ posts: 3 }, { posts: 1 }]);
  const { topics } = contentsOf((await ask('/api/report?window=all')).text);
  expect(topics[0].slices[0].lists).toContainEqual(['author', 'bob', '', 3, expect.anything()]);
});

it("lists a topic's irrelevant posts under a filter, and exports a whole breakdown", async () => {
  const { keep, json, ask } = await serve();
  const reviewed = (label: string) => [{ topic: 'acme', label, model_label: 'neutral', model_score: 0 }];
  await keep([
    post(0, 'negative', 'acme', { author: 'u0', reviewed: reviewed('negative') }),
    ...['u0', 'u1'].map((author) => post(1, 'neutral', undefined, { author, reviewed: reviewed('irrelevant') })),
    ...many(60, (at) => post(2, 'neutral', 'acme', { author: `u${at}` })),
  ]);
  const { reviews } = await json('/api/reviews?topic=acme&author=u0');
  expect(reviews).toMatchObject([{ label: 'negative' }, { label: 'irrelevant' }]);
  expect((await ask('/api/reviews/estimate?topic=acme&answered=false')).text).toContain('no fair estimate');
  expect((await json('/api/breakdown?by=author')).groups).toHaveLength(50);
  expect((await ask('/api/breakdown?by=author&format=csv')).text.trim().split('\n')).toHaveLength(61);
});

it("lets no viewer hold the queue's posts back from those who review", async () => {
  const { invite } = await teamWith([post(0, 'neutral', 'acme')]);
  const [viewer, editor] = [await invite('viewer'), await invite('editor')];
  expect((await viewer('/api/reviews/queue?hand=a')).status).toBe(403);
  expect((await editor('/api/reviews/queue?hand=b')).json.posts).toHaveLength(1);
});

it("refuses a limited editor's rule without counting the others' rules", async () => {
  const { admin, invite } = await team();
  for (const id of ['zeta', 'acme']) await admin('POST /api/workspace/rules', { kind: 'drop', topics: [id] });
  const editor = await invite('editor', { topics: ['acme'] });
  const { json } = await editor('POST /api/workspace/rules', { kind: 'drop', topics: ['acme'] });
  expect(json.error).toMatch(/^"Acme" already has a rule/);
});

it('keeps short answers for later callers, and no long ones', async () => {
  const commons = new Commons(new Present(), undefined, { revision: 0 });
  const made = [];
  for (const length of [1000, 1000, 1_000_000, 1_000_000])
    await commons.shared(undefined, `${length}`, async () => 'x'.repeat(made.push(length) && length));
  commons.events.close();
  expect(made).toEqual([1000, 1_000_000, 1_000_000]);
});

it('lists posts of one time and reach in a report as the page does', async () => {
  const { keep, json, ask } = await serve();
  await keep(many(300, (at) => post(0, 'neutral', 'acme', { id: `tied-${(at * 7) % 300}`, followers: 5 })));
  const [{ lists }] = contentsOf((await ask('/api/report?window=all')).text).topics[0].slices;
  for (const [kind, order] of Object.entries({ posts: 'time', reach: 'reach' })) {
    const ids = lists.find((list) => list[0] === kind && list[2] === '')[4];
    const { posts } = await json(`/api/posts?sort=-${order}&limit=${ids.length}`);
    expect(ids).toEqual(posts.map(({ id }) => id));
  }
});
