import { tabulateGains } from '../../scoring/learned/embedding.js';
import { lengthScale } from '../../scoring/learned/logits.js';
import { Context, type LearnedModel, Rule } from '../../scoring/learned/model.js';
import { EDGE_KEY, pairKey } from '../../scoring/learned/pairs.js';
import { SequenceBuilder } from '../../scoring/learned/sequence-builder.js';
import { scorerOf } from '../../scoring/load-scorer.js';
import { Marks } from '../../scoring/marks.js';
import { lookUp } from '../../text/dictionary.js';
import { Tokenizer } from '../../text/tokenizer.js';
import { TokenFlag, TokenKind } from '../../text/tokens.js';
import { WordFacts } from '../../text/word-cache.js';
import type { Example } from '../example.js';
import { LabelledTopics } from '../labelled-topics.js';
import { basisFor } from '../predict.js';

/** A word or phrase of a labelled post. */
export interface Use {
  entry: number;
  context: Context;
  /** The key of its pair with the word before. */
  pair: number;
  /** How far the post's logits move for each step of its weights. */
  effect: number;
  isWord: boolean;
  /** Written as a name, or a thing with no side of its own. */
  isSubjectMatter: boolean;
}

/** Gives what the model reads in one of these examples. */
export function useReader(model: LearnedModel, examples: readonly Example[]): (example: Example) => Use[] {
  const [tokenizer, builder, marks] = [new Tokenizer(), new SequenceBuilder(model), new Marks()];
  const [topics, scorer] = [new LabelledTopics(examples), scorerOf(model)];
  const gains = tabulateGains(model.logGains);
  const isThing = new WordFacts(({ folded }) => lookUp(folded)?.classes.startsWith('a') === false);
  return (example) => {
    const tokens = tokenizer.tokenize(example.text);
    marks.set(tokens.count, basisFor(example, scorer, tokens, topics.match(tokens)));
    const sequence = builder.build(tokens, marks);
    const spoken = [...Array(sequence.count).keys()].filter((unit) => sequence.context(unit) !== Context.Silent);
    return spoken.map((unit, index) => {
      const [token, context] = [sequence.token(unit), sequence.context(unit)];
      const isName = tokens.kind[token] === TokenKind.Hashtag || (tokens.flags[token] & TokenFlag.Capitalized) !== 0;
      return {
        entry: sequence.entry(unit),
        context,
        pair: pairKey(index === 0 ? EDGE_KEY : sequence.key(spoken[index - 1]), sequence.key(unit), context),
        effect: lengthScale(spoken.length) * gains[sequence.state(unit) & Rule.WithGain],
        isWord: tokens.kind[token] === TokenKind.Word || tokens.kind[token] === TokenKind.Hashtag,
        isSubjectMatter: sequence.valence(unit) === 0 && (isName || isThing.of(tokens.word(token))),
      };
    });
  };
}
