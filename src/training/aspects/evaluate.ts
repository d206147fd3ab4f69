import { judge } from '../../aspects/opinion/judge.js';
import { linkOf } from '../../aspects/opinion/links.js';
import { phraseAt } from '../../aspects/syntax/noun-phrases.js';
import { ShallowParser } from '../../aspects/syntax/parser.js';
import { mentionOf } from '../../aspects/syntax/phrase.js';
import type { TargetTagger } from '../../aspects/targets/target-tagger.js';
import type { AnnotatedSentence } from '../../formats/aspects/annotated.js';
import type { Scorer, SpanJudge } from '../../scoring/scorer.js';
import { stemOf } from '../../text/stemmer.js';
import { Tokenizer } from '../../text/tokenizer.js';
import { tokensWithin } from '../example.js';

export interface Retrieval {
  precision: number;
  recall: number;
  f1: number;
}

export function retrieval(correct: number, found: number, annotated: number): Retrieval {
  return {
    precision: correct / (found || 1),
    recall: correct / (annotated || 1),
    f1: (2 * correct) / (found + annotated || 1),
  };
}

/** SemEval's measure: a target is right when both its character offsets are. */
export function evaluateTargets(
  sentences: readonly AnnotatedSentence[],
  tagger: Pick<TargetTagger, 'find'>,
): Retrieval {
  const tokenizer = new Tokenizer();
  const parser = new ShallowParser();
  let [correct, found, annotated] = [0, 0, 0];
  for (const { text, targets } of sentences) {
    const gold = new Set(targets.flatMap(({ span }) => (span ? `${span.start} ${span.end}` : [])));
    const tokens = tokenizer.tokenize(text);
    annotated += gold.size;
    parser.parse(tokens, (sentence) => {
      for (const { first, end } of tagger.find(sentence)) {
        found++;
        if (gold.has(`${tokens.start[sentence.offset + first]} ${tokens.end[sentence.offset + end - 1]}`)) correct++;
      }
    });
  }
  return retrieval(correct, found, annotated);
}

export const TOP_ASPECTS = 10;

export interface DiscoveryFigures extends Retrieval {
  /** How many of the first ten aspects are annotated features. */
  topAnnotated: number;
  /** The share of counted mentions whose aspect is an annotated feature. */
  mentionPrecision: number;
  /** The share of annotations whose feature was discovered, which counts common features for more. */
  mentionRecall: number;
}

/** Two names match when their words have the same Porter stems, in order. */
export function matchingKey(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map(stemOf).join(' ');
}

/** `aspects` come in their ranking's order. */
export function evaluateDiscovery(
  aspects: readonly { name: string; mentions: number }[],
  sentences: readonly AnnotatedSentence[],
): DiscoveryFigures {
  const annotations = sentences.flatMap(({ targets }) => targets.map(({ term }) => matchingKey(term)));
  const annotated = new Set(annotations);
  const found = new Set(aspects.map(({ name }) => matchingKey(name)));
  const correct = (keys: string[]): number => keys.filter((key) => annotated.has(key)).length;
  const mentionsOf = (some: typeof aspects): number => some.reduce((sum, { mentions }) => sum + mentions, 0);
  return {
    ...retrieval(correct([...found]), found.size, annotated.size),
    topAnnotated: correct([...found].slice(0, TOP_ASPECTS)),
    mentionPrecision:
      mentionsOf(aspects.filter(({ name }) => annotated.has(matchingKey(name)))) / (mentionsOf(aspects) || 1),
    mentionRecall: annotations.filter((key) => found.has(key)).length / (annotations.length || 1),
  };
}

interface PolarityFigures {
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
