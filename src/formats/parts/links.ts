const BLUESKY_POST = /^at:\/\/([\w.:%-]+)\/app\.bsky\.feed\.post\/([\w.:~-]+)$/;
const X_POST = /^https?:\/\/(?:www\.|mobile\.)?(?:twitter|x)\.com\/[\w/#!]+\/status(?:es)?\/(\d+)/;
const X_HANDLE = /^https?:\/\/(?:www\.|mobile\.)?(?:twitter|x)\.com\/(?:#!\/)?(?!i\/)(\w+)\/status/;
export const RETWEET_PREFIX = /^RT @(\w{1,20}): /;
const OTHER_POST = /^https?:\/\/[^/]+\/(?:profile\/[^/]+\/post\/\w+|@[^/]+\/\d{10,}|users\/[^/]+\/statuses\/\d+)$/;

/** X finds a post by its id alone, so "i" stands in for an unknown handle. A short number is no id of X's. */
export function xLink(handle: unknown, id: unknown): string | undefined {
  const digits = Number.isSafeInteger(id) ? String(id) : id;
  if (typeof digits !== 'string' || !/^\d{9,20}$/.test(digits)) return undefined;
  return `https://x.com/${(typeof handle === 'string' && /^\s*@?(\w{1,15})\s*$/.exec(handle)?.[1]) || 'i'}/status/${digits}`;
}

export function blueskyLink(uri: unknown): string | undefined {
  const match = typeof uri === 'string' && BLUESKY_POST.exec(uri);
  return match ? `https://bsky.app/profile/${match[1]}/post/${match[2]}` : undefined;
}

/** Bluesky's ids hold the account, and so are as good as the post's author and link. */
export const namesAccount = (id: string): boolean => id.startsWith('at://');

/** The id in a link to a post on X, Bluesky or Mastodon. Any other link may be shared by many posts. */
export function idInLink(url: unknown): string | undefined {
  if (typeof url !== 'string') return undefined;
  return X_POST.exec(url)?.[1] ?? OTHER_POST.exec(url)?.[0];
}

export const handleInLink = (url: unknown): string | undefined =>
  typeof url === 'string' ? X_HANDLE.exec(url)?.[1] : undefined;

/** The author in the `RT @name: ` that a text opens with. */
export const retweetedIn = (text: string): string | undefined =>
  text.startsWith('RT @') ? RETWEET_PREFIX.exec(text)?.[1] : undefined;
