import { packagePath } from '../../package-path.js';
import { clustersOf } from '../../text/dictionary.js';
import { pair } from '../../text/hash.js';
import { lazy } from '../../text/libraries.js';
import type { Tokens } from '../../text/tokens.js';
import { Chain } from '../chain/chain.js';
import type { FeatureSet } from '../chain/features.js';
import { readWeights } from '../chain/features.js';
import { type Lexeme, NAME_ID, standIns } from '../lexeme.js';
import { Lexemes } from '../lexemes.js';
import { linkOpinions } from '../opinion/links.js';
import { mendTags } from './mend-tags.js';
import { findNounPhrases } from './noun-phrases.js';
import { Sentence, Tag } from './sentence.js';

export const TAG_FEATURES: FeatureSet = {
  kind: 'parts of speech',
  labelCount: Tag.Edge,
  bucketCount: 2 ** 15,
  reach: 1,
  beamNats: 4.5,

  ofWord({ text, entry }, add) {
    const classes = entry?.classes ?? '?';
    add(text, (entry?.usesPer10Million ?? Number(!/^[a-z]{5}/.test(text)) * 100) > 50 ? 1 : 0);
    add(classes, 1);
    add(text.slice(-1), 0);
    add(text.slice(-2), 1);
    add(text.slice(-3), 0);
    add(`${classes} ${/(s|ed|ing|ly|er|est)$/.exec(text)?.[0]}`, 1);
    add(/\d/.test(text) ? 'digit' : /[a-z]/.test(text) ? 'letters' : 'marks', 0);
    add(String(entry && Math.floor(entry.namePercent / 20)), 0);
    add(String(entry?.category), 0);
    add(clustersOf(entry)[1] ?? '', 0);
  },

  inContext(sentence, index, hashes) {
    const isFirst = index === 0 || sentence.word(index - 1).id === NAME_ID;
    hashes[0] = pair(sentence.shape(index), Number(isFirst));
    return 1;
  },
};

export const TAGGER_PATH = packagePath('models/aspects/tagger.bin');

const taggerWeights = lazy(() => readWeights(TAGGER_PATH, TAG_FEATURES.kind));

/** Splits a post into sentences, and finds their parts of speech, noun phrases and opinion links. */
export class ShallowParser {
  private readonly lexemes = new Lexemes();
  private readonly sentence = new Sentence();
  private readonly tagger = new Chain(TAG_FEATURES, taggerWeights());

  mayBeNoun(word: Lexeme): boolean {
    return (this.tagger.choicesOf(word) & ((1 << Tag.NOUN) | (1 << Tag.PROPN))) !== 0;
  }

  /** The sentence is good until `visit` returns. `isWanted` is shown its words alone. */
  parse(tokens: Tokens, visit: (sentence: Sentence) => void, isWanted?: (sentence: Sentence) => boolean): void {
    const { sentence } = this;
    const { name, other } = standIns();

    for (let offset = 0; offset < tokens.count; offset += sentence.length) {
      sentence.load(tokens, offset, this.lexemes);
      if (isWanted?.(sentence) === false) continue;
      this.tagger.label(sentence, sentence.tags);
      // The treebank has no mentions or emoji to learn these from.
      for (let index = 0; index < sentence.length; index++) {
        if (sentence.word(index) === name) sentence.tags[index] = Tag.PROPN;
        else if (sentence.word(index) === other) sentence.tags[index] = Tag.Other;
      }
      mendTags(sentence);
      sentence.phrases = findNounPhrases(sentence);
      linkOpinions(sentence);
      visit(sentence);
    }
  }
}
