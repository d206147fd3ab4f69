import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { encodePost } from '../../src/formats/records/encode-post.js';
import { createRecordDecoder } from '../../src/formats/records/record-decoder.js';

const bytes = (value) =>
  value === null || Buffer.isBuffer(value)
    ? value
    : Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));
const decode = (value, options = {}, key = null) =>
  createRecordDecoder(options).decode({ key: bytes(key), value: bytes(value) });
const postOf = (value, options = {}) => decode(value, options).post;
const AT = '2027-01-01T09:30:00Z';
const AT_MS = Date.parse(AT);
const ID = '1050118621198921728';

describe('plain posts', () => {
  it('reads every field, and never takes the key for the id', () => {
    const post = { id: 'a', text: 'hi', author: 'u1', lang: 'en' };
    expect(postOf({ ...post, created_at: AT })).toEqual({ ...post, createdAtMs: AT_MS });
    expect(decode({ text: 'hi' }, {}, 'acme').post).toEqual({ text: 'hi' });
  });

  it('keeps all digits of a numeric id, and leaves those in the text alone', () => {
    expect(postOf(`{"text":"say \\"x\\":${ID}, 0.${ID}","n":0.${ID},"id":${ID}}`)).toEqual({
      id: ID,
      text: `say "x":${ID}, 0.${ID}`,
    });
  });

  it('is not misled by a long number between commas in the text', () =>
    expect(postOf(`{"text":"a, ${ID}, b","id":${ID}}`)).toEqual({ id: ID, text: `a, ${ID}, b` }));

  it.each(['{"id":1.05e18,"text":"hi"}', '{"id":"1.05E+18","text":"hi"}', '{"id":"","text":"hi"}'])(
    'finds no id in %s',
    (json) => {
      expect(postOf(json)).toEqual({ text: 'hi' });
    },
  );

  it.each(['so good', '{sigh} Mondays', '[video] wow', '"Best" ever', '42'])('takes %s as bare text', (text) => {
    expect(postOf(text)).toEqual({ text });
  });

  it('reads a byte-order mark, JSON serialised twice, and common names', () => {
    expect(postOf('\uFEFF{"text":"hi"}').text).toBe('hi');
    expect(postOf(JSON.stringify('{"text":"hi"}')).text).toBe('hi');
    expect(
      postOf({ Body: 'hi', tweet_id: 7, timestamp: AT_MS / 1000, user: { username: 'u' }, Language: 'English' }),
    ).toEqual({ id: '7', text: 'hi', createdAtMs: AT_MS, author: 'u', lang: 'en' });
  });

  it('follows a field mapping', () => {
    const options = { textField: 'doc.parts[0]', idField: 'doc.key', dateField: 'at' };
    expect(postOf(`{"doc":{"parts":["hi"],"key":${ID}},"at":"${AT}"}`, options)).toEqual({
      id: ID,
      text: 'hi',
      createdAtMs: AT_MS,
    });
  });

  it('does not take a post for a control frame because they share a key', () => {
    expect(postOf({ message: 'hi', errors: [] }).text).toBe('hi');
    expect(postOf({ event: 'update', text: 'hi' }).text).toBe('hi');
  });
});

