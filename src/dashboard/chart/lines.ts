// What a topic's chart and its CSV ask for.

import { durationMs, MINUTE_MS } from '../../duration.js';
import type { Series, Totals } from '../../server/api/answers.js';
import { isAlike } from '../../server/api/comparing.js';
import { wholeSliceOf } from '../slice.js';
import { type Parameters, type Source, toQuery } from '../source.js';
import type { View } from '../view.js';
import { windowLength } from '../wording.js';

/** A shorter window has too few steps to be a chart, and is drawn at the end of the last hour. */
const SHORTEST_CHART_MS = 60 * MINUTE_MS;

export const shortWindowMs = ({ from, window = '' }: View): number | undefined =>
  !from && /^\d+m$/.test(window) && durationMs(window) < SHORTEST_CHART_MS ? durationMs(window) : undefined;

export const linesOf = (topics: string[], view: View): Parameters => ({ ...wholeSliceOf(view), topic: topics });

/** A lone topic that is set against a day or a week before gets that as a second line. */
export function earlierLineOf(
  timeline: Series | undefined,
  view: View,
  totals: Totals | undefined,
): Parameters | undefined {
  if (!totals?.previous_start || !/^[17]d$/.test(view.against ?? '') || timeline?.series.length !== 1) return undefined;
  if (!isAlike(totals)) return undefined;
  const earlier = { ...view, from: totals.previous_start, to: totals.previous_end ?? undefined };
  return { ...linesOf([timeline.series[0].topic], earlier), step: `${timeline.step_minutes}m` };
}

export function withEarlierLine(timeline: Series, earlier: Series | undefined, { against = '' }: View): Series {
  if (earlier?.step_minutes !== timeline.step_minutes) return timeline;
  const line = { topic: `The ${windowLength(against)} before`, points: earlier.series[0].points };
  return { ...timeline, series: [...timeline.series, line] };
}

export async function chartLines(source: Source, topics: string[], view: View): Promise<Series> {
  const timeline = await source.ask('timeline', toQuery(linesOf(topics, view)));
  const totals = await source.ask('summary', toQuery({ ...linesOf([topics[0]], view), against: view.against }));
  const earlier = earlierLineOf(timeline, view, totals);
  return withEarlierLine(timeline, earlier && (await source.ask('timeline', toQuery(earlier))), view);
}
