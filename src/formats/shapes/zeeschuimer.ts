import type { Json } from '../json.js';
import { type PostParts, type RecordContent, sumOf } from '../parts/post-parts.js';
import { readStatus } from './x.js';

/** X's own pages get a v1.1 status under `legacy`, with its author, its long text and its original beside it. */
function statusOf(result: Json): Json {
  const { legacy, core, note_tweet, quoted_status_result } = result.tweet ?? result;
  const user = core?.user_results?.result;
  const original = legacy?.retweeted_status_result?.result;
  const quoted = quoted_status_result?.result;
  return {
    ...legacy,
    user: { ...user?.legacy, ...user?.core },
    note_tweet: note_tweet?.note_tweet_results?.result,
    retweeted_status: original && statusOf(original),
    quoted_status: quoted?.legacy && statusOf(quoted),
  };
}

const readX = (result: Json): PostParts => readStatus(statusOf(result));

const readTikTok = ({ id, desc = null, createTime, author, authorStats, stats }: Json): PostParts => ({
  id,
  text: desc,
  date: createTime,
  author: author?.uniqueId ?? author,
  url: author?.uniqueId && `https://www.tiktok.com/@${author.uniqueId}/video/${id}`,
  followers: authorStats?.followerCount,
  engagement: sumOf(stats?.diggCount, stats?.shareCount, stats?.commentCount),
});

const readInstagram = (post: Json): PostParts => ({
  id: post.id,
  text: post.caption?.text ?? null,
  date: post.taken_at,
  author: post.user ?? post.owner,
  url: post.code && `https://www.instagram.com/p/${post.code}/`,
  engagement: sumOf(post.like_count, post.comment_count),
});

const PLATFORMS = new Map([
  ['twitter.com', readX],
  ['x.com', readX],
  ['tiktok.com', readTikTok],
  ['instagram.com', readInstagram],
]);

/** The browser extension saves each post as the site's own page received it. */
export const readZeeschuimer = (json: Json): RecordContent | undefined =>
  json.source_platform && json.data ? PLATFORMS.get(json.source_platform)?.(json.data) : undefined;
