import { PLAIN_READING, type Reading } from '../scoring/readings.js';
import { touches } from '../scoring/spans.js';
import { grown } from '../text/grown.js';
import type { Tokens } from '../text/tokens.js';
import type { NamedAspect, TopicsFile } from '../topics/topics-file.js';
import { aspectnessOf, isInDoubt, LEAST_ASPECTNESS } from './aspectness.js';
import type { ChainWeights } from './chain/features.js';
import { DELAY, impliedAt, lostTimeIn, mayImplyAt } from './naming/implicit.js';
import { isProperName, nameEnd, nameOf, nameStart } from './naming/names.js';
import { OwnAspects } from './naming/own-aspects.js';
import type { PhraseTable } from './naming/phrase-table.js';
import { linkOf } from './opinion/links.js';
import { shifted } from './opinion/negation.js';
import { phraseAt } from './syntax/noun-phrases.js';
import { ShallowParser } from './syntax/parser.js';
import { type Mention, mentionOf, type NounPhrase, type TokenRange } from './syntax/phrase.js';
import { type Sentence, Tag } from './syntax/sentence.js';
import { loadTargetModel, TargetTagger } from './targets/target-tagger.js';

export interface AspectOptions {
  topics?: Pick<TopicsFile, 'aspects'>;
  /** A user's own, from `loadTargetModel`. What it marks is an aspect, whatever the word table says. */
  targetModel?: ChainWeights;
}

const isOutOfOrder = ({ first }: Mention, place: number, all: Mention[]): boolean =>
  place > 0 && first < all[place - 1].first;

/** Finds the candidate aspects of a post, which the stream and discovery each sift in their own way. */
export class MentionFinder {
  private readonly parser = new ShallowParser();
  private readonly tagger: TargetTagger;
  private readonly ownAspects: OwnAspects;
  private reading = PLAIN_READING;
  /** 1 for each token of the post that is a watched name, unread, or part of a listed phrase. */
  private isTaken = new Uint8Array(0);
  private tables: PhraseTable<NamedAspect>[] = [];
  private readonly isHasty: boolean;

  /** With `isHasty` it skips all work that could give no mention which `isAspect`, and could change none. */
  constructor({ topics, targetModel }: AspectOptions, { isHasty = false } = {}) {
    this.isHasty = isHasty;
    this.tagger = new TargetTagger(targetModel ?? loadTargetModel());
    this.ownAspects = new OwnAspects(topics?.aspects ?? []);
  }

  /** Visits each sentence with its mentions, in order. The lists of the reading's topics apply. */
  find(tokens: Tokens, reading: Reading, visit: (sentence: Sentence, mentions: Mention[]) => void): void {
    this.reading = reading;
    if (this.isTaken.length < tokens.count) this.isTaken = grown(this.isTaken, tokens.count);
    this.isTaken.fill(0, 0, tokens.count);
    for (const { first, end } of reading.names) this.isTaken.fill(1, first, end);
    for (const { first, end } of reading.unread) this.isTaken.fill(1, first, end);
    this.tables = this.ownAspects.tablesFor(reading.targets);
    this.parser.parse(tokens, (sentence) => visit(sentence, this.mentionsIn(sentence)), this.isWorthParsing);
  }

  /** Looks at the words alone, as tagging them is most of the work. */
  private readonly isWorthParsing = (sentence: Sentence): boolean => {
    if (!this.isHasty || this.tables.length > 0 || lostTimeIn(sentence) >= 0) return true;
    for (let index = 0; index < sentence.length; index++) {
      if (this.isTaken[sentence.offset + index]) continue;
      const word = sentence.word(index);
      if (word.isEveryday || mayImplyAt(sentence, index)) return true;
      if (!word.mayEndName || aspectnessOf(sentence, index - 1, index + 1) < LEAST_ASPECTNESS.target) continue;
      if (word.bar === 'endings' || this.parser.mayBeNoun(word)) return true;
    }
    return false;
  };

