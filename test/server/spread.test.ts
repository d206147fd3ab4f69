import { describe, expect, it } from 'vitest';
import { NOON, newArchive, onDisk, post } from '../archive/support.js';
import { alert, serve } from './support.js';
import { teamWith } from './team-with-posts.js';

const many = (count: number, make: (at: number) => object) => Array.from({ length: count }, (_, at) => make(at));
const timeAt = (minute: number) => new Date((NOON + minute) * 60_000).toISOString();
const reposts = (count: number, minute: number, repost_of: object, text = 'Acme lost my bag') =>
  many(count, (at) =>
    post(minute, 'negative', 'acme', { text, repost: true, repost_of, author: `fan${at % 4}`, followers: at % 4 }),
  );

describe('/api/spread', () => {
  it('equals a recount and the posts that it opens, across segments, deletes and filters', async () => {
    const { keep, seal, json } = await newArchive();
    let seed = 7;
    const random = (below: number) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % below;
    };
    const pointer = () => ({ id: `${random(3) ? '' : 'at://'}o${random(1 + random(12))}`, author: 'source' });
    const ways = [['repost_of'], ['reply_to'], ['quote_of'], ['reply_to', 'quote_of'], []];
    let posts = [];
    for (let segment = 0; segment < 4; segment++) {
      const lot = many(150, () =>
        post(10 * segment + random(10), random(2) ? 'negative' : 'neutral', random(4) ? 'acme' : undefined, {
          ...Object.fromEntries(ways[random(5)].map((way) => [way, pointer()])),
        }),
      );
      posts.push(...lot);
      await keep(lot);
      if (segment < 3) await seal();
    }
    // The tallies still have these, and would put their original first.
    const gone = posts.filter(({ repost_of, reply_to }) => [repost_of?.id, reply_to?.id].includes('o0'));
    await keep(gone.map(({ id }) => ({ deleted: id })));
    posts = posts.filter((one) => !gone.includes(one));

    for (const [query, isWanted] of [
      ['window=all', () => true],
      ['window=all&topic=acme', ({ topics }) => topics.length > 0],
      [`from=${timeAt(5)}&to=${timeAt(25)}`, ({ created_at }) => created_at >= timeAt(5) && created_at < timeAt(25)],
      ['window=all&label=negative', ({ label }) => label === 'negative'],
    ]) {
      const recount = new Map();
      for (const { repost_of, reply_to, quote_of } of posts.filter(isWanted))
        for (const id of new Set([repost_of, reply_to, quote_of].flatMap((to) => to?.id ?? []))) {
          const row = recount.get(id) ?? { posts: 0, reposts: 0, replies: 0, quotes: 0 };
          recount.set(id, {
            posts: row.posts + 1,
            reposts: row.reposts + Number(repost_of?.id === id),
            replies: row.replies + Number(reply_to?.id === id),
            quotes: row.quotes + Number(quote_of?.id === id),
          });
        }
      const listed = (await json(`/api/spread?${query}&limit=3`)).posts;
      const most = [...recount.values()].map((row) => row.posts).sort((a, b) => b - a);
      expect(listed.map((row) => row.posts)).toEqual(most.slice(0, 3));
      for (const row of listed) expect(row).toMatchObject(recount.get(row.id));
      const [top] = listed;
      const totalOf = async (filter) => (await json(`/api/posts?${query}&${filter}=${top.id}&limit=0`)).total;
      expect([await totalOf('points_to'), await totalOf('repost_of')]).toEqual([top.posts, top.reposts]);
    }
  });

  it('tells an original that is not kept by its reposts, typed ones too', async () => {
    const { keep, seal, json } = await newArchive();
    await keep([
      ...reposts(6, 3, { id: 'o', author: 'ann' }),
      ...reposts(3, 1, { author: 'Bob' }, 'RT @Bob: fleek https://t.co/a'),
      ...reposts(1, 2, { author: 'bob' }, 'RT @Bob: fleek https://t.co/b wow'),
      ...reposts(2, 2, { author: 'bob' }, 'another'),
    ]);
    await seal();
    const { posts } = await json('/api/spread?window=all&topic=acme');
    expect(posts).toMatchObject([
      { id: 'o', author: 'ann', text: 'Acme lost my bag', created_at: null, first_at: timeAt(3), reposts: 6, net: -1 },
      { author: 'Bob', text: 'RT @Bob: fleek https://t.co/a', first_at: timeAt(1), reposts: 4 },
      { text: 'another', reposts: 2 },
    ]);
    expect(posts[0].carriers.map(({ author }) => author)).toEqual(['fan3', 'fan2', 'fan1']);
    expect((await json(`/api/posts?points_to=${posts[1].id}`)).total).toBe(4);
  });

  it("names the post behind an alert, and lets go of a deleted one's text, author and link", async () => {
    const { keep, json, writer, archive } = await serve();
    const [plain, linked] = ['o', 'at://did:plc:secret/post/1'].map((id) => ({ id, author: 'secret' }));
    await keep([
      post(0, 'negative', 'acme', { ...plain, text: 'secret words', url: 'https://x.example/secret' }),
      ...reposts(8, 0, plain),
      ...reposts(2, 0, linked),
    ]);
    writer.putAlert(alert('acme'));
    await writer.revise(async () => undefined);
    expect((await json('/api/alerts')).alerts[0].origin).toMatchObject({
      ...plain,
      text: 'secret words',
      share: 8 / 11,
    });

    await keep([{ deleted: plain.id }, { deleted: linked.id }]);
    const [{ alerts }, { posts }] = [await json('/api/alerts'), await json('/api/spread?window=all')];
    expect(alerts[0].origin).toEqual({ id: 'o', author: null, text: null, url: null, posts: 8, share: 0.8 });
    expect(posts).toMatchObject([{ id: 'o', author: null, text: null, url: null, reposts: 8 }]);
    await writer.close(60_000);
    expect(await onDisk(archive.folder).then((text) => text.includes('did:plc:secret'))).toBe(false);
  });
});

