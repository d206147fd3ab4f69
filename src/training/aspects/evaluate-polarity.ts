import { judge } from '../../aspects/opinion/judge.js';
import { linkOf } from '../../aspects/opinion/links.js';
import { phraseAt } from '../../aspects/syntax/noun-phrases.js';
import { ShallowParser } from '../../aspects/syntax/parser.js';
import { mentionOf } from '../../aspects/syntax/phrase.js';
import type { AnnotatedSentence } from '../../formats/aspects/annotated.js';
import type { Scorer, SpanJudge } from '../../scoring/scorer.js';
import { Tokenizer } from '../../text/tokenizer.js';
import { tokensWithin } from '../tokens-within.js';

export interface PolarityFigures {
  targets: number;
  /** Null when no target has a label. */
  accuracy: number | null;
}

/** SemEval's measure: each annotated target is given, and those labelled "conflict" are left out. */
export function evaluatePolarity(
  sentences: readonly AnnotatedSentence[],
  scorer: Scorer,
  verdictOf = judge,
): PolarityFigures {
  const tokenizer = new Tokenizer();
  const parser = new ShallowParser();
  let [correct, count] = [0, 0];
  for (const { text, targets } of sentences) {
    const tokens = tokenizer.tokenize(text);
    const labelled = targets.flatMap(({ term, span, label }) =>
      span && label ? { term, label, range: tokensWithin(tokens, span) } : [],
    );
    count += labelled.length;
    const withSpanJudge = (towards: SpanJudge): void =>
      parser.parse(tokens, (sentence) => {
        for (const { term, label, range } of labelled) {
          const [first, end] = range.map((token) => token - sentence.offset);
          if (first < 0 || first >= sentence.length) continue;
          const phrase = phraseAt(sentence, end - 1);
          const mention = mentionOf(first, end, term, 'target', phrase, linkOf(phrase, first)?.polarity);
          correct += Number(verdictOf(sentence, mention, towards).label === label);
        }
      });
    scorer.score(tokens, [], undefined, { withSpanJudge });
  }
  return { targets: count, accuracy: count > 0 ? correct / count : null };
}
