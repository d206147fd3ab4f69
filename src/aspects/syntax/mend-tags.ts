import { Grammar } from '../../text/grammar.js';
import { isPossessive } from '../opinion/links.js';
import { type Sentence, Tag } from './sentence.js';

const endsClause = (tag: number): boolean =>
  tag === Tag.PUNCT || tag === Tag.CCONJ || tag === Tag.SCONJ || tag === Tag.Edge;

/** The tagger sees a token's neighbours only. These slips take more to notice. */
export function mendTags(sentence: Sentence): void {
  restoreMissingVerbs(sentence);
  for (let index = 2; index < sentence.length; index++) {
    if (isComplement(sentence, index)) sentence.tags[index] = Tag.ADJ;
    else if (followsNumberedSubject(sentence, index)) sentence.tags[index] = Tag.VERB;
  }
}

/** In "flight 117 leaves" the number names the flight, and counts no leaves. */
function followsNumberedSubject(sentence: Sentence, index: number): boolean {
  if (sentence.tag(index - 1) !== Tag.NUM || sentence.tag(index) !== Tag.NOUN) return false;
  const { entry, text, bar, isEveryday } = sentence.word(index);
  const subject = sentence.word(index - 2);
  const isSingular = sentence.tag(index - 2) <= Tag.PROPN && !subject.isStandIn && subject.noun === subject.text;
  return isSingular && text.endsWith('s') && !bar && !isEveryday && entry?.classes.includes('v') === true;
}

/** "Long" in "the wait was too long" and "airy" in "it is light and airy" are adjectives. */
function isComplement(sentence: Sentence, index: number): boolean {
  const tag = sentence.tag(index);
  if ((tag !== Tag.ADV && tag !== Tag.NOUN) || !endsClause(sentence.tag(index + 1))) return false;
  const { entry, text } = sentence.word(index);
  if (entry?.classes ? entry.classes[0] !== 'a' : !/..([^l]y|ish|ous|ful|less|ble|ive)$/.test(text)) return false;
  let at = index - 1;
  while (sentence.tag(at) === Tag.ADV || sentence.tag(at) === Tag.PART) at--;
  return sentence.tag(at) === Tag.AUX || (sentence.tag(at) === Tag.CCONJ && sentence.tag(at - 1) === Tag.ADJ);
}

/** "The lid leaks badly" is not a row of nouns: a clause with a subject needs a verb. */
function restoreMissingVerbs(sentence: Sentence): void {
  for (let first = 0; first < sentence.length; first++) {
    while (sentence.word(first).isStandIn && first < sentence.length) first++;
    let end = first;
    let hasVerb = false;
    for (; !endsClause(sentence.tag(end)); end++)
      hasVerb ||= sentence.tag(end) === Tag.VERB || sentence.tag(end) === Tag.AUX;
    if (!hasVerb && (sentence.is(first, Grammar.pointing) || isPossessive(sentence, first)))
      restoreVerb(sentence, first + 1, end);
    first = end;
  }
}

function restoreVerb(sentence: Sentence, first: number, end: number): void {
  let verb = -1;
  for (let at = first; at < end && sentence.tag(at) <= Tag.ADJ; at++) {
    const { text, noun, entry, role } = sentence.word(at);
    const before = sentence.word(at - 1);
    const agrees = (before.noun === before.text) === (noun !== text || /(s|ed|felt)$/.test(text));
    const canBeVerb = role !== undefined || (at + 1 < end && entry?.classes.includes('v'));
    if (sentence.tag(at - 1) === Tag.NOUN && agrees && canBeVerb) verb = at;
  }
  if (verb >= 0) sentence.tags[verb] = Tag.VERB;
}
