/** A sentence's tokens from `first` to the one before `end`. */
export interface TokenRange {
  first: number;
  end: number;
}

/** What ties an opinion word to a noun phrase. */
export interface OpinionLink {
  pattern: number;
  /** The index of the opinion word. It may be an adjective with no polarity of its own, such as "long". */
  opinion: number;
  isNegated: boolean;
  /** From -3 to 3, after negation. */
  polarity: number;
}

/** A base noun phrase: in "the very small battery pack", `small` is at `first` and `battery` at `firstNoun`. */
export interface NounPhrase {
  first: number;
  firstNoun: number;
  end: number;
  link: OpinionLink | undefined;
}

/** Words of a sentence that may name an aspect. */
export interface Mention extends TokenRange {
  name: string;
  /** Named in the topics file, implied by a word, hinted at by several, marked by the CRF, or no more than a noun phrase. */
  source: 'named' | 'implied' | 'hinted' | 'target' | 'noun';
  phrase: NounPhrase | undefined;
  /** What the opinion patterns say of it, from -3 to 3. */
  polarity: number;
  /** The topic whose own aspect this is. */
  topic: string | undefined;
}

export function mentionOf(
  first: number,
  end: number,
  name: string,
  source: Mention['source'],
  phrase?: NounPhrase,
  polarity = 0,
  topic?: string,
): Mention {
  return { first, end, name, source, phrase, polarity, topic };
}
