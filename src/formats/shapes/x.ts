import type { Wanted } from '../json/json-pruner.js';
import { isObject, type Json, listOf } from '../json.js';
import { handleInLink, RETWEET_PREFIX, retweetedIn, xLink } from '../parts/links.js';
import { isAbsent, type PointerParts, type PostParts, type RecordContent, sumOf } from '../parts/post-parts.js';

const ESCAPES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };
const V1_NOTICES = ['limit', 'disconnect', 'warning', 'scrub_geo', 'status_withheld', 'user_withheld', 'friends'];

/** X escapes three characters. */
export const unescapedX = (text: string): string =>
  text.includes('&') ? text.replace(/&(?:amp|lt|gt);/g, (entity) => ESCAPES[entity]) : text;

/** Where a repost's original is missing, its own text less the prefix is the best there is. */
export function withText(parts: PostParts, text: unknown): PostParts {
  // A repost's counts are the original's.
  if (parts.repost) parts.engagement = undefined;
  parts.text = text;
  if (typeof text !== 'string') return parts;
  parts.text = unescapedX(text);
  return withoutPrefix(parts);
}

/** Takes the `RT @name: ` off a text, and keeps the name. */
export function withoutPrefix(parts: PostParts): PostParts {
  const author = retweetedIn(parts.text as string);
  if (!author) return parts;
  parts.text = (parts.text as string).replace(RETWEET_PREFIX, '');
  parts.repost = true;
  parts.repost_of = {
    id: parts.repost_of?.id,
    author: isAbsent(parts.repost_of?.author) ? author : parts.repost_of?.author,
  };
  return parts;
}

const TEXT_MEMBERS: Wanted = {
  text: true,
  full_text: true,
  extended_tweet: { full_text: true },
  note_tweet: true,
  lang: true,
};
const POINTER_MEMBERS: Wanted = { id_str: true, id: true, edit_history: true, user: { screen_name: true } };
const OTHER_MEMBERS = `id_str created_at timestamp_ms edit_history in_reply_to_status_id in_reply_to_status_id_str
  in_reply_to_screen_name quoted_status_id quoted_status_id_str quoted_status_permalink
  favorite_count retweet_count reply_count quote_count`.split(/\s+/);

/** All that `readStatus` reads, which is a tenth of a status. */
export const STATUS_MEMBERS: Wanted = {
  ...TEXT_MEMBERS,
  ...Object.fromEntries(OTHER_MEMBERS.map((name) => [name, true])),
  retweeted_status: { ...TEXT_MEMBERS, ...POINTER_MEMBERS },
  quoted_status: POINTER_MEMBERS,
  user: { screen_name: true, followers_count: true },
};

const pointerTo = (status: Json): PointerParts => ({
  id: status.edit_history?.initial_tweet_id ?? status.id_str ?? status.id,
  author: status.user?.screen_name,
});

function quoteIn(status: Json): PointerParts | undefined {
  if (status.quoted_status) return pointerTo(status.quoted_status);
  const id = status.quoted_status_id_str ?? status.quoted_status_id;
  return id ? { id, author: handleInLink(status.quoted_status_permalink?.expanded) } : undefined;
}

export function readStatus(status: Json, initialId: unknown = status.edit_history?.initial_tweet_id): PostParts {
  const original = status.retweeted_status ?? status;
  const id = status.id_str ?? status.id;
  const firstId = initialId ?? id;
  const date = status.created_at ?? status.timestamp_ms;
  const parentId = status.in_reply_to_status_id_str ?? status.in_reply_to_status_id;
  const parts = {
    id: firstId,
    date,
    edited: firstId === id ? undefined : date,
    author:
      status.user?.screen_name ??
      status.user ??
      status.screen_name ??
      status.user_screen_name ??
      status.username ??
      status.author,
    lang: original.lang ?? status.lang,
    repost: original !== status,
    reply: Boolean(parentId),
    repost_of: original === status ? undefined : pointerTo(original),
    reply_to: parentId ? { id: parentId, author: status.in_reply_to_screen_name } : undefined,
    quote_of: quoteIn(status),
    followers: status.user?.followers_count,
    url: xLink(status.user?.screen_name, id),
    engagement: sumOf(status.favorite_count, status.retweet_count, status.reply_count, status.quote_count),
  };
  return withText(
    parts,
    original.note_tweet?.text ?? original.extended_tweet?.full_text ?? original.full_text ?? original.text,
  );
}

/** A v1.1 status as the API sends it, of which nothing but `STATUS_MEMBERS` is read. */
export const isStatus = (json: Json): boolean =>
  typeof json.id_str === 'string' &&
  typeof (json.full_text ?? json.text) === 'string' &&
  typeof json.user?.screen_name === 'string';

/** API v1.1 statuses and stream notices, and the entries of an archive. */
export function readXV1(json: Json): RecordContent | undefined {
  if (json.id_str !== undefined || json.retweeted_status || json.extended_tweet) {
    return (json.text ?? json.full_text) === undefined ? undefined : readStatus(json);
  }
  if (json.text !== undefined) return undefined;
  if (json.tweet?.full_text !== undefined) {
    const history = listOf(
      (json.tweet.edit_info?.edit?.editControlInitial ?? json.tweet.edit_info?.initial)?.editTweetIds,
    );
    return readStatus(json.tweet, history[0]);
  }
  if (json.delete?.status) return { deleted: json.delete.status.id_str ?? json.delete.status.id };
  const isNotice = isObject(json.delete) || V1_NOTICES.some((name) => typeof json[name] === 'object' && json[name]);
  return isNotice ? { skipped: 'control' } : undefined;
}
