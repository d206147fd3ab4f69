// Whether one post alone shows that a mention is an aspect.
import type { Label } from '../scoring/verdict.js';
import type { Mention, NounPhrase } from './syntax/phrase.js';
import type { Sentence } from './syntax/sentence.js';

/** The least aspectness that a noun needs, by what else speaks for it. */
export const LEAST_ASPECTNESS = { target: 2, linked: 5, alone: 8 };
const UNKNOWN_ASPECTNESS = 4;

/** The highest of a mention's last two words, so that "battery life" is as good as "battery". */
export function aspectnessOf(sentence: Sentence, first: number, end: number): number {
  const head = sentence.word(end - 1).entry?.aspectness ?? UNKNOWN_ASPECTNESS;
  return end - first > 1 ? Math.max(head, (sentence.word(end - 2).entry?.aspectness ?? 0) - 1) : head;
}

/** "Sat there for hours" is a delay only in a complaint. */
export const isBorneOut = ({ source }: Mention, label: Label): boolean => source !== 'hinted' || label === 'negative';

/** Whether one post alone is evidence enough. */
export function isAspect(sentence: Sentence, mention: Mention): boolean {
  if (mention.source !== 'target' && mention.source !== 'noun') return true;
  const support = mention.source === 'target' ? 'target' : mention.phrase?.link?.polarity ? 'linked' : 'alone';
  return aspectnessOf(sentence, mention.first, mention.end) >= LEAST_ASPECTNESS[support];
}

/** Whether the CRF could change if a phrase is an aspect, or what it is called. */
export function isInDoubt(sentence: Sentence, { first, firstNoun }: NounPhrase, end: number): boolean {
  const aspectness = aspectnessOf(sentence, firstNoun, end);
  if (aspectness < LEAST_ASPECTNESS.target) return false;
  return (
    aspectness < LEAST_ASPECTNESS.alone || (first < firstNoun && Math.abs(sentence.word(firstNoun - 1).polarity) < 2)
  );
}
