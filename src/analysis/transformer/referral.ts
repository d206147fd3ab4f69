import type { Basis } from '../../scoring/bases.js';
import { probabilitiesOf, verdictOf } from '../../scoring/learned/logits.js';
import type { Grounds } from '../analyzer.js';
import { Depth, type Judgement, type Logits, type Passage } from './classifier.js';
import type { Blend, VerdictKind } from './deep-config.js';
import { ownNames, stretchesOf } from './names.js';
import type { SecondStage } from './second-stage.js';

/** Makes plain praise, 0.7, count in a foreign post about as it does in an English one. */
const LOGITS_PER_OVERRIDE = 5;

/** A verdict that the first stage does not keep. */
interface Question {
  passage: number;
  /** Which of the passage's names it is towards. With none, it is about the whole post. */
  names: number[];
  blend: Blend;
  learned: Logits;
  /** What overrides and harsh emoji add, in a foreign post. */
  push: number;
}

/** What the second stage is asked about one post. */
export interface Referral {
  passages: Passage[];
  post: Question | undefined;
  /** One for each of the post's topics. */
  topics: (Question | undefined)[];
}

function isKept({ logits, isSettled }: Basis, kind: VerdictKind, stage: SecondStage): boolean {
  if (isSettled || !logits) return isSettled;
  const exact = Float64Array.from(logits);
  if (!stage.knowsNeutral && verdictOf(exact).label === 'neutral') return true;
  const { positive, neutral, negative } = probabilitiesOf(exact);
  return Math.max(positive, neutral, negative) >= stage.keepFrom[kind];
}

/** Each verdict is kept or sent on by its own certainty, with its own passage, so that no topic decides for another. */
export function referralOf({ tokens, bases }: Grounds, stage: SecondStage): Referral {
  const isForeign = bases.post.logits === undefined;
  const blends = stage.blend[isForeign ? 'other' : 'english'];
  const passages: Passage[] = [];
  const places = new Map<string, number>();

  const placeOf = ({ names, unread, overrides }: Basis, depth: Depth): number => {
    const stretches = stretchesOf(tokens, names, isForeign ? [...unread, ...overrides] : unread);
    const key = JSON.stringify([depth, stretches]);
    if (!places.has(key)) places.set(key, passages.push({ stretches, depth }) - 1);
    return places.get(key) as number;
  };
  const ask = (basis: Basis): Question | undefined => {
    const kind = basis.own.length > 0 ? 'topic' : 'post';
    if (isKept(basis, kind, stage)) return undefined;
    // A classifier of whole posts cannot tell two brands apart, and `learned` can.
    if (!stage.readsTargets && !isForeign && basis.hasOthers) return undefined;
    return {
      passage: placeOf(basis, isForeign ? Depth.Foreign : Depth.English),
      names: ownNames(basis.own, basis.names),
      blend: blends[kind],
      learned: basis.logits ?? [0, 0],
      push: LOGITS_PER_OVERRIDE * basis.overrides.reduce((sum, { score }) => sum + score, basis.emoji),
    };
  };

  const post = ask(bases.post);
  // The first passage gives the emotion, so it is always the whole post's.
  if (!post && stage.readsTargets) placeOf(bases.post, Depth.Emotion);
  return { passages, post, topics: bases.topics.map(ask) };
}

/** `judgements` are those of the referral's passages. */
export function answer({ passage, names, blend, learned, push }: Question, judgements: Judgement[]): Float64Array {
  const judgement = judgements[passage];
  const towardsNames = names.flatMap((name) => (judgement.names[name] ? [judgement.names[name]] : []));
  const heard = towardsNames.length > 0 ? towardsNames : [judgement.post];
  return Float64Array.from([push, -push], (pushed, side) => {
    const deep = heard.reduce((sum, logits) => sum + logits[side], 0) / heard.length;
    return blend.deep * deep + blend.learned * learned[side] + blend.bias[side] + pushed;
  });
}
