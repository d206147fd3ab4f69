/** The built-in topic that every post belongs to. */
export const ALL_POSTS = 'all';

/** A watched topic that a post matched. */
export interface TopicHit {
  topic: string;
  /** Where the post names it: pairs of token indices, first and one past the last, in order. May be empty. */
  spans: number[];
  /** The topics of one group are each other's rivals. */
  group?: string;
  /** The accounts that speak for it, as `accountKey` spells them. */
  accounts?: readonly string[];
}

/** A user's own reading of a word, phrase, hashtag or emoji. It replaces what the model knows of it. */
export interface Override {
  /** As the user typed it; it is tokenized like a post. */
  phrase: string;
  /** From -1 to 1. Plain praise is 0.7 and plain blame -0.7; 0 takes the phrase's sentiment away. */
  score: number;
  /** Applies only to posts that match this topic. Without it, to all posts. */
  topic?: string;
}

export const LABELS = ['positive', 'neutral', 'negative', 'unscored'] as const;
export type Label = (typeof LABELS)[number];

export const EMOTIONS = ['anger', 'disgust', 'fear', 'joy', 'sadness', 'surprise'] as const;
