import { foldAccents } from '../text/word.js';
import type { Query, Term } from './query.js';

const FROM = 'from:';

/** The same for `@BestBuy`, `bestbuy.bsky.social`, `bestbuy@social.example` and "Best Buy". */
export const accountKey = (account: string): string =>
  foldAccents(account.toLowerCase()).replace(/(?<=\w)[.@]\w.*|[^\p{L}\p{N}]/gu, '');

/** `own_accounts` are compiled to `NOT from:`. */
function authorsLeftOut(query: Query, isLeftOut: boolean): string[] {
  if (query.kind === 'term') return [];
  if (query.kind === 'fact') return isLeftOut && query.key.startsWith(FROM) ? [query.key.slice(FROM.length)] : [];
  if (query.kind === 'not') return authorsLeftOut(query.operand, !isLeftOut);
  return query.operands.flatMap((operand) => authorsLeftOut(operand, isLeftOut));
}

/** Those that speak for a topic: its own accounts, and any account that is called by one of its names. */
export function accountsOf(query: Query, names: readonly Term[]): string[] {
  return [...names.map(({ text }) => text), ...authorsLeftOut(query, false)].map(accountKey);
}
