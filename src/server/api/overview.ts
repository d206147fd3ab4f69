import { leadingTerms, type RankedTerm } from '../../archive/queries/terms.js';
import { stepsIn } from '../../archive/queries/totals.js';
import { isAlertIn } from './alerts.js';
import type { Overview, TopicRow } from './answers.js';
import { topicsCsv } from './csv.js';
import { evidenceOf, SPARE_TERMS } from './evidence.js';
import { FILTERS } from './filters.js';
import { wholeNumber } from './parameters.js';
import { AGAINST, stepFor, withContext } from './periods.js';
import { type Asked, formatOf, question } from './question.js';
import type { Scope } from './scope.js';
import { withShares } from './share-of-voice.js';
import { ARRANGING, arranged, rowsOf } from './topic-rows.js';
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
async function reasonsOf(
  { snapshot }: Scope,
  { period, filter }: Asked,
  topics: string[],
): Promise<(topic: string) => Reasons> {
  const terms = new Map(topics.map((topic) => [topic, [] as RankedTerm[]]));
  const reasons = (topic: string): Reasons => reasonsIn(terms.get(topic) ?? [], topic);
  for (const kind of ['aspect', 'driver'] as const) {
    const wanted = topics.filter((topic) => Object.values(reasons(topic)).includes(null));
    if (wanted.length === 0) break;
    for (const row of await leadingTerms(snapshot, period, wanted, [kind], 1 + SPARE_TERMS, filter))
      terms.get(row.topic)?.push(row);
  }
  return reasons;
}

async function sparklinesOf(
  scope: Scope,
  { period, filter }: Asked,
  topics: string[],
): Promise<Map<string, (number | null)[]>> {
  const { from, to } = period.to - period.from < 60 ? withContext(scope, period) : period;
  const step = stepFor({ from, to }, SPARKLINE_STEPS);
  const length = Math.max(1, Math.ceil((to - from) / step));
  // Counted back from the end, or the last step would often be a few seconds of posts, and swing wildly. Long steps
  // end on the hour, which is far quicker to add up, and the last takes in the minutes since.
  const end = step % 60 === 0 ? Math.floor(to / 60) * 60 : to;
  const starts = Array.from({ length }, (_, at) => end - (length - at) * step);
  const steps = await stepsIn(scope.snapshot, [...starts, to], topics, filter);
  return new Map([...steps].map(([topic, totals]) => [topic, totals.map(({ counts }) => counts.net)]));
}

export const overview = question<Overview>()({
  about: 'Every topic side by side: totals, change, share of voice, alerts, and what is praised and blamed.',
  takes: {
    against: AGAINST,
    ...ARRANGING,
    search: FILTERS.q,
    limit: wholeNumber(`The most to list: ${DEFAULT_LIMIT} by default, or in CSV all.`),
    format: formatOf(['csv']),
  },
  hasManyTopics: true,
  files: { csv: topicsCsv },
  async answer(scope, asked) {
    const { period, limit = asked.format === 'csv' ? undefined : DEFAULT_LIMIT } = asked;
    const rules = new Map<string, string[]>();
    for (const alert of scope.alerts())
      if (alert.status === 'firing' && (period.window !== null || isAlertIn(period, alert)))
        rules.set(alert.topic, [...(rules.get(alert.topic) ?? []), alert.rule]);

    const [all, ...watched] = (await totalsOf(scope, asked, MOST_POSTS_FOR_AUTHORS)).map((totals) => ({
      ...totals,
      alerts: rules.get(totals.topic) ?? [],
    }));
    const rows = withShares(watched, scope.snapshot.history).filter(
      ({ topic }) => asked.topics?.includes(topic) ?? true,
    );
    const matches = arranged(rows, asked);
    const shown = rowsOf({
      all: scope.isLimited ? null : { ...all, group: null, share: null },
      topics: matches.slice(0, limit),
    });
    const names = shown.map(({ topic }) => topic);
    const withPosts = shown.filter(({ posts }) => posts).map(({ topic }) => topic);
    const reasons = await reasonsOf(scope, asked, withPosts);
    const sparklines = await sparklinesOf(scope, asked, names);
    const topics = shown.map((row) => ({
      ...row,
      ...reasons(row.topic),
      sparkline: sparklines.get(row.topic) ?? [],
    }));
    return {
      all: scope.isLimited ? null : (topics.shift() as TopicRow),
      watched: rows.length,
      total: matches.length,
      topics,
    };
  },
});
