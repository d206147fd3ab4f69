import { type Filter, isFiltered } from '../../archive/queries/selection.js';
import { isAllKept, stepsIn, totalIn } from '../../archive/queries/totals.js';
import type { Span } from '../../archive/store/manifest.js';
import { InputError } from '../../errors.js';
import { isoMinute } from '../../panes/iso-minute.js';
import type { Answers, Series } from './answers.js';
import { timelineCsv } from './csv.js';
import { flag } from './parameters.js';
import { duration, stepFor, timesOf, withContext } from './periods.js';
import { question } from './question.js';
import type { Scope } from './scope.js';
import { coverageIn, keptCoverage, knownFigures, talliedFor } from './totals.js';
import type { Zone } from './zone.js';

const MAX_POINTS = 20_000;
const CHART_STEPS = { fewest: 60, most: 240 };
/** Under this, net sentiment is mostly chance. */
const POSTS_A_STEP = 40;

const STEP = duration(
  `Such as 1h or 1d, for up to ${MAX_POINTS} points. Steps start at round times in tz, and 7d on Monday.`,
);

const usualStep = (span: Span, scored = 0): number =>
  stepFor(span, Math.min(Math.max(scored / POSTS_A_STEP, CHART_STEPS.fewest), CHART_STEPS.most));

function edgesOf(span: Span, step: number, zone: Zone, lines: number): number[] {
  if (Math.ceil((span.to - span.from) / step) * lines <= MAX_POINTS) return zone.stepsOver(span, step);
  throw new InputError(`step: that makes over ${MAX_POINTS} points; take a longer step or a shorter period`);
}

/** A step that `counted` cuts holds only the posts within it, and says that it is a part. */
async function seriesOf(
  { snapshot }: Scope,
  edges: number[],
  topics: string[],
  filter: Filter,
  counted: Span = { from: edges[0], to: edges[edges.length - 1] },
): Promise<Series['series']> {
  const cuts = edges.with(0, counted.from).with(-1, counted.to);
  const steps = await stepsIn(snapshot, cuts, topics, filter);
  const mayLack = isFiltered(filter) && !isAllKept(snapshot, counted);
  const tallied = topics.flatMap((topic) => talliedFor(snapshot, topic));
  const totals = mayLack
    ? [await stepsIn(snapshot, cuts, tallied), await stepsIn(snapshot, cuts, tallied, 'kept')]
    : [];
  return topics.map((topic) => ({
    topic,
    points: (steps.get(topic) ?? []).map((total, at) => {
      const [from, to] = [edges[at], edges[at + 1]];
      const covered = snapshot.history.coverage({ from, to }, topic);
      const isCut = covered === 'full' && (from < counted.from || to > counted.to);
      const [all = [], kept = []] = totals.map((of) => talliedFor(snapshot, topic).map((one) => of.get(one)?.[at]));
      const coverage = keptCoverage(isCut ? 'partial' : covered, all, kept);
      return { start: isoMinute(from), end: isoMinute(to), ...knownFigures(total, coverage) };
    }),
  }));
}

export const timeline = question<Series>()({
  about: 'Posts and sentiment over time, for one topic or several. The period is widened to whole steps.',
  takes: { step: STEP, context: flag('Takes in the time before a window: four windows in all, and at least an hour.') },
  hasManyTopics: true,
  files: { csv: timelineCsv },
  async answer(scope, { period, zone, filter, topic, topics = [topic], context, step: given }) {
    const span = context ? withContext(scope, period) : period;
    // Several lines are easier to tell apart when each is smoother.
    const scored = topics.length > 1 || given ? 0 : (await totalIn(scope.snapshot, span, topic, filter)).counts.scored;
    const step = given ?? usualStep(span, scored);
    const edges = edgesOf(span, step, zone, topics.length);
    const times = timesOf(scope, { ...period, from: edges[0], to: edges[edges.length - 1] });
    const series = times.start
      ? await seriesOf(scope, edges, topics, filter)
      : topics.map((topic) => ({ topic, points: [] }));
    return { ...times, step_minutes: step, series };
  },
});

export const trial = question<Answers['trial']>()({
  about: "What a query would have matched: its figures, and steps that hold only the period's own posts.",
  takes: { step: STEP },
  async answer(scope, { period, zone, topic, filter, step = usualStep(period) }) {
    if (!isFiltered(filter)) throw new InputError('the query is empty');
    const { counts } = await totalIn(scope.snapshot, period, topic, filter);
    const coverage = (await coverageIn(scope.snapshot, period, [topic], true))(topic);
    const edges = edgesOf(period, step, zone, 1);
    const [line] = timesOf(scope, period).start ? await seriesOf(scope, edges, [topic], filter, period) : [];
    return { posts: counts.posts, ...counts.figures(), coverage, step_minutes: step, points: line?.points ?? [] };
  },
});
