// Aspects that a word implies: "expensive" is about price (Hu, Gong and Guo 2010).
import { Grammar } from '../../text/grammar.js';
import { readLexicon } from '../../text/lexicon.js';
import { lazy } from '../../text/libraries.js';
import { type Sentence, Tag } from '../syntax/sentence.js';
import { type Phrase, PhraseTable } from './phrase-table.js';
import { withoutSign } from './synonyms.js';

interface Implied {
  aspect: string;
  /** 1, -1, or 0 if it takes no side of its own. */
  side: number;
  onlyAsPredicate: boolean;
}

const table = lazy(() => {
  const entries = Array.from(readLexicon('aspects/implicit'), ([entry, section]): [string, Implied] => [
    entry.replace(/^\?/, ''),
    {
      aspect: withoutSign(section),
      side: Number(section.endsWith(' +')) - Number(section.endsWith(' -')),
      onlyAsPredicate: entry.startsWith('?'),
    },
  ]);
  return new PhraseTable(entries, false);
});

/** Needs no tags. */
export const mayImplyAt = (sentence: Sentence, index: number): boolean => table().at(sentence, index) !== undefined;

export function impliedAt(sentence: Sentence, index: number): Phrase<Implied> | undefined {
  const phrase = table().at(sentence, index);
  return phrase?.meaning.onlyAsPredicate && !isSaidOfThing(sentence, index) ? undefined : phrase;
}

function isSaidOfThing(sentence: Sentence, index: number): boolean {
  const [tag, next] = [sentence.tag(index), sentence.tag(index + 1)];
  if ((tag !== Tag.ADJ && tag !== Tag.VERB) || next === Tag.NOUN || next === Tag.PROPN || next === Tag.ADJ)
    return false;
  let at = index - 1;
  while (sentence.tag(at) === Tag.ADV || sentence.tag(at) === Tag.AUX || sentence.tag(at) === Tag.PART) at--;
  const subject = sentence.word(at);
  return sentence.tag(at) !== Tag.DET && subject.bar !== 'people' && !sentence.is(at, Grammar.person);
}

/** Most complaints of a delay never use the word: "stuck here for two hours", "40 minutes late". */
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
