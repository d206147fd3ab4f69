import { isObject, type Json } from '../json.js';
import { memberReader } from './python-text.js';

export interface PointerParts {
  id?: unknown;
  author?: unknown;
}

/** The parts of a post as they were found, not yet checked. */
export interface PostParts {
  text?: unknown;
  id?: unknown;
  date?: unknown;
  edited?: unknown;
  /** A name, or the service's whole record of the person. */
  author?: unknown;
  lang?: unknown;
  repost?: boolean;
  reply?: boolean;
  repost_of?: PointerParts;
  reply_to?: PointerParts;
  quote_of?: PointerParts;
  url?: unknown;
  followers?: unknown;
  engagement?: unknown;
  undated?: boolean;
  fields?: unknown;
  reviews?: unknown;
  label?: unknown;
  topic?: unknown;
}

/** What a record says, before it is checked: a post's parts, the id to delete, or why there is nothing to do. */
export type RecordContent = PostParts | { deleted: unknown } | { skipped: string };

const NOT_AVAILABLE = /^\s*(?:null|none|nan|nat|#?n\/a|<?na>?|\\N|-)?\s*$/i;
const SHORTENED_COUNT = /^(\d+(?:\.\d+)?) ?([km])$/i;
const nameInCell = memberReader('screen_name', 'username', 'userName', 'handle', 'acct');
const followersInCell = memberReader('followers', 'followers_count', 'followersCount');

export const says = (value: unknown, words: RegExp): boolean => typeof value === 'string' && words.test(value);

export const isAbsent = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === 'string' && value.length < 8 && NOT_AVAILABLE.test(value));

export const isTrue = (flag: unknown): boolean =>
  flag === true || flag === 1 || says(flag, /^\s*(?:true|t|yes|y|1|1\.0)\s*$/i);

/** A count as a number, or as a page shows it: 1,234 or 1.2K. */
export function countIn(value: unknown): number | undefined {
  let count = value;
  if (typeof value === 'string' && value.trim() !== '') {
    const [, digits, unit] = SHORTENED_COUNT.exec(value) ?? [];
    count = unit
      ? Number(digits) * (/k/i.test(unit) ? 1e3 : 1e6)
      : Number(value.replace(/[,.\s](?=\d{3}(?![\dE]))/gi, ''));
  }
  return typeof count === 'number' && count >= 0 && count <= Number.MAX_SAFE_INTEGER ? Math.round(count) : undefined;
}

const plus = (sum: number | undefined, count: number | undefined): number | undefined =>
  count === undefined ? sum : (sum ?? 0) + count;

/** A post's engagement. Undefined if none of its counts is known. */
export const sumOf = (likes: unknown, reposts: unknown, replies?: unknown, quotes?: unknown): number | undefined =>
  plus(plus(plus(countIn(likes), countIn(reposts)), countIn(replies)), countIn(quotes));

export function personOf(author: Json): { name: unknown; followers?: unknown } {
  if (typeof author === 'string' && author[0] === '{')
    return { name: nameInCell(author) ?? author, followers: followersInCell(author) };
  if (!isObject(author)) return { name: author, followers: undefined };
  const handle = author.screen_name ?? author.username ?? author.userName ?? author.screenName ?? author.handle;
  return {
    // TikTok's `name` is the handle, beside a `nickName`.
    name: handle ?? (author.nickName ? author.name : (author.id_str ?? author.id ?? author.name)),
    followers:
      author.followers_count ??
      author.public_metrics?.followers_count ??
      author.followersCount ??
      author.followers ??
      author.fans,
  };
}
