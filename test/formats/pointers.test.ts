import { expect, it } from 'vitest';
import { encodePost } from '../../src/formats/records/encode-post.js';
import { posts } from './rig.js';

const ID = '1050118621198921729';
const ANN = { id: ID, author: 'ann' };
const URI = 'at://did:plc:ann/app.bsky.feed.post/k1';
const status = (more) => ({
  id_str: '2',
  text: 'hi',
  user: { screen_name: 'bob' },
  padding: 'x'.repeat(1000),
  ...more,
});
const annsStatus = { id_str: ID, text: 'hi', user: { screen_name: 'ann' } };
const v2 = (type, includes, text = 'hi') => ({
  data: { id: '2', text, referenced_tweets: [{ type, id: ID }] },
  includes,
});
const includes = { tweets: [{ id: ID, text: 'hi', author_id: '7' }], users: [{ id: '7', username: 'ann' }] };
const toot = (more) => ({ id: '2', content: 'hi', account: { id: '8', acct: 'bob' }, ...more });
const annsToot = toot({ id: ID, account: { acct: 'ann' } });
const skeet = (more) => ({
  did: 'did:plc:bob',
  kind: 'commit',
  commit: { collection: 'app.bsky.feed.post', rkey: 'k', record: { text: 'hi', ...more } },
});
const page = ({ user, ...legacy }) => ({ legacy, core: { user_results: { result: { core: user } } } });

it.each([
  ['X v1.1', status({ retweeted_status: annsStatus, quoted_status_id_str: '9' }), 'repost_of'],
  ['X v1.1', status({ in_reply_to_status_id_str: ID, in_reply_to_screen_name: 'ann' }), 'reply_to'],
  ['X v1.1', status({ quoted_status: annsStatus }), 'quote_of'],
  ['X v1.1', status({ text: 'RT @ann: hi' }), 'repost_of', { author: 'ann' }],
  ['X v2', v2('retweeted', includes), 'repost_of'],
  ['X v2', v2('retweeted', undefined, 'RT @ann: hi'), 'repost_of'],
  ['X v2', v2('replied_to', includes), 'reply_to'],
  ['X v2', v2('quoted'), 'quote_of', { id: ID }],
  ['Connect', `{"Id":2,"Text":"hi","Retweet":false,"InReplyToStatusId":${ID},"InReplyToScreenName":"ann"}`, 'reply_to'],
  [
    'Zeeschuimer',
    { source_platform: 'x.com', data: page(status({ retweeted_status_result: { result: page(annsStatus) } })) },
    'repost_of',
  ],
  ['Mastodon', toot({ reblog: annsToot }), 'repost_of'],
  [
    'Mastodon',
    toot({ in_reply_to_id: ID, in_reply_to_account_id: '7', mentions: [{ id: '7', acct: 'ann' }] }),
    'reply_to',
  ],
  ['Mastodon', toot({ quote: { quoted_status: annsToot } }), 'quote_of'],
  ['Jetstream', skeet({ reply: { parent: { uri: URI } } }), 'reply_to', { id: URI, author: 'did:plc:ann' }],
  ['Jetstream', skeet({ embed: { record: { record: { uri: URI } } } }), 'quote_of', { id: URI, author: 'did:plc:ann' }],
  [
    'Bluesky API',
    { post: { uri: URI, author: { handle: 'ann' }, record: { text: 'hi' } }, reason: { by: { did: 'did:plc:bob' } } },
    'repost_of',
    { id: URI, author: 'ann' },
  ],
  ['snscrape', `{"rawContent":"hi","quotedTweet":{"id":${ID},"user":{"username":"ann"}}}`, 'quote_of'],
  ['snscrape', `rawContent,retweetedTweet\nhi,"{'url': 'https://twitter.com/ann/status/${ID}'}"`, 'repost_of'],
  ['rtweet', `screen_name,text,reply_to_status_id,reply_to_screen_name\nbob,hi,x${ID},ann`, 'reply_to'],
  ['twarc-csv', `text,referenced_tweets.retweeted.id\nRT @ann: hi,${ID}`, 'repost_of'],
  ['twint', `tweet,reply_to,quote_url\nhi,"[{'screen_name': 'cat'}]",https://twitter.com/ann/status/${ID}`, 'quote_of'],
  ['Brandwatch', `Full Text,Twitter Retweet of\nhi,http://twitter.com/ann/statuses/${ID}`, 'repost_of'],
  ['academictwitteR', `text,sourcetweet_type,sourcetweet_id\nhi,quoted,${ID}`, 'quote_of', { id: ID }],
  ['Reddit', 'body,subreddit,parent_id\nhi,travel,t1_abc12', 'reply_to', { id: 'abc12' }],
  ['typed text', 'text,date\nRT @ann: hi,2027-01-01', 'repost_of', { author: 'ann' }],
])('%s says what a post points to, and the plain shape keeps it: %#', async (_, record, field, pointer = ANN) => {
  const text = typeof record === 'string' ? record : JSON.stringify(record);
  // The first record of a file is read whole, and later ones in part.
  const read = await (text[0] === '{' ? posts('posts.jsonl', `${text}\n${text}\n`) : posts('posts.csv', text));
  for (const { repost_of, reply_to, quote_of, repost = false, reply = false } of read) {
    expect({ repost_of, reply_to, quote_of }).toEqual({ [field]: pointer });
    expect([repost, reply]).toEqual([field === 'repost_of', field === 'reply_to']);
  }
  expect(await posts('plain.jsonl', encodePost(read[0]))).toEqual([read[0]]);
});
