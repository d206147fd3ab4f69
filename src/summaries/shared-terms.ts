import { TermFinder } from '../terms/term-finder.js';
import { lazy } from '../text/libraries.js';
import { mixedHash } from '../text/mixed-hash.js';
import { foldAccents } from '../text/word.js';

const SLOTS = 2 ** 15;
const SHARED = -1;
const MOST_TERMS = 24;

const finder = lazy(() => new TermFinder());

export const isHashed = (term: string): boolean => term.startsWith('~');

export const hashed = (term: string): string =>
  isHashed(term) ? term : `~${(mixedHash(foldAccents(term)) >>> 2).toString(36)}`;

/**
 * Gives a post's terms for a summary. One is spelt out only once two authors have lately used it, and is a hash until
 * then, so that `panes` never holds the words of a single post, which may be deleted.
 */
export class SharedTerms {
  /** In pairs: a term's hash, and who alone has used it. */
  private readonly seen = lazy(() => new Int32Array(2 * SLOTS));

  of(text: string, lang: string | undefined, who: number): string[] {
    const terms = finder().termsOf(text, lang, 1);
    return [...terms].slice(0, MOST_TERMS).map((term) => (this.isShared(term, who) ? term : hashed(term)));
  }

  private isShared(term: string, who: number): boolean {
    const seen = this.seen();
    const hash = mixedHash(term);
    const at = 2 * (hash & (SLOTS - 1));
    seen[at + 1] = seen[at] === hash && seen[at + 1] !== who ? SHARED : who;
    seen[at] = hash;
    return seen[at + 1] === SHARED;
  }
}