describe('X', () => {
  const status = { id_str: ID, created_at: 'Fri Jan 01 09:30:00 +0000 2027', user: { screen_name: 'ann' }, lang: 'en' };
  const expected = { id: ID, createdAtMs: AT_MS, author: 'ann', lang: 'en', url: `https://x.com/ann/status/${ID}` };

  it('reads the whole text of a v1.1 status, unescaped once', () => {
    expect(postOf({ ...status, text: 'cut…', extended_tweet: { full_text: 'a &amp;lt; b' } })).toEqual({
      ...expected,
      text: 'a &lt; b',
    });
    expect(postOf({ ...status, full_text: 'mine', quoted_status: { text: 'theirs' } }).text).toBe('mine');
  });

  it("gives a retweet the original's text, and its own time and author", () => {
    const original = {
      id_str: '1',
      text: 'cut…',
      extended_tweet: { full_text: 'whole' },
      user: { screen_name: 'bob' },
    };
    expect(postOf({ ...status, text: 'RT @bob: cut…', retweeted_status: original })).toEqual({
      ...expected,
      repost_of: { id: '1', author: 'bob' },
      text: 'whole',
      repost: true,
    });
  });

  it.each([
    ['tweet', 'tweets'],
    ['post', 'posts'],
  ])('reads v2 frames that say "%s"', (one, many) => {
    const data = {
      id: '9',
      text: 'RT @bob: cut…',
      author_id: '5',
      created_at: AT,
      [`referenced_${many}`]: [{ type: 'retweeted', id: '2' }],
    };
    const includes = {
      users: [{ id: '5', username: 'ann' }],
      [many]: [{ id: '2', text: 'cut…', [`note_${one}`]: { text: 'whole' } }],
    };
    expect(postOf({ data, includes, errors: [{}] })).toEqual({
      id: '9',
      repost_of: { id: '2', author: 'bob' },
      text: 'whole',
      author: 'ann',
      createdAtMs: AT_MS,
      repost: true,
    });
    const edit = { id: '9', text: 'mended', created_at: AT, [`edit_history_${one}_ids`]: ['8', '9'] };
    expect(postOf({ data: edit })).toMatchObject({ id: '8', editedAtMs: AT_MS });
  });

  it('reads Kafka Connect values, with and without the envelope', () => {
    const payload = `{"Id":${ID},"Text":"RT @bob: hi","CreatedAt":${AT_MS},"Lang":"en","Retweet":true,"User":{"ScreenName":"ann"}}`;
    for (const json of [payload, `{"schema":{"type":"struct"},"payload":${payload}}`])
      expect(postOf(json)).toEqual({ ...expected, text: 'hi', repost: true, repost_of: { author: 'bob' } });
  });
});

describe('Bluesky', () => {
  const record = { text: 'hi', createdAt: '2027-01-01T09:10:00Z', langs: ['de', 'en-US'] };
  const commit = { operation: 'create', collection: 'app.bsky.feed.post', rkey: 'k', record };
  const id = 'at://did:plc:a/app.bsky.feed.post/k';

  it.each([
    [
      'older',
      (change) => ({ did: 'did:plc:a', time_us: AT_MS * 1000 + 7, kind: 'commit', commit: { ...commit, ...change } }),
    ],
    [
      'newer',
      (change) => ({
        $type: 'message',
        payload: { $type: 'a#commit', did: 'did:plc:a', time: '2027-01-01T09:30:00.000007Z', ...commit, ...change },
      }),
    ],
  ])("reads the %s format, by the server's clock", (_, frame) => {
    expect(postOf(frame({}))).toEqual({
      id,
      text: 'hi',
      createdAtMs: AT_MS,
      author: 'did:plc:a',
      lang: 'en',
      url: 'https://bsky.app/profile/did:plc:a/post/k',
    });
    expect(postOf(frame({ operation: 'update' })).editedAtMs).toBe(AT_MS);
    expect(decode(frame({ operation: 'delete', record: undefined }))).toEqual({ kind: 'delete', id });
    expect(decode(frame({ collection: 'app.bsky.feed.like' }))).toEqual({ kind: 'skip', reason: 'not_a_post' });
  });
});

describe('Bluesky records', () => {
  const frame = (record) => ({
    did: 'did:plc:a',
    time_us: AT_MS * 1000,
    kind: 'commit',
    commit: { operation: 'create', collection: 'app.bsky.feed.post', rkey: 'k', record: { text: 'hi', ...record } },
  });

  it.each([
    ['2024-05-01T10:00:00Z', '2024-05-01T10:00:00Z'],
    ['2027-01-01T09:00:00Z', AT],
    ['2031-01-01T00:00:00Z', AT],
    ['0001-01-01T00:00:00Z', AT],
  ])('dates one written at %s to %s', (createdAt, date) =>
    expect(postOf(frame({ createdAt })).createdAtMs).toBe(Date.parse(date)),
  );

  it('gives links whole, and leaves words that link somewhere', () => {
    const text = '😡 awful acme.example/he... see www.b.example';
    const facet = (shown, uri) => {
      const byteStart = Buffer.from(text).indexOf(shown);
      return { index: { byteStart, byteEnd: byteStart + shown.length }, features: [{ uri }] };
    };
    const facets = [
      facet('www.b.example', 'https://www.b.example/'),
      facet('awful', 'https://c.example'),
      facet('acme.example/he...', 'https://acme.example/help/bags'),
      null,
    ];
    expect(postOf(frame({ text, facets, reply: { parent: {} } }))).toMatchObject({
      text: '😡 awful https://acme.example/help/bags see https://www.b.example/',
      reply: true,
    });
  });
});

