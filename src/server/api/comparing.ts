import type { KnownFigures, Totals } from './answers.js';

/** Under this many posts, no interval of ours can be trusted. */
const FEWEST_TO_COMPARE = 5;

export const isEnoughToCompare = ({ positive, neutral, negative }: KnownFigures): boolean =>
  (positive ?? 0) + (neutral ?? 0) + (negative ?? 0) >= FEWEST_TO_COMPARE;

/** Whether today's model and definition made all results of both periods. */
export const isAlike = ({ results, previous_results }: Pick<Totals, 'results' | 'previous_results'>): boolean =>
  results === 'current' && previous_results === 'current';

/** Newcombe's interval for a difference. It keeps each side's own lopsidedness, so a period of one post proves nothing. */
export function changeOf(
  now: KnownFigures,
  before: KnownFigures | null,
): Pick<Totals, 'change' | 'change_low' | 'change_high'> {
  if (now.net === null || before?.net == null) return { change: null, change_low: null, change_high: null };
  const [[net, low, high], [earlier, earlierLow, earlierHigh]] = [now, before].map(
    (one) => [one.net, one.net_low, one.net_high] as number[],
  );
  const change = net - earlier;
  return {
    change,
    change_low: change - Math.hypot(net - low, earlierHigh - earlier),
    change_high: change + Math.hypot(high - net, earlier - earlierLow),
  };
}

/** Whether the change's own interval leaves out 0. */
export function isClearChange(totals: Totals): boolean {
  const { previous, change_low, change_high } = totals;
  if (!previous || !isEnoughToCompare(totals) || !isEnoughToCompare(previous)) return false;
  return (change_low ?? 0) > 0 || (change_high ?? 0) < 0;
}
