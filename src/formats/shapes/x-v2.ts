import { isObject, type Json, listOf } from '../json.js';
import { retweetedIn, xLink } from '../parts/links.js';
import { type PointerParts, type PostParts, type RecordContent, sumOf } from '../parts/post-parts.js';
import { withText } from './x.js';

const SNOWFLAKE_EPOCH_MS = 1_288_834_974_657;
const V2_NOTICES = ['withheld', 'drop', 'undrop', 'tweet_edit', 'scrub_geo'];

const indexes = new WeakMap<object, Map<unknown, Json>>();

/** All the posts of a page look in its `includes`, so a long list is indexed once. */
function included(list: unknown, id: unknown): Json {
  if (!Array.isArray(list) || id === undefined) return undefined;
  if (list.length < 20) return list.find((item) => item?.id === id);
  if (!indexes.has(list)) indexes.set(list, new Map(list.map((item) => [item?.id, item])));
  return indexes.get(list)?.get(id);
}

/** Each edit has a new id, so the first id of its history names the post. */
const firstIdOf = (post: Json): unknown =>
  listOf(post.edit_history_tweet_ids ?? post.edit_history_post_ids)[0] ?? post.id;

/** twarc's flattened output holds the other post in the reference itself. */
const referred = (reference: Json, includes: Json): Json =>
  reference?.text ? reference : included(includes?.tweets ?? includes?.posts, reference?.id);

/** `handle` and `userId` are what the post itself says of the other's author. */
function pointerTo(reference: Json, includes: Json, handle?: unknown, userId?: unknown): PointerParts | undefined {
  if (!reference) return undefined;
  const post = referred(reference, includes) ?? reference;
  const authorId = post.author_id ?? userId;
  return { id: firstIdOf(post), author: included(includes?.users, authorId) ?? post.author ?? handle ?? authorId };
}

const texts = new WeakMap<object, PostParts>();

/** Any number of reposts may share one long text, which is made ready once. */
function textOfOriginal(original: object): unknown {
  if (!texts.has(original)) texts.set(original, withText({}, wholeText(original)));
  return texts.get(original)?.text;
}

const wholeText = (post: Json): unknown => (post.note_tweet ?? post.note_post)?.text ?? post.text;

function readV2Post(data: Json, includes: Json): PostParts {
  const references = listOf(data.referenced_tweets ?? data.referenced_posts);
  const referenceOf = (type: string): Json => references.find((to) => to?.type === type);
  const [reposted, answered] = [referenceOf('retweeted'), referenceOf('replied_to')];
  const author = included(includes?.users, data.author_id) ?? data.author ?? data.author_id;
  const counts = data.public_metrics;
  const firstId = firstIdOf(data);
  const writtenAt = (): unknown => data.created_at ?? Math.floor(Number(data.id) / 2 ** 22) + SNOWFLAKE_EPOCH_MS;
  const parts = {
    id: firstId,
    date: data.created_at,
    edited: firstId === data.id ? undefined : writtenAt(),
    author,
    lang: data.lang,
    repost: reposted !== undefined,
    reply: answered !== undefined,
    repost_of:
      reposted && pointerTo(reposted, includes, typeof data.text === 'string' ? retweetedIn(data.text) : undefined),
    reply_to: pointerTo(answered, includes, data.in_reply_to_user?.username, data.in_reply_to_user_id),
    quote_of: pointerTo(referenceOf('quoted'), includes),
    url: xLink(author?.username, data.id),
    engagement: sumOf(
      counts?.like_count,
      counts?.retweet_count ?? counts?.repost_count,
      counts?.reply_count,
      counts?.quote_count,
    ),
  };
  const original = referred(reposted, includes);
  // A repost's counts are the original's.
  return original
    ? { ...parts, text: textOfOriginal(original), engagement: undefined }
    : withText(parts, wholeText(data));
}

/** API v2 stream frames, compliance events, and posts taken out of their frame. */
export function readXV2(json: Json): RecordContent | undefined {
  const { data } = json;
  if (json.text !== undefined) {
    const mark = json.edit_history_tweet_ids ?? json.edit_history_post_ids ?? json.note_tweet ?? json.note_post;
    return (mark ?? json.referenced_tweets ?? json.referenced_posts ?? json.public_metrics)
      ? readV2Post(json, json.includes)
      : undefined;
  }
  if (!isObject(data)) {
    const isError = Array.isArray(json.errors) || (json.title && json.detail && json.type);
    return isError ? { skipped: 'control' } : undefined;
  }
  if (data.text !== undefined) return readV2Post(data, json.includes);
  if (data.delete) return { deleted: (data.delete.tweet ?? data.delete.post)?.id };
  return Object.keys(data).some(
    (name) => V2_NOTICES.includes(name) || (name.startsWith('user_') && data[name]?.event_at),
  )
    ? { skipped: 'control' }
    : undefined;
}
