import type { KnownFigures, Totals } from './answers.js';

/** Under this many posts, no interval of ours can be trusted. */
const FEWEST_TO_COMPARE = 5;

export const isEnoughToCompare = ({ positive, neutral, negative }: KnownFigures): boolean =>
  (positive ?? 0) + (neutral ?? 0) + (negative ?? 0) >= FEWEST_TO_COMPARE;

/** Whether the change's own interval leaves out 0. */
export function isClearChange(totals: Totals): boolean {
  const { previous, change_low, change_high } = totals;
  if (!previous || !isEnoughToCompare(totals) || !isEnoughToCompare(previous)) return false;
  return (change_low ?? 0) > 0 || (change_high ?? 0) < 0;
}
