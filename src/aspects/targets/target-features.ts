import { clustersOf } from '../../text/dictionary.js';
import { pair } from '../../text/hash.js';
import type { FeatureSet } from '../chain/features.js';
import type { NounPhrase } from '../syntax/phrase.js';
import { MAX_SENTENCE_TOKENS, type Sentence, Tag } from '../syntax/sentence.js';

export const TargetLabel = { Outside: 0, Begin: 1, Inside: 2 } as const;

const FAR = 6;

/** The features of Abdul Aziz et al.'s review, with opinion links for dependency paths, and words' clusters. */
export class TargetFeatures implements FeatureSet {
  readonly kind = 'opinion targets';
  readonly labelCount = 3;
  readonly bucketCount = 2 ** 18;
  readonly reach = 2;
  readonly beamNats = 4;
  private readonly phraseAt = new Array<NounPhrase | undefined>(MAX_SENTENCE_TOKENS).fill(undefined);
  private readonly opinionDistance = new Uint8Array(MAX_SENTENCE_TOKENS);
  private readonly lastVerb = new Int32Array(MAX_SENTENCE_TOKENS);
  private hasOpinion = 0;

  // Both lists run from words through syntax and opinion to meaning, the order in which the benchmark adds them.
  readonly ofWord: FeatureSet['ofWord'] = ({ text, entry, noun, polarity }, add) => {
    add(text, 2);
    add(entry?.lemma ?? noun, 1);
    add(text.slice(0, 3), 0);
    add(text.slice(0, 4), 0);
    add(text.slice(-2), 0);
    add(text.slice(-3), 0);
    add(/\d/.test(text) ? 'digit' : '', 1);
    // The commonest words are the stop words.
    add(String(entry && Math.round(Math.log1p(entry.usesPer10Million))), 1);
    add(String(Math.sign(polarity)), 2);
    add(entry?.classes ?? '?', 1);
    if (!entry) return;
    add(`${entry.classes[0]} ${entry.category}`, 1);
    add(String(Math.floor(entry.namePercent / 25)), 1);
    add(String(entry.aspectness), 1);
    for (const cluster of clustersOf(entry)) add(cluster, 1);
  };

  prepare(sentence: Sentence): void {
    const { phraseAt, opinionDistance, lastVerb } = this;
    let distance = FAR;
    let verb = 0;
    this.hasOpinion = 0;
    for (let index = 0; index < sentence.length; index++) {
      const word = sentence.word(index);
      phraseAt[index] = undefined;
      lastVerb[index] = verb;
      if (sentence.tag(index) === Tag.VERB) verb = word.lemmaHash;
      if (word.polarity !== 0) this.hasOpinion = 1;
      distance = word.polarity === 0 ? Math.min(distance + 1, FAR) : 0;
      opinionDistance[index] = distance;
    }
    for (let index = sentence.length - 2; index >= 0; index--)
      opinionDistance[index] = Math.min(opinionDistance[index], opinionDistance[index + 1] + 1);
    for (const phrase of sentence.phrases)
      for (let index = phrase.first; index < phrase.end; index++) phraseAt[index] = phrase;
  }

  inContext(sentence: Sentence, index: number, hashes: Int32Array): number {
    const word = sentence.word(index);
    const tag = sentence.tag(index);
    const tagsToHere = sentence.tag(index - 1) * 16 + tag;
    const phrase = this.phraseAt[index];
    hashes[0] = pair(sentence.word(index - 1).hash, word.hash);
    hashes[1] = pair(word.hash, sentence.word(index + 1).hash);
    hashes[2] = pair(sentence.shape(index), index === 0 ? -1 : sentence.shape(index - 1));
    hashes[3] = tagsToHere;
    hashes[4] = tag * 16 + sentence.tag(index + 1);
    hashes[5] = pair(word.lemmaHash, tag);
    hashes[6] = tagsToHere * 16 + sentence.tag(index + 1);
    if (!phrase) return 7;
    const { link, first, firstNoun, end } = phrase;
    const place = index < firstNoun ? 0 : 1 + Number(index > firstNoun) + 2 * Number(index === end - 1);
    const head = sentence.word(end - 1);
    const isNoun = Number(index >= firstNoun);
    const linkKind = link ? 2 * link.pattern + Number(link.polarity !== 0) : 0;
    hashes[7] = pair(place, sentence.shape(index));
    hashes[8] = pair(place, head.lemmaHash);
    hashes[9] = pair(isNoun, sentence.word(first - 1).hash);
    hashes[10] = pair(isNoun, sentence.word(end).hash);
    hashes[11] = pair(isNoun, this.lastVerb[index]);
    hashes[12] = pair(isNoun, pair(sentence.word(first - 2).hash, sentence.word(first - 1).hash));
    hashes[13] = pair(isNoun, pair(sentence.tag(first - 1), sentence.tag(end)));
    hashes[14] = pair(isNoun, linkKind);
    hashes[15] = pair(isNoun, link ? sentence.word(link.opinion).lemmaHash : 0);
    hashes[16] = pair(isNoun, this.opinionDistance[index]);
    hashes[17] = pair(isNoun, this.hasOpinion);
    hashes[18] = pair(place, head.clusterHash);
    hashes[19] = pair(place, head.entry?.aspectness ?? -1);
    hashes[20] = pair(place, word.clusterHash);
    return 21;
  }
}
