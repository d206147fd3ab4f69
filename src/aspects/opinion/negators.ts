// The scorer's own negators, so that an aspect and its post never disagree on what is negated.
import { plainForm } from '../../scoring/signals.js';
import { readLexicon } from '../../text/lexicon.js';
import { lazy } from '../../text/libraries.js';

export interface Negator {
  /** Its words, the last first. */
  backwards: string[];
  /** How many tokens after it are in its scope. */
  reach: number;
  /** Words that undo it when they come next: "not only". */
  unlessBefore: string[];
}

const REACH_TOKENS: Record<string, number> = { negator: 5, shortNegator: 3 };

const byLastWord = lazy(() => {
  const shifters = readLexicon('shifters');
  const silent = [...shifters].flatMap(([entry, role]) => (role === 'silent' ? [entry.split(' ')] : []));
  const negators = new Map<string, Negator[]>();
  for (const [entry, role] of shifters) {
    if (!Object.hasOwn(REACH_TOKENS, role)) continue;
    const backwards = entry.split(' ').reverse();
    const unlessBefore = silent.flatMap(([first, next]) => (first === entry && next ? next : []));
    const negator = { backwards, reach: REACH_TOKENS[role], unlessBefore };
    negators.set(backwards[0], [...(negators.get(backwards[0]) ?? []), negator]);
  }
  return negators;
});

export const negatorsEndingIn = (word: string): Negator[] | undefined => byLastWord().get(plainForm(word));