describe('links, followers, engagement and replies', () => {
  const url = `https://x.com/ann/status/${ID}`;
  it.each([
    [
      {
        id_str: ID,
        text: 'a',
        user: { screen_name: 'ann', followers_count: 9 },
        in_reply_to_status_id_str: '1',
        favorite_count: 1,
        retweet_count: 2,
        quote_count: 3,
        source: 'x'.repeat(1000),
        lang: 'en',
      },
    ],
    [
      {
        data: {
          id: ID,
          text: 'a',
          author_id: '5',
          referenced_tweets: [{ type: 'replied_to' }],
          public_metrics: { like_count: 1, repost_count: 5, impression_count: 99 },
        },
        includes: { users: [{ id: '5', username: 'ann', public_metrics: { followers_count: 9 } }] },
      },
    ],
    [{ Id: ID, Text: 'a', User: { ScreenName: 'ann', FollowersCount: 9 }, InReplyToStatusId: 4, FavoriteCount: 6 }],
    [
      {
        id: '1',
        content: 'a',
        url,
        account: { acct: 'ann', followers_count: 9 },
        in_reply_to_id: '4',
        favourites_count: 4,
        reblogs_count: 2,
      },
    ],
    [{ id: ID, rawContent: 'a', user: { username: 'ann', followersCount: 9 }, inReplyToTweetId: 4, likeCount: 6 }],
    [{ id: ID, text: 'a', url, author: { userName: 'ann', name: 'Ann', followers: 9 }, isReply: true, likeCount: 6 }],
  ])('%#', (json) =>
    expect(postOf(json)).toMatchObject({ author: 'ann', url, followers: 9, engagement: 6, reply: true }),
  );

  it.each(['javascript:alert(1)', 'data:text/html,a', '//a.example', 'https://a b'])('drops the link %s', (url) =>
    expect(postOf({ text: 'a', url })).toEqual({ text: 'a' }),
  );

  it("carries the user's own fields, through forwarding too", () => {
    const options = { fields: ['crm.region', 'tier', 'none'] };
    const post = postOf({ id_str: '1', text: 'a', crm: { region: 'EU' }, tier: 2, secret: 's' }, options);
    expect(post.fields).toEqual({ 'crm.region': 'EU', tier: '2' });
    expect(postOf(encodePost(post), options)).toEqual(post);
  });
});

describe('Mastodon', () => {
  const content =
    '<p class="quote-inline">RE: <a><span>x</span></a></p><p>I &lt;3 <a>#<span>acme</span></a><br>a &amp;amp; b</p><p>end</p>';
  const status = {
    id: ID,
    uri: 'u',
    created_at: AT,
    content,
    text: null,
    visibility: 'public',
    account: { acct: 'ann' },
    language: null,
  };
  const event = (name, payload) => ({ stream: ['public'], event: name, payload: JSON.stringify(payload) });
  const expected = { id: ID, text: 'I <3 #acme\na &amp; b\nend', createdAtMs: AT_MS, author: 'ann' };

  it('reads statuses, boosts and edits', () => {
    expect(postOf(status)).toEqual(expected);
    expect(postOf(event('update', { ...status, content: '', reblog: status }))).toEqual({
      ...expected,
      repost_of: { id: ID, author: 'ann' },
      repost: true,
    });
    expect(postOf(event('status.update', { ...status, edited_at: AT }))).toEqual({ ...expected, editedAtMs: AT_MS });
  });

  it.each(['unlisted', 'private', 'direct'])('skips a %s status, whatever the field mapping', (visibility) => {
    expect(decode({ ...status, visibility }, { textField: 'content' })).toEqual({ kind: 'skip', reason: 'not_public' });
  });
});

