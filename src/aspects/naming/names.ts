// The one name that an aspect's variants share.
import { KNOWN_ASPECT } from '../lexeme.js';
import type { Sentence } from '../syntax/sentence.js';
import { synonyms } from './synonyms.js';

/** A compound keeps its own words, since "baggage claim" is not "bag claim". */
export function nameOf(sentence: Sentence, first: number, end: number): string {
  const head = sentence.word(end - 1);
  if (end - first === 1) return head.group;
  let name = '';
  for (let index = first; index < end - 1; index++) {
    const isJoined = sentence.isInnerHyphen(index) || sentence.isInnerHyphen(index + 1);
    name += sentence.word(index).text + (isJoined ? '' : ' ');
  }
  name += head.entry?.group === `${head.noun}s` ? head.entry.group : head.noun;
  // "The baggage team" is about bags, since its last word says little.
  const modifier = sentence.word(end - 2);
  const isAboutModifier = modifier.isEveryday && head.entry?.aspectness !== KNOWN_ASPECT;
  return synonyms().get(name) ?? (isAboutModifier ? modifier.group : name);
}
