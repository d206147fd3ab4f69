import { isObject, isTooDeep, type Json, listOf } from '../json.js';

/** Where API responses and exports keep their list of posts. */
const LIST_NAMES = new Set(
  'data statuses tweets posts results items records feed orderedItems children comments messages notifications'.split(
    ' ',
  ),
);
/** Lists that hold posts even when they follow another, as `comments` follows `posts`. */
const FURTHER_LISTS = ['posts', 'tweets', 'statuses', 'comments'];
const FURTHER_LIST_KEY = new RegExp(`"(?:${FURTHER_LISTS.join('|')})"\\s*:\\s*$`);
const X_V2_MEMBER = /"(?:includes|author_id|referenced_\w+|edit_history_\w+)"\s*:/;
const STRING_OR_BRACKET = /"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:\s*(?=\[\s*\{))?|[[{]|[\]}]/g;

/** A Bluesky thread holds each post's parent and replies within it. */
const threadPosts = (view: Json): Json[] =>
  view?.post ? [...threadPosts(view.parent), view.post, ...listOf(view.replies).flatMap(threadPosts)] : [];

/** The posts in a page of results, each with what it needs of the rest. */
export function itemsOf(page: Json): Json[] | undefined {
  if (!isObject(page)) return Array.isArray(page) ? page : undefined;
  if (page.thread?.post && !isTooDeep(page)) return threadPosts(page.thread);
  const lists = Object.keys(page).filter((key) => LIST_NAMES.has(key) && Array.isArray(page[key]));
  const name = lists.find((key) => isObject(page[key][0])) ?? lists.at(0);
  if (name === undefined) return isObject(page.data) && !isObject(page.data.data) ? itemsOf(page.data) : undefined;
  const { includes } = page;
  const further = lists.slice(lists.indexOf(name) + 1).filter((key) => FURTHER_LISTS.includes(key));
  const items: Json[] = further.length > 0 ? [name, ...further].flatMap((key) => page[key]) : page[name];
  if (!includes) return items;
  // Hidden from the check of each post's depth, which would walk all of it again.
  const shared = { value: includes, enumerable: isTooDeep(includes) };
  return items.map((data) => (isObject(data) ? Object.defineProperty({ data }, 'includes', shared) : data));
}

/** Whether a list that opens after this text, in the rest of a page, holds more of its posts. */
export const opensFurtherList = (before: string): boolean => FURTHER_LIST_KEY.test(before);

/**
 * Where the list of posts opens in the start of a page, if they can be read one by one. Those of X's API v2 cannot:
 * they need the `includes` that follow them. While the page `mayFitWhole`, any `data` is taken to be X's.
 */
export function listOpeningIn(page: string, mayFitWhole = false): number | undefined {
  let depth = 0;
  for (const { 0: token, 1: name, 2: colon, index } of page.matchAll(STRING_OR_BRACKET)) {
    if (name === undefined) depth += token === '{' || token === '[' ? 1 : -1;
    else if (colon && depth === 1 && LIST_NAMES.has(name))
      return name === 'data' && (mayFitWhole || X_V2_MEMBER.test(page)) ? undefined : index + token.length;
  }
  return undefined;
}
