import { leadingTerms, type RankedTerm } from '../../archive/queries/terms.js';
import { stepsIn } from '../../archive/queries/totals.js';
import type { Overview, TopicRow } from './answers.js';
import { evidenceOf, SPARE_TERMS } from './evidence.js';
import { limitOf } from './parameters.js';
import { type Period, periodOf, stepFor, timesOf, withContext } from './periods.js';
import { type Scope, topicsOf } from './scope.js';
import { withShares } from './share-of-voice.js';
import { arranged } from './topic-rows.js';
import { totalsOf } from './totals.js';

const DEFAULT_LIMIT = 50;
const SPARKLINE_STEPS = 32;
const MOST_POSTS_FOR_AUTHORS = 200_000;

type Reasons = Pick<TopicRow, 'praised' | 'blamed' | 'praised_kind' | 'blamed_kind'>;

function reasonsIn(terms: readonly RankedTerm[], topic: string): Reasons {
  const { aspects, drivers } = evidenceOf(terms, topic, 1);
  const lead = ([first]: { aspect: string }[], [word]: { term: string }[]): [string | null, Reasons['praised_kind']] =>
    first ? [first.aspect, 'aspect'] : [word?.term ?? null, word ? 'driver' : null];
  const [praised, praised_kind] = lead(aspects.praised, drivers.positive);
  const [blamed, blamed_kind] = lead(aspects.blamed, drivers.negative);
  return { praised, blamed, praised_kind, blamed_kind };
}

/** Words are many, so they are counted only for the topics whose aspects say nothing. */
async function reasonsOf({ snapshot }: Scope, period: Period, topics: string[]): Promise<(topic: string) => Reasons> {
  const terms = new Map(topics.map((topic) => [topic, [] as RankedTerm[]]));
  const reasons = (topic: string): Reasons => reasonsIn(terms.get(topic) ?? [], topic);
  for (const kind of ['aspect', 'driver'] as const) {
    const wanted = topics.filter((topic) => Object.values(reasons(topic)).includes(null));
    if (wanted.length === 0) break;
    for (const row of await leadingTerms(snapshot, period, wanted, [kind], 1 + SPARE_TERMS))
      terms.get(row.topic)?.push(row);
  }
  return reasons;
}

async function sparklinesOf(scope: Scope, period: Period, topics: string[]): Promise<Map<string, (number | null)[]>> {
  const { from, to } = withContext(scope, period);
  const step = stepFor({ from, to }, SPARKLINE_STEPS);
  const length = Math.ceil((to - from) / step);
  // Counted back from the end, or the last step would often be a few seconds of posts, and swing wildly. Long steps
  // end on the hour, which is far quicker to add up, and the last takes in the minutes since.
  const end = step % 60 === 0 ? Math.floor(to / 60) * 60 : to;
  const steps = await stepsIn(scope.snapshot, { from: end - length * step, to }, step, topics);
  for (const totals of steps.values())
    for (const { counts } of totals.splice(length)) totals[length - 1].counts.add(counts);
  return new Map([...steps].map(([topic, totals]) => [topic, totals.map(({ counts }) => counts.net)]));
}

export async function overviewOf(scope: Scope, query: URLSearchParams): Promise<Overview> {
  const limit = limitOf(query, query.get('format') === 'csv' ? Number.POSITIVE_INFINITY : DEFAULT_LIMIT);
  const period = await periodOf(scope, query);
  const rules = new Map<string, string[]>();
  for (const { topic, rule, status } of scope.alerts())
    if (status === 'firing') rules.set(topic, [...(rules.get(topic) ?? []), rule]);

  const [all, ...watched] = (await totalsOf(scope, period, query, MOST_POSTS_FOR_AUTHORS)).map((totals) => ({
    ...totals,
    alerts: rules.get(totals.topic) ?? [],
  }));
  const asked = query.has('topic') ? topicsOf(scope, query) : undefined;
  const rows = withShares(watched, scope.snapshot.history).filter(({ topic }) => asked?.includes(topic) ?? true);
  const matches = arranged(rows, query);
  const shown = [{ ...all, group: null, share: null }, ...matches.slice(0, limit)];
  const names = shown.map(({ topic }) => topic);
  const withPosts = shown.filter(({ posts }) => posts).map(({ topic }) => topic);
  const reasons = await reasonsOf(scope, period, withPosts);
  const sparklines = await sparklinesOf(scope, period, names);
  const [first, ...topics] = shown.map((row) => ({
    ...row,
    ...reasons(row.topic),
    sparkline: sparklines.get(row.topic) ?? [],
  }));
  return { ...timesOf(scope, period), all: first, watched: rows.length, total: matches.length, topics };
}