  private mentionsIn(sentence: Sentence): Mention[] {
    const mentions: Mention[] = [];
    for (let index = 0; index < sentence.length; index++) {
      const listed = this.listedAt(sentence, index);
      if (!listed) continue;
      this.isTaken.fill(1, sentence.offset + index, sentence.offset + listed.end);
      mentions.push(listed);
      index = listed.end - 1;
    }
    this.addLostTime(sentence, mentions);
    this.addNouns(sentence, mentions);
    this.addMissedNouns(sentence, mentions);
    return mentions.some(isOutOfOrder) ? mentions.sort((a, b) => a.first - b.first) : mentions;
  }

  private listedAt(sentence: Sentence, first: number): Mention | undefined {
    if (touches(this.reading.unread, sentence.offset + first)) return undefined;
    for (const table of this.tables) {
      const named = table.at(sentence, first);
      if (!named) continue;
      const end = first + named.words.length;
      const { name, topic } = named.meaning;
      const phrase = phraseAt(sentence, end - 1);
      return mentionOf(first, end, name, 'named', phrase, this.polarityOf(sentence, phrase, first), topic);
    }
    const implied = !this.isTaken[sentence.offset + first] && impliedAt(sentence, first);
    if (!implied) return undefined;
    const { aspect, side } = implied.meaning;
    const polarity = this.isOverridden(sentence, first) ? 0 : shifted(sentence, first, side);
    return mentionOf(first, first + implied.words.length, aspect, 'implied', undefined, polarity);
  }

  private addLostTime(sentence: Sentence, mentions: Mention[]): void {
    const first = lostTimeIn(sentence);
    if (first < 0 || this.isTaken[sentence.offset + first] || mentions.some(({ name }) => name === DELAY)) return;
    this.isTaken[sentence.offset + first] = 1;
    mentions.push(mentionOf(first, first + 1, DELAY, 'hinted'));
  }

  private polarityOf(sentence: Sentence, phrase: NounPhrase | undefined, first: number): number {
    const link = linkOf(phrase, first);
    return link && !this.isOverridden(sentence, link.opinion) ? link.polarity : 0;
  }

  private addNouns(sentence: Sentence, mentions: Mention[]): void {
    let targets: TokenRange[] | undefined;
    for (const phrase of sentence.phrases) {
      const end = nameEnd(sentence, phrase, this.isOpen);
      if (end === phrase.firstNoun || mentions.some((mention) => mention.phrase === phrase)) continue;
      if (!this.isHasty || isInDoubt(sentence, phrase, end)) targets ??= this.tagger.find(sentence);
      // A target may take in an adjective ("hard drive"), or join several phrases ("fish and chips").
      const target = targets?.find((range) => range.first < end && range.end > phrase.firstNoun);
      const floor = Math.max(phrase.first, Math.min(phrase.firstNoun, target?.first ?? end));
      const first = nameStart(sentence, floor, end, this.isOpen);
      const polarity = this.polarityOf(sentence, phrase, first);
      mentions.push(mentionOf(first, end, nameOf(sentence, first, end), target ? 'target' : 'noun', phrase, polarity));
    }
  }

  /** An everyday aspect is seldom anything else, whatever the tagger makes of it: "bag turned up", "the bag's tag". */
  private addMissedNouns(sentence: Sentence, mentions: Mention[]): void {
    for (let first = 0; first < sentence.length; first++) {
      const { isEveryday, group: name, entry, bar } = sentence.word(first);
      if (!isEveryday || bar || entry?.classes[0] !== 'n' || this.isTaken[sentence.offset + first]) continue;
      const before = sentence.tag(first - 1);
      const isVerb =
        sentence.tag(first) === Tag.VERB && (before === Tag.PRON || before === Tag.PART || before === Tag.AUX);
      if (isVerb || mentions.some((mention) => mention.first <= first && first < mention.end)) continue;
      mentions.push(mentionOf(first, first + 1, name, 'noun'));
    }
  }

  /** Only the scorer knows what the user's own words mean. */
  private isOverridden({ offset }: Sentence, index: number): boolean {
    return touches(this.reading.overrides, offset + index);
  }

  private readonly isOpen = (sentence: Sentence, index: number): boolean =>
    !this.isTaken[sentence.offset + index] && !isProperName(sentence, index);
}
