import { InputError } from '../errors.js';
import type { ResultFact } from './result-facts.js';

/** What a query can ask of a post besides its text. `lang` is the language as `scored` gives it. */
export interface PostFacts {
  author?: string;
  lang?: string;
  repost?: boolean;
  reply?: boolean;
}

/** `from:acme`, `lang:de`, `is:repost` or `is:reply`, in that plain spelling. */
export interface Fact {
  kind: 'fact';
  key: string;
  /** Only in a search. The archive tests it, and no matcher does. */
  result?: ResultFact;
}

const KINDS_OF_POST = new Map([
  ['repost', 'repost'],
  ['retweet', 'repost'],
  ['reply', 'reply'],
]);

const authorKey = (author: string): string => `from:${author.replace(/^@/, '').toLowerCase()}`;

export const writtenBy = (author: string): Fact => ({ kind: 'fact', key: authorKey(author) });

function isLanguageCode(code: string): boolean {
  return (
    /^[a-z]{2}$/.test(code) &&
    new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(code) !== undefined
  );
}

export function factOf(operator: string, value: string): Fact {
  const plain = value.toLowerCase();
  if (operator === 'from') {
    if (/[\p{L}\p{N}_]/u.test(value) && !/[*,]/.test(value)) return writtenBy(value);
    throw new InputError('from: takes one whole account, with no space before it, as in from:acme OR from:acme_help');
  }
  if (operator === 'lang') {
    if (isLanguageCode(plain)) return { kind: 'fact', key: `lang:${plain}` };
    throw new InputError(`lang: takes a language's two-letter code, as in lang:de, and "${value}" is none`);
  }
  if (KINDS_OF_POST.has(plain)) return { kind: 'fact', key: `is:${KINDS_OF_POST.get(plain)}` };
  throw new InputError(
    `"is:${value}" is not supported; a query knows is:repost and is:reply, and a search also is:question`,
  );
}

/** The keys of all the facts that are true of a post. */
export function factKeysOf({ author, repost, reply }: PostFacts, lang?: string): string[] {
  const keys: string[] = [];
  if (author) keys.push(authorKey(author));
  if (lang) keys.push(`lang:${lang}`);
  if (repost) keys.push('is:repost');
  if (reply) keys.push('is:reply');
  return keys;
}
