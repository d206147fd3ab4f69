import type { Basis } from '../../scoring/bases.js';
import { verdictOf } from '../../scoring/learned/logits.js';
import { merged, type Span } from '../../scoring/spans.js';
import type { Grounds } from '../analyzer.js';
import { likeliestShare } from './certainty.js';
import type { Answer, Judgement, Passage, Question } from './classifier.js';
import { type Trials, trialsOf } from './deciding-words.js';
import type { VerdictKind } from './deep-config.js';
import { cutOf } from './names.js';
import type { SecondStage } from './second-stage.js';

/** Makes plain praise, 0.7, count in a foreign post about as it does in an English one. */
const LOGITS_PER_OVERRIDE = 5;

/** Where a verdict that the first stage does not keep is asked for. */
export interface Asked {
  passage: number;
  question: number;
  /** For a foreign post that is to be explained. */
  trials?: Trials;
}

/** What the second stage is asked about one post. */
export interface Referral {
  /** The first gives the emotion, and is the whole post's. */
  passages: Passage[];
  post: Asked | undefined;
  /** One for each of the post's topics. */
  topics: (Asked | undefined)[];
}

export const answerTo = ({ passage, question }: Asked, judgements: Judgement[]): Answer =>
  judgements[passage].answers[question];

const kindOf = ({ own }: Basis): VerdictKind => (own.length > 0 ? 'topic' : 'post');

export function isKept(basis: Basis, stage: Pick<SecondStage, 'keepFrom' | 'knowsNeutral'>): boolean {
  const { logits, isSettled } = basis;
  if (isSettled || !logits) return isSettled;
  const { label } = verdictOf(Float64Array.from(logits));
  if (!stage.knowsNeutral && label === 'neutral') return true;
  return likeliestShare(logits) >= stage.keepFrom[kindOf(basis)];
}

export function questionOf(basis: Basis, blends: SecondStage['blend'], names: number[]): Question {
  const { deep, learned, bias } = blends[basis.logits ? 'english' : 'other'][kindOf(basis)];
  const [positive, negative] = basis.logits ?? [0, 0];
  const push = LOGITS_PER_OVERRIDE * basis.overrides.reduce((sum, { score }) => sum + score, basis.emoji);
  return { names, weight: deep, offset: [learned * positive + bias[0] + push, learned * negative + bias[1] - push] };
}

/** Each verdict is kept or sent on by its own certainty, with its own passage, so that no topic decides for another. */
export function referralOf({ tokens, bases }: Grounds, stage: SecondStage, explains: boolean): Referral {
  const isForeign = bases.post.logits === undefined;
  const passages: Passage[] = [];
  const places = new Map<string, number>();

  const passageOf = (basis: Basis, more: Span[] = []): { passage: Passage; own: number[] } => {
    const dropped = merged([...basis.unread, ...(isForeign ? basis.overrides : []), ...more]);
    const { own, stretches, handles } = cutOf(tokens, basis, dropped, stage.cutsHandles);
    return { passage: { stretches, handles, isForeign, questions: [], feels: false }, own };
  };
  const placeOf = (passage: Passage): number => {
    const key = JSON.stringify([passage.stretches, passage.handles]);
    if (!places.has(key)) places.set(key, passages.push(passage) - 1);
    return places.get(key) as number;
  };
  const ask = (basis: Basis): Asked | undefined => {
    if (isKept(basis, stage)) return undefined;
    // A classifier of whole posts cannot tell two brands apart, and `learned` can.
    if (!stage.readsTargets && !isForeign && basis.hasOthers) return undefined;
    const { passage, own } = passageOf(basis);
    const place = placeOf(passage);
    const question = passages[place].questions.push(questionOf(basis, stage.blend, own)) - 1;
    if (!explains || !isForeign) return { passage: place, question };
    const trials = trialsOf(tokens, basis, (words) => {
      const shorter = passageOf(basis, words);
      return { ...shorter.passage, questions: [questionOf(basis, stage.blend, shorter.own)] };
    });
    return { passage: place, question, trials };
  };

  const post = ask(bases.post);
  if (stage.readsTargets) passages[post?.passage ?? placeOf(passageOf(bases.post).passage)].feels = true;
  return { passages, post, topics: bases.topics.map(ask) };
}
