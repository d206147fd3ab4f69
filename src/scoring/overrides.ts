import type { Tokens } from '../text/tokens.js';
import { spellingsOf, type Word } from '../text/word.js';
import { type Found, PhraseFinder } from '../topics/phrase-finder.js';
import type { Override } from '../topics/topic.js';
import { unnegated } from './foreign-negation.js';
import { plainForm } from './signals.js';

/** Where an override applies in a post. */
export type OverrideMatch = Found<Override>;

/** `sick` also covers `siiick`, and `dont` covers `don't`. */
const respell = ({ folded }: Word): string[] => [plainForm(folded), ...spellingsOf(folded)];

export class OverrideMatcher {
  private readonly finder: PhraseFinder<Override>;
  private readonly topics: Set<string | undefined>;

  constructor(overrides: readonly Override[]) {
    const entries = overrides.flatMap((override) =>
      [...new Set([override.phrase, override.phrase.replace(/n['’`]t\b/gi, 'nt')])].map(
        (phrase): [string, Override] => [phrase, override],
      ),
    );
    this.finder = new PhraseFinder(entries, respell);
    this.topics = new Set(overrides.map(({ topic }) => topic));
  }

  /** Those for all posts, and those of `owner`. Nothing if `owner` has none. */
  find(tokens: Tokens, lang: string | undefined, owner?: string): readonly OverrideMatch[] | undefined {
    if (!this.topics.has(owner)) return undefined;
    const found = this.finder.find(tokens, lang, owner);
    // Only English has rules that turn a score around. Elsewhere the transformer reads negated words itself.
    return found.length === 0 || lang === undefined || lang === 'en' ? found : unnegated(tokens, lang, found);
  }
}
