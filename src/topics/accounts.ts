import { foldAccents } from '../text/word.js';

/** Other dots are part of the name, as in J.Crew, or in a fan's `nike.addict`. */
const HOST = /(?<=\w)(?:@\w.*|\.bsky\.social|(?:\.com?)?\.(?:com|org|net|gov|edu|app|[a-z]{2}))$/;
const HANDLE = /^\w*$/;

/** The same for `@BestBuy`, `bestbuy.com`, `bestbuy.bsky.social`, `bestbuy@social.example` and "Best Buy". */
export function accountKey(account: string): string {
  const lower = account.toLowerCase();
  if (HANDLE.test(lower)) return lower.replaceAll('_', '');
  return foldAccents(lower)
    .replace(HOST, '')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Those that speak for a topic: its own accounts, and any account that is called by one of its names. */
export const accountsOf = (names: readonly { text: string }[], own: readonly string[] = []): string[] =>
  [...names.map(({ text }) => text), ...own].map(accountKey).filter(Boolean);
