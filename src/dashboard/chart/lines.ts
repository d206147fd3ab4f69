// What a topic's chart and its CSV ask for.
import { durationMs, MINUTE_MS } from '../../duration.js';
import type { Series } from '../../server/api/answers.js';
import { daysBefore } from '../calendar.js';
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
export function earlierLineOf(timeline: Series | undefined, view: View): Parameters | undefined {
  const { from, to, against = '' } = view;
  if (!from || !to || !/^[17]d$/.test(against) || timeline?.series.length !== 1) return undefined;
  const [earlierFrom, earlierTo] = [from, to].map((time) => daysBefore(time, Number.parseInt(against, 10)));
  const earlier = { ...view, from: earlierFrom, to: earlierTo };
  return { ...linesOf([timeline.series[0].topic], earlier), step: `${timeline.step_minutes}m` };
}

export function withEarlierLine(timeline: Series, earlier: Series | undefined, { against = '' }: View): Series {
  if (earlier?.step_minutes !== timeline.step_minutes) return timeline;
  const line = { topic: `The ${windowLength(against)} before`, points: earlier.series[0].points };
  return { ...timeline, series: [...timeline.series, line] };
}

export async function chartLines(source: Source, topics: string[], view: View): Promise<Series> {
  const timeline = await source.ask('timeline', toQuery(linesOf(topics, view)));
  const earlier = earlierLineOf(timeline, view);
  return withEarlierLine(timeline, earlier && (await source.ask('timeline', toQuery(earlier))), view);
}
