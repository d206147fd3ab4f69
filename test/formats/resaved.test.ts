import { describe, expect, it } from 'vitest';
import { posts, texts } from './rig.js';

const WHEN_MS = Date.parse('2027-07-31T21:30Z');
const ID = '1050118621198921729';
const first = async (name, content) => (await posts(name, content))[0];

describe('dates', () => {
  it.each([
    'date,time,timezone,text\n2027-08-01,05:30:00,800,a',
    'created_at,timezone,text\n2027-08-01 05:30:00 CST,800.0,a',
    'date,time,timezone,text\n2027-07-31,18:00:00,-330,a',
    'date,time,timezone,text\n31/07/2027,17:30,America/New_York,a',
    'created_at,timezone,text\n2027-07-31 21:30:00,America/New_York,a',
    'version,scraped_at,Fecha,text\n4.12.10,2028-01-01,2027-07-31 21:30,a\n4.12.10,2028-01-01,NA,b',
  ])('are found in %j', async (table) => expect((await first('a.csv', table)).createdAtMs).toBe(WHEN_MS));

  it('are not made of a version, a long number or an unknown zone', async () => {
    expect(await first('a.csv', 'version,ticket,text\n4.12.10,1467810369,a')).toEqual({ text: 'a' });
    expect(await first('a.csv', 'date,time,timezone,text\n2027-07-31,17:30,Moon/Base,a')).toBe('bad_date');
  });

  it("are found in JSON under a post's names alone", async () => {
    expect((await first('a.jsonl', '{"text":"a","review_date":"2027-07-31 21:30"}')).createdAtMs).toBe(WHEN_MS);
    expect(await first('a.jsonl', '{"text":"a","flight_date":"2027-07-31 21:30"}')).toEqual({ text: 'a' });
  });
});

it.each([
  ["a comment's id beside its post's", 'post_id,comment_id,body\npx,cx,a', { id: 'cx' }],
  ['the id that tells texts apart', 'post_id,id,body\npx,cx,a\npx,cy,b\npx,cz,c', { id: 'cx' }],
  ['the id of a repeated row', `id,tweet_id,text\n1,${ID},a\n2,${ID},a`, { id: ID }],
  ['a handle beside a display name', 'author,username,text\nAnn B,ann,a', { author: 'ann' }],
  ['a user saved as a link', 'user,content,retweetCount\nhttps://twitter.com/ann,a,0', { author: 'ann' }],
  ['a flag of one letter', 'text,isRetweet\na,t', { repost: true }],
  [
    "a repost's original in a cell",
    String.raw`rawContent,retweetedTweet${'\n'}RT @b: it…,"{'id': 9, 'rawContent': 'it\'s\nlate', 'lang': 'en'}"`,
    { text: "it's\nlate", repost: true },
  ],
  ["Reddit's escapes", 'subreddit,body\na,&gt; R&amp;D', { text: '> R&D' }],
  [
    "Mastodon's HTML",
    `content,spoiler_text,account\n<p>R&amp;D<br />late</p>,,"{'username': 'ann'}"`,
    { text: 'R&D\nlate', author: 'ann' },
  ],
  [
    'bytes with no header',
    String.raw`${ID},2027-07-31 21:30:00,b'it\xe2\x80\x99s'`,
    { id: ID, text: 'it’s', createdAtMs: WHEN_MS },
  ],
])('reads %s', async (_, table, expected) => expect(await first('a.csv', table)).toMatchObject(expected));

it('takes no column of shortened counts for text', () =>
  expect(texts('a.csv', 'day,tweets\nMon,1.2K\nTue,n/a\nWed,"1,204"')).rejects.toThrow('no column of text'));

describe('escapes', () => {
  const bytes = String.raw`b'it\xe2\x80\x99s'`;

  it("undoes Python's bytes in plain text and JSON, if most posts are so written", async () => {
    expect(await texts('a.txt', `${bytes}\nb'ok'\n`)).toEqual(['it’s', 'ok']);
    expect(await texts('a.jsonl', JSON.stringify({ text: bytes }))).toEqual(['it’s']);
    expect(await texts('a.txt', `${bytes}\nis what I see\n`)).toEqual([bytes, 'is what I see']);
    expect(await texts('a.txt', "b'day was fun, y'all'\n")).toEqual(["b'day was fun, y'all'"]);
  });

  it.each([
    [String.raw`Monday\nLate again`, 'Monday\nLate again'],
    [String.raw`it\u2019s\nlate`, 'it’s\nlate'],
    [String.raw`yes\no`, String.raw`yes\no`],
  ])('reads %s alike in a short table and at the end of a long one', async (cell, text) => {
    for (const count of [0, 10_000])
      expect((await texts('a.csv', `id,text\n${'1,a plain post\n'.repeat(count)}2,${cell}`)).at(-1)).toBe(text);
  });

  it('leaves a path alone among escaped line breaks', async () =>
    expect(await texts('a.csv', `text\n${String.raw`a\n\nb`}\n${String.raw`in C:\new`}`)).toEqual([
      'a\n\nb',
      String.raw`in C:\new`,
    ]));
});

describe('JSON', () => {
  const json = (value) => posts('a.json', JSON.stringify(value));

  it("takes a frame's index for the date or the id", async () => {
    expect(await json({ text: { [WHEN_MS]: 'a' } })).toEqual([{ text: 'a', createdAtMs: WHEN_MS }]);
    expect(await json({ [ID]: { text: 'a' } })).toEqual([{ text: 'a', id: ID }]);
    expect(await json({ columns: ['text'], index: [0], data: [['a']] })).toEqual([{ text: 'a' }]);
  });

  it('reads a frame of Mastodon statuses', async () => {
    const frame = { content: { 0: '<p>a</p>' }, visibility: { 0: 'public' }, account: { 0: { acct: 'ann' } } };
    expect(await json(frame)).toMatchObject([{ text: 'a', author: 'ann' }]);
  });

  it('does not score each value of a row with no names', async () =>
    expect(await json([['ann', 'Late again']])).toEqual(['unknown_shape']));

  it('passes over an empty list for one of posts', async () =>
    expect(await json({ results: [], posts: [{ text: 'a' }] })).toEqual([{ text: 'a' }]));

  it('reads a Bluesky thread', async () => {
    const view = (text, more) => ({
      post: { uri: `at://did:a/app.bsky.feed.post/${text}`, record: { text } },
      ...more,
    });
    const thread = view('b', { parent: view('a'), replies: [view('c', { replies: [view('d'), { blocked: true }] })] });
    expect((await json({ thread })).map(({ text }) => text)).toEqual(['a', 'b', 'c', 'd']);
  });
});

it('reads a count that a spreadsheet wrote with an exponent', async () => {
  const rows = await posts('a.csv', 'text,followers\na,1.221E+03\nb,1.221\nc,"1,221"\nd,1.221e3');
  expect(rows.map(({ followers }) => followers)).toEqual([1221, 1221, 1221, 1221]);
});
