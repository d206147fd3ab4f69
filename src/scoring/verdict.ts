import type { Label } from '../topics/topic.js';

export { LABELS, type Label } from '../topics/topic.js';

/** Scores are whole multiples of 1 / SCORE_SCALE, so that sums of them are exact. */
export const SCORE_SCALE = 10_000;

export interface Verdict {
  label: Label;
  /** In [-1, 1]; null when unscored. */
  score: number | null;
}

export interface TopicVerdict extends Verdict {
  topic: string;
  /** In a record, where the topic's id is not its name. */
  id?: string;
}

/** Adding 0 turns -0 into 0. */
export const roundScore = (score: number): number => Math.round(score * SCORE_SCALE) / SCORE_SCALE + 0;

/** The drivers that count for a topic, or for `all`. */
export function driversFor<T extends { topics?: readonly string[] }>(drivers: readonly T[] = [], topic: string): T[] {
  return drivers.filter(({ topics }) => topics?.includes(topic) ?? true);
}
