import { describe, expect, it } from 'vitest';
import { post } from '../rollup/rig.js';
import { Feed, rulesOf } from './feed.js';

const TEXT = 'awful people at this airline threw my grandmother off her flight and laughed about it';
const calm = { perMinute: 4, net: 0.3 };

function flood(feed: Feed, count: number, more: (index: number) => object = () => ({})) {
  for (let index = 0; index < count; index++)
    feed.add(post(feed.minute, 'negative', { text: `${TEXT} https://t.co/${index}`, ...more(index) }));
}

describe('copies of one text', () => {
  it.each([
    ['at once', 1, {}],
    ['over twenty minutes', 20, {}],
    ['with no authors', 1, { author: undefined }],
  ])('fire nothing when eighty come %s, across a restart too', (_, minutes, fields) => {
    const feed = new Feed().run(90, calm);
    const each = (minute: number) => {
      if (minute === 100) feed.restartRollup(true);
      flood(feed, 80 / minutes, () => fields);
    };
    expect(feed.run(minutes, { ...calm, each }).run(10, calm).story).toEqual([]);
  });

  it('are told from reposts, each of which is someone’s vote', () => {
    const feed = new Feed().run(90, calm);
    flood(feed, 80, () => ({ repost: true }));
    expect(feed.run(2, calm).story).toEqual(['drop firing', 'spike firing']);
    expect(feed.alerts[0].copies).toBeUndefined();
  });

  it('are a spike and no drop when they are a large campaign, and the alert says so', () => {
    const feed = new Feed().run(90, calm);
    flood(feed, 250);
    expect(feed.run(2, calm).alerts).toMatchObject([{ kind: 'spike', copies: 250 }]);
    expect(feed.alerts[0].message).toContain('Among them are 250 copies of one text.');
  });

  it('hide no real drop', () => {
    const feed = new Feed().run(60);
    feed.run(5, { net: -0.5, each: () => flood(feed, 30) });
    expect(feed.alerts).toMatchObject([{ kind: 'drop', copies: expect.any(Number) }]);
  });
});

it('names the terms that rose, and not the topic’s everyday words', () => {
  const feed = new Feed({ partitions: 6 }).run(120, calm);
  for (let index = 0; index < 60; index++)
    feed.add(
      post(feed.minute, 'neutral', { text: index % 2 ? 'acme trip on fleek' : `acme trip p${index}` }),
      index % 5,
    );
  const [alert] = feed.run(4, calm).alerts;
  expect(alert.rising).toEqual([{ term: 'fleek', posts: 30, previous: 0, q: '"fleek"' }]);
  expect(alert.message).toContain('Rising: fleek.');
});

it('names the words of foreign posts, which have no drivers', () => {
  const french = (minute: number, label, text: string) => post(minute, label, { text, analysis: { lang: 'fr' } });
  const feed = new Feed().run(90, calm);
  for (let index = 0; index < 80; index++)
    feed.add(french(feed.minute, 'negative', `encore coupure p${index}`), 0, () => []);
  expect(feed.run(4, calm).alerts[0].drivers.negative[0].term).toBe('coupure');
});

it.each([false, true])('names none of a wide vocabulary’s steady words (in a fast replay: %s)', (isFast) => {
  const feed = new Feed({ partitions: 1 });
  const word = () =>
    `w${'abcdefghijklmno'[Math.floor(feed.random() * 15)]}${'aeioubcdfg'[Math.floor(feed.random() * 10)]}x`;
  for (let minute = 0; minute < (isFast ? 400 : 60); minute++) {
    const isCrisis = minute >= (isFast ? 395 : 55);
    for (let index = 0; index < (isCrisis ? 120 : 60); index++) {
      const text = `${Array.from({ length: 8 }, word).join(' ')}${isCrisis && index % 2 ? ' outage' : ''}`;
      feed.add(post(minute, isCrisis || index % 2 ? 'negative' : 'positive', { text }));
    }
    if (minute % 20 === 19) feed.step();
  }
  expect(feed.alerts[0].rising?.map(({ term }) => term)).toEqual(['outage']);
});

