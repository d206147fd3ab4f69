import type { Label } from '../scoring/verdict.js';

/** Why a scored post is in no pane. */
export type Exclusion = 'past_horizon' | 'future';

/** What became of some records. */
export class Outcomes {
  /** Of all that were scored, counted or not. */
  readonly labels: Record<Label, number> = { positive: 0, neutral: 0, negative: 0, unscored: 0 };
  /** How many of those replaced an earlier version. */
  edits = 0;
  readonly skips = new Map<string, number>();
  readonly rejects = new Map<string, number>();
  readonly excluded = new Map<Exclusion, number>();
}

export function increment<K>(counts: Map<K, number>, key: K): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
