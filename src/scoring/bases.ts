// What a verdict rests on, for a model that builds on this one.
import { readStrengths } from '../text/lexicon.js';
import { lazy } from '../text/libraries.js';
import { TokenKind, type Tokens } from '../text/tokens.js';
import { isHashtagOfWords } from '../topics/symbol-reader.js';
import type { OverrideMatch } from './overrides.js';
import { stretchesOfOthers } from './parties.js';
import type { Reading, Target } from './readings.js';
import { merged, type Span, touches, without } from './spans.js';

/** An emoji of this strength or worse is seldom meant kindly, in any language. */
const HARSH = -3;
const PLAIN_BLAME = -0.7;
const strengths = lazy(() => readStrengths('emoji'));

/** All spans are in order, and those of `names`, `unread` and `overrides` are apart from each other. */
export interface Basis {
  /** Of positive and of negative, each against neutral, unrounded. Absent from `classic`, and for an unscored post. */
  logits: [positive: number, negative: number] | undefined;
  /** The verdict must stand: an override made it, or nothing is left to read. */
  isSettled: boolean;
  /** The names of the topic and of its group. The whole post's verdict knows no names. */
  names: readonly Span[];
  /** Where the topic is named. With none, the verdict is of all the words that are read. */
  own: readonly Span[];
  /** Whether the post also speaks of a rival or another party. */
  hasOthers: boolean;
  /** Words that do not count: quoted ones and, in a foreign post, those about another party. */
  unread: readonly Span[];
  overrides: readonly OverrideMatch[];
  /** In a foreign post with a harsh emoji, what that adds, as an override would. Else 0. */
  emoji: number;
}

export interface Bases {
  post: Basis;
  /** One for each hit. */
  topics: Basis[];
}

interface HasLogits {
  logits(target?: Target): Basis['logits'];
}

/** `engine` has just read the post, and is absent for a foreign one. */
export function basisOf(tokens: Tokens, reading: Reading, engine: HasLogits | undefined, target?: Target): Basis {
  const named = target?.own.length ? target : undefined;
  const unread =
    !engine && named?.others.length
      ? merged([...reading.unread, ...stretchesOfOthers(tokens, named.own, named.others)])
      : reading.unread;
  // Such a hashtag is often a whole complaint, which a placeholder for the name in it would hide.
  const isName = ({ first }: Span): boolean => engine !== undefined || !isHashtagOfWords(tokens, first);
  const names = without(target?.names ?? [], unread).filter(isName);
  const overrides = without(without(reading.overrides, unread), names);
  const taken = merged([...unread, ...overrides]);
  let [isEmpty, emoji] = [unread.length > 0, 0];
  for (let index = 0; index < tokens.count && (isEmpty || !engine); index++) {
    const kind = tokens.kind[index];
    if (kind === TokenKind.Mention || kind === TokenKind.Url || kind === TokenKind.Punctuation) continue;
    isEmpty &&= touches(unread, index);
    if (engine || kind !== TokenKind.Emoji || touches(taken, index)) continue;
    if ((strengths().get(tokens.word(index).text) ?? 0) <= HARSH) emoji = PLAIN_BLAME;
  }
  const isSettled = isEmpty || (engine !== undefined && overrides.length > 0);
  return {
    logits: engine?.logits(named),
    isSettled,
    names,
    own: named?.own.filter(isName) ?? [],
    hasOthers: Boolean(named?.others.length),
    unread,
    overrides,
    emoji,
  };
}