describe('records that are not posts', () => {
  it.each([
    [{ delete: { status: { id_str: ID } } }, null],
    [{ data: { delete: { tweet: { id: ID } } } }, null],
    [{ event: 'delete', payload: ID }, null],
    [{ id: ID, deleted: true }, null],
    [null, ID],
    [null, `{"StatusId":${ID}}`],
    [null, `{"schema":{},"payload":{"StatusId":${ID}}}`],
    [null, `Struct{StatusId=${ID}}`],
  ])('deletes for %j keyed %s', (value, key) => expect(decode(value, {}, key)).toEqual({ kind: 'delete', id: ID }));

  it.each([
    [{ limit: { track: 5 } }, 'control'],
    [{ delete: { favorite: { tweet_id: 1 } } }, 'control'],
    [{ errors: [{ title: 'operational-disconnect' }] }, 'control'],
    [{ title: 'ConnectionException', detail: 'd', type: 't' }, 'control'],
    [{ did: 'd', kind: 'identity' }, 'control'],
    [{ $type: 'message', payload: { $type: 'a#info' } }, 'control'],
    [{ stream: ['user'], event: 'filters_changed' }, 'control'],
    ['\r\n', 'empty'],
    ['', 'empty'],
    [null, 'null_value'],
    [{ text: null }, 'no_text'],
    [{ id_str: '1', created_at: 'Wed Oct 10 20:19:24 +0000 2018', text: ' ' }, 'no_text'],
  ])('skips %j as %s', (value, reason) => expect(decode(value)).toEqual({ kind: 'skip', reason }));

  it.each([
    ['malformed_json', '{"text":"cut'],
    ['malformed_json', "{'text': 'hi'}"],
    ['malformed_json', { event: 'update', payload: '{' }],
    ['not_text', Buffer.from('caf\xe9', 'latin1')],
    ['not_text', Buffer.from([2, 3, 4])],
    ['unknown_shape', { words: 'hi' }],
    ['unknown_shape', [{ text: 'hi' }]],
    ['bad_text', { text: { en: 'hi' } }],
    ['bad_text', { event: 'update', payload: `{"content":${'['.repeat(50_000)}${']'.repeat(50_000)}}` }],
    ['bad_date', { text: 'hi', created_at: 'soon' }],
    ['id_too_long', { text: 'hi', id: 'x'.repeat(1025) }],
    ['text_too_long', { text: 'x'.repeat(100_001) }],
    ['record_too_large', 'x'.repeat(1_000_001)],
    ['too_deep', `{"text":"hi","x":${'['.repeat(50_000)}${']'.repeat(50_000)}}`],
  ])('rejects as %s (%#)', (reason, value) => expect(decode(value)).toMatchObject({ kind: 'reject', reason }));

  it('takes a 25,000-character post whole', () =>
    expect(postOf({ text: '😀'.repeat(25_000) }).text).toHaveLength(50_000));
});

describe('properties', () => {
  const settings = { seed: 4, numRuns: 1500 };
  const KINDS = ['post', 'delete', 'skip', 'reject'];

  it('never throws on any bytes', () => {
    const anyBytes = fc.option(fc.uint8Array().map((array) => Buffer.from(array)));
    fc.assert(
      fc.property(anyBytes, anyBytes, (key, value) => KINDS.includes(decode(value, {}, key).kind)),
      settings,
    );
  });

  it('gives a sound post or none for any JSON made of the names that shapes use', () => {
    const names =
      'text id id_str data payload schema event content account reblog commit did kind $type record tweet full_text user Text Id User CreatedAt delete status includes users referenced_tweets edit_history_tweet_ids created_at lang langs toString';
    const leaf = fc.oneof(
      fc.constantFrom('update', 'delete', 'commit', 'message', AT, null, true, 2 ** 70, -1),
      fc.string(),
    );
    const { object } = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 3 }, leaf, fc.array(tie('value'), { maxLength: 2 }), tie('object')),
      object: fc.dictionary(fc.constantFrom(...names.split(' ')), tie('value'), { maxKeys: 6 }),
    }));
    fc.assert(
      fc.property(object, (json) => {
        const decoded = decode(json);
        expect(KINDS).toContain(decoded.kind);
        if (decoded.kind === 'post') expect(postOf(encodePost(decoded.post))).toEqual(decoded.post);
      }),
      settings,
    );
  });

  it('decodes an encoded post to itself, even under a field mapping', () => {
    const ms = fc.integer({ min: 0, max: 4e12 });
    const post = fc.record(
      {
        id: fc.uuid(),
        text: fc.string({ unit: 'binary' }).filter((text) => text.trim() !== ''),
        createdAtMs: ms,
        editedAtMs: ms,
        author: fc.stringMatching(/^\w+$/),
        lang: fc.constantFrom('en', 'pt-br'),
        repost: fc.constant(true),
        reply: fc.constant(true),
        url: fc.webUrl(),
        followers: fc.nat(),
        engagement: fc.nat(),
        fields: fc.dictionary(fc.string(), fc.string({ minLength: 1 }), { minKeys: 1, noNullPrototype: true }),
      },
      { requiredKeys: ['text'], noNullPrototype: true },
    );
    fc.assert(
      fc.property(
        post,
        (original) =>
          void expect(postOf(encodePost(original), { textField: 'text.0', idField: 'key' })).toEqual(original),
      ),
      settings,
    );
  });
});