describe('replies by own accounts', () => {
  const reply = (minute: number, id: string, to: string, author = 'ACME', topic = undefined) =>
    post(minute, 'neutral', topic, { id, author, reply_to: { id: to } });

  it('give the share answered, the wait and the thread, also to someone limited to the topic', async () => {
    const { admin, invite } = await teamWith([
      ...['c1', 'c2', 'c3', 'c4'].map((id) => post(0, 'negative', 'acme', { id })),
      post(0, 'negative', 'acme', { repost: true }),
      post(0, 'positive', 'acme', { id: 'thanks' }),
      reply(2, 'a1', 'c1'),
      reply(3, 'again', 'a1', 'ann', 'acme'),
      reply(4, 'rival', 'c1', 'zed', 'zeta'),
      reply(9, 'a1b', 'c1'),
      reply(30, 'a2', 'c2', 'acme', 'zeta'),
      reply(1, 'stranger', 'c3', 'bob'),
      reply(1, 'welcome', 'thanks'),
    ]);
    const limited = await invite('viewer', { topics: ['acme'] });
    const period = `topic=Acme&from=${timeAt(0)}&to=${timeAt(10)}`;
    for (const ask of [admin, limited]) {
      const idsOf = async (path) => (await ask(path)).json.posts.map(({ id }) => id);
      const { json } = await ask(`/api/replies?${period}`);
      expect(json).toMatchObject({ complaints: 4, answered: 2, share: 0.5, median_wait_seconds: 16 * 60 });
      expect((await idsOf(`/api/posts?${period}&answered=true`)).sort()).toEqual(['c1', 'c2']);
      expect((await idsOf(`/api/posts?${period}&answered=false`)).sort()).toEqual(['c3', 'c4']);
      expect(await idsOf('/api/thread?id=again')).toEqual(['c1', 'a1', 'again']);
      expect(await idsOf('/api/thread?id=c1')).toEqual([
        'c1',
        'a1',
        'again',
        ...(ask === admin ? ['rival'] : []),
        'a1b',
      ]);
    }
    expect((await limited('/api/thread?id=c2')).text).not.toMatch(/zeta/i);
    expect((await admin('/api/replies?topic=Zeta')).json).toMatchObject({ lack: 'accounts', share: null });
  });

  it('give no share where none was collected', async () => {
    const { admin } = await teamWith([post(0, 'negative', 'acme')]);
    expect((await admin('/api/replies?topic=Acme')).json).toMatchObject({ lack: 'replies', share: null });
  });
});