describe('one post with a large audience', () => {
  const complaint = (minute: number, more: object, score = -0.9) =>
    post(minute, 'negative', {
      ...more,
      analysis: { label: 'negative', score, topics: [{ topic: 'acme', label: 'negative', score }], model: 'test' },
    });
  const star = { id: 'big', author: 'star', url: 'https://x.example/1', followers: 20e6, engagement: 50_000 };

  it.each([0, 5, 600])('fires once when %i minutes old, and resolves after its window', (age) => {
    const feed = new Feed().run(10, calm);
    feed.add(complaint(feed.minute - age, { ...star, text: TEXT }));
    feed.run(2, calm).restartRollup(true);
    feed.add(complaint(feed.minute, { text: `RT @star: ${TEXT}`, repost: true, engagement: 51_000 }));
    expect(feed.run(30, calm).alerts).toMatchObject([{ kind: 'audience', post: star, example_ids: ['big'] }]);
    expect(feed.alerts[0].message).toBe(
      'acme: a negative post by star has a large audience: 20,000,000 followers and 50,000 likes, reposts and replies.',
    );
    expect(feed.run(35, calm).story).toEqual(['audience firing', 'audience resolved']);
    expect(JSON.stringify(feed.alerts[1])).not.toMatch(/\bstar\b|x\.example/);
  });

  it('leaves an id that names its account out of the resolved record', () => {
    const feed = new Feed().run(10, calm);
    feed.add(complaint(feed.minute, { ...star, id: 'at://did:plc:star/app.bsky.feed.post/1' }));
    expect(feed.run(70, calm).alerts.map((alert) => JSON.stringify(alert).includes('did:plc'))).toEqual([true, false]);
  });

  it('fires for neither praise, mildly bad news, a small account, nor a post that is deleted in time', () => {
    const feed = new Feed().run(5, calm);
    const deleted = complaint(feed.minute, star);
    feed.add(deleted, 0);
    feed.commit(0);
    feed.retract(deleted, 0);
    feed.add(post(feed.minute, 'positive', { followers: 20e6 }));
    feed.add(complaint(feed.minute, { followers: 20e6 }, -0.6));
    feed.add(complaint(feed.minute, { followers: 20_000 }));
    expect(feed.run(3, calm).story).toEqual([]);
  });

  it('takes the rule’s own limit and webhook, and in a storm fires for few', () => {
    const feed = new Feed({ rules: rulesOf({ kind: 'audience', min_followers: 10_000, notify: 'Press' }) });
    feed.run(20, {
      ...calm,
      each: (minute) => feed.add(complaint(minute, { followers: minute === 9 ? 9e4 : 2e4 })),
    });
    expect(feed.alerts.map(({ post, notify }) => [post?.followers, notify])).toEqual(
      [2e4, 2e4, 2e4, 9e4].map((followers) => [followers, ['press']]),
    );
  });
});

describe('a feed that is mostly lost', () => {
  const play = (feed: Feed, steps: number, counted: number, lost: number) => {
    for (let step = 0; step < steps; step++) {
      for (let index = 0; index < counted; index++) feed.add(post(0, 'neutral'));
      feed.lose('no_text', lost);
      feed.nowMs += 5000;
      feed.step();
    }
    return feed;
  };

  it('fires once with the reason, across a restart, and resolves once it is counted again', () => {
    const feed = play(play(new Feed(), 6, 10, 0), 6, 1, 20);
    expect(feed.alerts).toMatchObject([{ kind: 'broken_feed', topic: 'all', reasons: { no_text: 60 } }]);
    expect(feed.alerts[0].message).toBe("60 of the feed's last 63 records were rejected or excluded: no_text (60).");
    feed.restartRollup(true);
    expect(play(play(feed, 6, 1, 20), 9, 10, 0).story).toEqual(['broken_feed firing', 'broken_feed resolved']);
  });

  it('is not one that loses a third, or a few', () => {
    expect(play(new Feed(), 30, 4, 2).story).toEqual([]);
    expect(play(new Feed(), 5, 0, 1).story).toEqual([]);
  });

  it('stays dead while only lost records come', () => {
    const feed = new Feed({ rules: rulesOf({ kind: 'broken_feed', enabled: false }) }).run(60);
    feed.step(feed.nowMs - 600_000);
    feed.lose('future', 50);
    feed.step(feed.nowMs - 600_000);
    expect(feed.story).toEqual(['dead_feed firing']);
  });
});
