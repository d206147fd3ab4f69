// Most complaints of a delay never use the word: "stuck here for two hours", "40 minutes late".
import { Grammar } from '../../text/grammar.js';
import type { Sentence } from '../syntax/sentence.js';

export const DELAY = 'delay';

/** The word that tells of time lost in a sentence, or -1. Time spent on the phone is a wait, and no delay. */
export function lostTimeIn(sentence: Sentence): number {
  const { grammar } = sentence;
  if (!(grammar & (Grammar.timeUnit | Grammar.stalled)) || grammar & Grammar.calling) return -1;
  for (let index = 0; index < sentence.length; index++) {
    if (sentence.is(index, Grammar.timeUnit) && grammar & (Grammar.stalled | Grammar.waiting)) return index;
    const isAtPlace = sentence.is(index + 1, Grammar.place) && index + 2 < sentence.length;
    if (sentence.is(index, Grammar.stalled) && isAtPlace) return index;
  }
  return -1;
}
