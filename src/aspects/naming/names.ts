// What is left of a noun phrase without names, times and the like ("Acme customer service today"), and the one name
// that its variants share.
import { KNOWN_ASPECT, type Lexeme } from '../lexeme.js';
import type { NounPhrase } from '../syntax/phrase.js';
import { HASHTAG_SHAPE, type Sentence, Tag } from '../syntax/sentence.js';
import { synonyms } from './synonyms.js';

const MAX_NAME_WORDS = 3;

/** Whether a token is free to be part of an aspect's name. */
type IsOpen = (sentence: Sentence, index: number) => boolean;

/** One past the name's last token, or the phrase's `firstNoun` if it names no aspect. */
export function nameEnd(sentence: Sentence, { firstNoun, end }: NounPhrase, isOpen: IsOpen): number {
  for (let index = end - 1; index >= firstNoun; index--) {
    const before = sentence.word(index - 1);
    const word = sentence.word(index);
    const endsName =
      word.bar === 'endings'
        ? index > firstNoun && before.bar === undefined && canModify(before, word) && isOpen(sentence, index - 1)
        : word.canBeHead && sentence.tag(index) <= Tag.PROPN;
    if (endsName && isOpen(sentence, index)) return index + 1;
  }
  return firstNoun;
}

/** The name's first token, no earlier than `floor`. */
export function nameStart(sentence: Sentence, floor: number, end: number, isOpen: IsOpen): number {
  let first = end - 1;
  for (let words = 1; first > floor && words < MAX_NAME_WORDS; words++) {
    const isJoined = sentence.isInnerHyphen(first - 1);
    const before = first - (isJoined ? 2 : 1);
    if (!isOpen(sentence, before) || !(isJoined || canModify(sentence.word(before), sentence.word(first)))) break;
    first = before;
  }
  return first;
}

/** A brand, a person or a place, as far as one sentence can tell. */
export function isProperName(sentence: Sentence, index: number): boolean {
  const { entry, text, isAlwaysName } = sentence.word(index);
  if (isAlwaysName || (!entry && sentence.shape(index) & HASHTAG_SHAPE)) return true;
  if (entry?.aspectness === KNOWN_ASPECT || sentence.tag(index) !== Tag.PROPN) return false;
  if (!entry) return !/(ing|tion|ment|ness|ity)s?$/.test(text);
  // "Acme Airways"
  const continuesName =
    sentence.tag(index - 1) === Tag.PROPN && sentence.hasCapital(index - 1) && !sentence.word(index - 1).isStandIn;
  return sentence.hasCapital(index) && (continuesName || entry.aspectness < 6);
}

function canModify(word: Lexeme, next: Lexeme): boolean {
  if (word.noun === next.noun || word.text.endsWith("'s")) return false;
  if (word.entry?.classes[0] === 'a' && word.bar === undefined) return Math.abs(word.polarity) < 2;
  return (word.polarity === 0 || word.entry?.aspectness === KNOWN_ASPECT) && (word.canBeHead || word.bar === 'people');
}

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
