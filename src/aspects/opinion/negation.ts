import { plainForm } from '../../scoring/signals.js';
import { Grammar } from '../../text/grammar.js';
import { type Sentence, Tag } from '../syntax/sentence.js';
import type { Negator } from './negators.js';

const SCOPE_TOKENS = 5;

function standsAt({ backwards, unlessBefore }: Negator, sentence: Sentence, at: number): boolean {
  const isSpelt = backwards.every((word, back) => back === 0 || plainForm(sentence.word(at - back).text) === word);
  return isSpelt && !unlessBefore.includes(sentence.word(at + 1).text);
}

/** Whether a negator ends at `at`, and reaches `distance` tokens. */
export function negatesFrom(sentence: Sentence, at: number, distance = 1): boolean {
  const { negators } = sentence.word(at);
  if (negators)
    for (const negator of negators) if (distance <= negator.reach && standsAt(negator, sentence, at)) return true;
  return false;
}

/** A negator's scope runs to the next mark, conjunction or polar word (Jia, Yu and Meng 2009). */
export function isNegated(sentence: Sentence, index: number): boolean {
  for (let at = index - 1; at >= index - SCOPE_TOKENS; at--) {
    const word = sentence.word(at);
    const tag = sentence.tag(at);
    if (negatesFrom(sentence, at, index - at)) return true;
    if (tag === Tag.PUNCT || tag === Tag.CCONJ || tag === Tag.SCONJ) return false;
    if (word.polarity !== 0 && tag !== Tag.ADV) return false;
  }
  return false;
}

/** A word's polarity as its sentence shifts it: "too sweet" is blame, and "not great" is mild blame. */
export function shifted(sentence: Sentence, index: number, polarity: number): number {
  const isExcessive = sentence.is(index - 1, Grammar.excess) && sentence.tag(index) === Tag.ADJ;
  // "not too bad" and "not too good" are plain negations.
  if (isNegated(sentence, index)) return 0 - Math.sign(polarity);
  return isExcessive ? Math.min(polarity, -1) : polarity;
}
