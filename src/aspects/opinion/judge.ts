import type { SpanJudge } from '../../scoring/scorer.js';
import type { Verdict } from '../../scoring/verdict.js';
import type { Mention } from '../syntax/phrase.js';
import type { Sentence } from '../syntax/sentence.js';

const PLAIN_SCORE = 0.5;

/**
 * The targeted model's verdict. A pattern decides where the model sees no opinion, and for a word that is aspect
 * and opinion at once ("overpriced"), which the model would read as a mere target.
 */
export function judge(sentence: Sentence, { first, end, source, polarity }: Mention, towards: SpanJudge): Verdict {
  const verdict = towards(sentence.offset + first, sentence.offset + end);
  const label = polarity > 0 ? 'positive' : 'negative';
  if (polarity === 0 || verdict.label === label) return verdict;
  return verdict.label === 'neutral' || source === 'implied'
    ? { label, score: Math.sign(polarity) * PLAIN_SCORE }
    : verdict;
}
