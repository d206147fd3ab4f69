// Which words decided a foreign post's verdict: the post is judged again without each, at the exit that decided it.
import type { Basis } from '../../scoring/bases.js';
import type { TokenShare } from '../../scoring/scorer.js';
import { merged, type Span, touches } from '../../scoring/spans.js';
import { roundScore } from '../../scoring/verdict.js';
import { TokenKind, type Tokens } from '../../text/tokens.js';
import { goesOn, segmenter } from '../../text/unspaced.js';
import type { Answer, Passage } from './classifier.js';
import type { SecondStage } from './second-stage.js';

/** Bounds the tokens that the trials of one verdict read. A longer post is tried a few words at a time. */
const MOST_TRIED_TOKENS = 4000;
const FEWEST_TRIALS = 8;
/** What a clearly polar word adds to the gap between the positive and the negative logit. */
const LOGITS_PER_SHARE = 3;
const SILENT = [TokenKind.Mention, TokenKind.Url, TokenKind.Punctuation];

type Place = Omit<TokenShare, 'share'>;

export interface Trials {
  words: { place: Place; without: Passage }[];
  overrides: TokenShare[];
}

function wordsIn(tokens: Tokens, taken: readonly Span[]): Span[] {
  const words: Span[] = [];
  const segments = segmenter().segment(tokens.text);
  for (let index = 0; index < tokens.count; index++) {
    if (SILENT.includes(tokens.kind[index]) || touches(taken, index)) continue;
    const [last, start] = [words.at(-1), tokens.start[index]];
    if (last?.end === index && goesOn(tokens, index) && segments.containing(start)?.index !== start) last.end++;
    else words.push({ first: index, end: index + 1 });
  }
  return words;
}

export function trialsOf(tokens: Tokens, basis: Basis, passageWithout: (words: Span[]) => Passage): Trials {
  const placeOf = (first: number, end: number): Place => ({
    token: tokens.slice(first, end),
    start: tokens.start[first],
    end: tokens.end[end - 1],
  });
  const words = wordsIn(tokens, merged([...basis.names, ...basis.unread, ...basis.overrides]));
  const size = Math.ceil(words.length / Math.max(FEWEST_TRIALS, MOST_TRIED_TOKENS / tokens.count));
  const trials: Trials['words'] = [];
  for (let at = 0; at < words.length; at += size) {
    const group = words.slice(at, at + size);
    trials.push({ place: placeOf(group[0].first, group[group.length - 1].end), without: passageWithout(group) });
  }
  return {
    words: trials,
    overrides: basis.overrides.map(({ first, end, score }) => ({
      ...placeOf(first, end),
      share: score,
      rules: ['override'],
    })),
  };
}

export async function decidingWords(trials: Trials, answer: Answer, pool: SecondStage['pool']): Promise<TokenShare[]> {
  const gapOf = ({ logits: [positive, negative] }: Answer): number => positive - negative;
  const judgements = await pool.judge(
    trials.words.map(({ without }) => ({ ...without, questions: [{ ...without.questions[0], exit: answer.exit }] })),
  );
  const shares = trials.words.map(({ place }, at) => ({
    ...place,
    share: roundScore((gapOf(answer) - gapOf(judgements[at].answers[0])) / LOGITS_PER_SHARE),
  }));
  return [...shares, ...trials.overrides].sort((left, right) => left.start - right.start);
}
