import type { Emotion } from '../scored-post.js';

/** Positive and negative, each against neutral. */
export type Logits = readonly [positive: number, negative: number];

/** One verdict that is wanted of a passage. Its logits are `weight` times the network's, plus `offset`. */
export interface Question {
  /** Which of the passage's names it is towards. With none, it is about the whole post. */
  names: number[];
  weight: number;
  offset: Logits;
  /** Where it must be answered. Otherwise it leaves at the first exit that is sure of it. */
  exit?: number;
}

/** A post with its handles and watched names cut out, so that no name can carry sentiment. */
export interface Passage {
  /** The text before the first name, between each two, and after the last. */
  stretches: string[];
  /** For each name, whether it is a handle. */
  handles: boolean[];
  isForeign: boolean;
  questions: Question[];
  /** Whether the emotion is wanted too. */
  feels: boolean;
}

export interface Answer {
  logits: Logits;
  exit: number;
}

export interface Judgement {
  /** One for each question. */
  answers: Answer[];
  emotion?: Emotion;
  /** The likeliest emotion other than joy, for a post that turns out negative. */
  joyless?: Emotion;
}

/** The network with its tokenizer. It runs on a thread of its own, one post at a time, so no post affects another. */
export interface Classifier {
  judge(passage: Passage): Promise<Judgement>;
}

export function blended({ weight, offset }: Question, heard: ArrayLike<number>): Logits {
  return [weight * heard[0] + offset[0], weight * heard[1] + offset[1]];
}
