import { select } from '../../archive/queries/selection.js';
import { stepsIn, stepsOf, type Total, totalIn } from '../../archive/queries/totals.js';
import { overlaps, type Span } from '../../archive/store/manifest.js';
import { totalsOf } from '../../archive/store/tallies.js';
import { InputError } from '../../errors.js';
import { Counts } from '../../panes/counts.js';
import { isoMinute } from '../../panes/iso-minute.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { Coverage, Point, Series, Trial } from './answers.js';
import { switchOf } from './parameters.js';
import { alignedTo, minutesIn, periodOf, stepFor, timesOf, withContext } from './periods.js';
import { type Scope, topicsOf } from './scope.js';
import { knownFigures } from './totals.js';

const MAX_POINTS = 20_000;
const CHART_STEPS = { fewest: 60, most: 240 };
/** Under this, net sentiment is mostly chance. */
const POSTS_A_STEP = 40;

function stepOf(query: URLSearchParams, span: Span, lines: number, scored = 0): number {
  const text = query.get('step');
  const step = text
    ? minutesIn(text, 'step')
    : stepFor(span, Math.min(Math.max(scored / POSTS_A_STEP, CHART_STEPS.fewest), CHART_STEPS.most));
  const { from, to } = alignedTo(span, step);
  if (((to - from) / step) * lines > MAX_POINTS)
    throw new InputError(`step: that makes over ${MAX_POINTS} points; take a longer step or a shorter period`);
  return step;
}

function pointsOf(totals: readonly Total[], from: number, step: number, coverageOf: (span: Span) => Coverage): Point[] {
  return totals.map((total, at) => {
    const start = from + at * step;
    return { start: isoMinute(start), ...knownFigures(total, coverageOf({ from: start, to: start + step })) };
  });
}

export async function seriesOf(scope: Scope, query: URLSearchParams): Promise<Series> {
  const { snapshot } = scope;
  const [topics, period] = [topicsOf(scope, query), await periodOf(scope, query)];
  const asked = switchOf(query, 'context') ? withContext(scope, period) : period;
  // Several lines are easier to tell apart when each is smoother.
  const scored = topics.length > 1 || query.has('step') ? 0 : (await totalIn(snapshot, asked, topics[0])).counts.scored;
  const step = stepOf(query, asked, topics.length, scored);
  const span = alignedTo(asked, step);
  const times = timesOf(scope, { ...period, ...span });
  const steps = times.start ? await stepsIn(snapshot, span, step, topics) : undefined;
  const series = topics.map((topic) => ({
    topic,
    points: pointsOf(steps?.get(topic) ?? [], span.from, step, (one) => snapshot.history.coverage(one, topic)),
  }));
  return { ...times, step_minutes: step, series };
}

/** Unlike a timeline's, its first and last steps hold only the period's own posts. */
export async function trialOf(scope: Scope, query: URLSearchParams): Promise<Trial> {
  const { snapshot } = scope;
  const period = await periodOf(scope, query);
  const step = stepOf(query, period, 1);
  const span = alignedTo(period, step);
  const { rows } = await select(snapshot, { span: period, q: query.get('q') ?? '' });
  const steps = (await stepsOf(snapshot, totalsOf(rows()), span, step, [ALL_POSTS])).get(ALL_POSTS) ?? [];
  const counts = new Counts();
  for (const total of steps) counts.add(total.counts);
  const coverageOf = (one: Span): Coverage => {
    const isCut = one.from < period.from || one.to > period.to;
    const coverage = snapshot.history.coverage(one);
    if (snapshot.manifest.outlived.some((part) => overlaps(part, one))) return 'none';
    return coverage === 'full' && isCut ? 'partial' : coverage;
  };
  const times = timesOf(scope, period);
  const points = times.start ? pointsOf(steps, span.from, step, coverageOf) : [];
  return { ...times, posts: counts.posts, ...counts.figures(), step_minutes: step, points };
}
