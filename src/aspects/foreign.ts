import { type Span, without } from '../scoring/spans.js';
import type { Tokens } from '../text/tokens.js';
import type { Word } from '../text/word.js';
import type { NamedAspect } from '../topics/compile-topics.js';
import { PhraseFinder } from '../topics/phrase-finder.js';
import { afterElision } from '../topics/word-forms.js';

/** Where a post names one of the user's own aspects. `start` and `end` are UTF-16 offsets into its text. */
export interface AspectPlace {
  aspect: string;
  start: number;
  end: number;
}

/** A name has no plural, but an aspect has: pannes, d'incidents, réseaux, trenes. */
function singularsOf({ folded }: Word): string[] {
  const word = afterElision(folded) ?? folded;
  return /^[a-z]{3,}[sx]$/.test(word) ? [word.slice(0, -1), word.replace(/es$/, '')] : [];
}

/** Finds the user's own aspects in a post that is not English, and so is not parsed. */
export class ForeignAspects {
  private readonly finder: PhraseFinder<NamedAspect>;

  constructor(aspects: readonly NamedAspect[]) {
    this.finder = new PhraseFinder(
      aspects.flatMap((aspect) => [...aspect.words, aspect.name].map((word): [string, NamedAspect] => [word, aspect])),
      singularsOf,
    );
  }

  /** Those for all posts and the topic's own, outside the words that are `unread`. */
  placesIn(tokens: Tokens, lang: string | undefined, topic: string, unread: readonly Span[]): AspectPlace[] {
    return without(this.finder.find(tokens, lang, topic), unread).map(({ name, first, end }) => ({
      aspect: name,
      start: tokens.start[first],
      end: tokens.end[end - 1],
    }));
  }
}
