import type { Tokens } from '../text/tokens.js';
import type { TopicHit } from '../topics/topic.js';
import type { Bases } from './bases.js';
import type { Language } from './language/judge.js';
import type { Quoted } from './quotes.js';
import type { Reading } from './readings.js';
import type { TopicVerdict, Verdict } from './verdict.js';

export interface Probabilities {
  positive: number;
  neutral: number;
  negative: number;
}

/** A token's part in a score. `start` and `end` are UTF-16 offsets into the post's text. */
export interface TokenShare {
  token: string;
  start: number;
  end: number;
  /** Its signed push on the score: about 1 for a clearly polar word. */
  share: number;
  /** The rules that applied to it, such as `negated` or `override`. */
  rules?: string[];
}

/** A word, phrase, hashtag or emoji that moved a post's score. A negated word comes with its negator: `not good`. */
export interface Driver {
  term: string;
  start: number;
  end: number;
  share: number;
  /** Only where it does not count for the whole post and every topic alike: those for which it does, `all` among them. */
  topics?: string[];
}

export interface Explanation {
  /** Null when the post is unscored, or the model gives none. */
  probabilities: Probabilities | null;
  tokens: TokenShare[];
  /** For each topic that the post names, or reads otherwise, its names and the tokens with a share in its verdict. */
  topic_tokens?: Record<string, TokenShare[]>;
  /** Why the post is unscored. */
  reason?: string;
}

/** The verdict towards the tokens from `first` to the one before `end`. */
export type SpanJudge = (first: number, end: number) => Verdict;

/** What else is known of a post, and what to work out beside the verdicts, each at a cost. */
export interface Extras {
  /** `all` leaves out only a neutral post that matches no topic. */
  drivers?: 'all' | 'matched' | 'none';
  explanation?: boolean;
  bases?: boolean;
  /** From `languageOf`, where that has been asked already. */
  language?: Language;
  /** The account whose words the text is. They are no opinion of a topic that the account speaks for. */
  writer?: string;
  /** Called for each of the topics' readings, or with no hits for the whole post's. `towards` is good until it returns. */
  withSpanJudge?(towards: SpanJudge, reading: Reading): void;
}

/** It stands by itself: nothing in it changes when the next post is scored. */
export interface PostVerdict extends Verdict {
  /** ISO 639-1, where the text or its tag tells. */
  lang?: string;
  /** One for each hit, in the same order. */
  topics: readonly TopicVerdict[];
  quoted?: Quoted;
  drivers?: Driver[];
  explanation?: Explanation;
  bases?: Bases;
}

export interface Scorer {
  /** What `scored` records give as their `model`. */
  readonly name: string;
  /** `tag` is the post's own language tag, if it has one. */
  score(tokens: Tokens, hits?: readonly TopicHit[], tag?: string, extras?: Extras): PostVerdict;
  languageOf(tokens: Tokens, tag?: string): Language;
}
