import { withAuthor, withoutDeleted } from '../../alerts/alert-record.js';
import { asTheyStand } from '../../archive/queries/deleted.js';
import { recordsOf } from '../../archive/queries/posts.js';
import { type Filter, isFiltered } from '../../archive/queries/selection.js';
import { stepsIn } from '../../archive/queries/totals.js';
import type { Span } from '../../archive/store/manifest.js';
import { MINUTE_MS } from '../../duration.js';
import type { Present } from '../present.js';
import type { Answers, ListedAlert } from './answers.js';
import { givenSpan } from './given-times.js';
import { text } from './parameters.js';
import { minutesIn, WHOLE_HISTORY } from './periods.js';
import { question } from './question.js';
import { alertsOf, type Scope, topicsOf } from './scope.js';
import { originOf } from './spread.js';

const MAX_ALERTS = 500;
const ALERTS_TRACED = 5;

/** No alert is kept with its post's author and link. They are looked up, so that they go when the post does. */
async function withAuthors(snapshot: Scope['snapshot'], alerts: ListedAlert[]): Promise<ListedAlert[]> {
  const naming = alerts.filter(({ post }) => post);
  if (naming.length === 0) return alerts;
  const minutes = naming.map(({ started_at }) => Date.parse(started_at) / MINUTE_MS);
  const span = { from: Math.min(...minutes), to: Math.max(...minutes) + 1 };
  const ids = naming.flatMap(({ post }) => post?.id ?? []);
  const posts = await recordsOf(snapshot, ids, { span });
  return alerts.map((alert) => {
    const post = posts.find(({ id }) => id === alert.post?.id);
    return post ? withAuthor(alert, post) : alert;
  });
}

/** Likewise the original that a large part of an alert's posts point to. */
async function withOrigins(snapshot: Scope['snapshot'], alerts: ListedAlert[]): Promise<ListedAlert[]> {
  const result = [...alerts];
  for (const [at, alert] of alerts.slice(0, ALERTS_TRACED).entries()) {
    const origin = await originOf(snapshot, alert);
    if (origin) result[at] = { ...alert, origin };
  }
  return result;
}

export const isAlertIn = (span: Span, { started_at, resolved_at }: ListedAlert): boolean =>
  Date.parse(started_at) < span.to * MINUTE_MS &&
  (resolved_at === null || Date.parse(resolved_at) > span.from * MINUTE_MS);

function listed(alerts: ListedAlert[], span: Span | undefined, topics?: string[], id?: string | null): ListedAlert[] {
  return alerts
    .filter((alert) => (topics?.includes(alert.topic) ?? true) && (id ?? alert.id) === alert.id)
    .filter((alert) => !span || isAlertIn(span, alert))
    .slice(0, MAX_ALERTS);
}

/** Those with a post that passes the filter in the minutes that fired them. */
async function passing({ snapshot }: Scope, alerts: ListedAlert[], filter: Filter): Promise<ListedAlert[]> {
  if (!isFiltered(filter) || alerts.length === 0) return alerts;
  const spans = alerts.map(({ started_at, fired_at }) => {
    const from = Math.floor(Date.parse(started_at) / MINUTE_MS);
    return [from, Math.max(from + 1, Math.ceil(Date.parse(fired_at) / MINUTE_MS))];
  });
  const edges = [...new Set(spans.flat())].sort((a, b) => a - b);
  const steps = await stepsIn(snapshot, edges, [...new Set(alerts.map(({ topic }) => topic))], filter);
  return alerts.filter(({ topic }, at) =>
    steps
      .get(topic)
      ?.slice(...spans[at].map((edge) => edges.indexOf(edge)))
      .some(({ counts }) => !counts.isEmpty),
  );
}

export const alerts = question<Answers['alerts']>()({
  about: `The latest record of up to ${MAX_ALERTS} alerts, firing ones first. Filters keep those that a passing post helped to fire.`,
  takes: { id: text("An alert's id.") },
  hasManyTopics: true,
  isOfAllTime: true,
  async answer(scope, { period, topics, id, filter }) {
    // A feed's alerts are dated by the wall clock, and so may lie after the newest post.
    const span = period.window === null ? period : { ...period, to: Number.POSITIVE_INFINITY };
    const found = listed(scope.alerts(), period.window === WHOLE_HISTORY ? undefined : span, topics, id);
    const standing = await asTheyStand(scope.snapshot, await passing(scope, found, filter));
    const named = await withAuthors(scope.snapshot, standing);
    return { alerts: await withOrigins(scope.snapshot, named) };
  },
});

/** For a process with no archive, whose windows end at its clock. */
export function presentAlerts(present: Present, isLimited: boolean, query: URLSearchParams): Answers['alerts'] {
  const topics = query.has('topic')
    ? topicsOf({ topics: present.topics(), isLimited }, query.getAll('topic'))
    : undefined;
  const window = query.get('window') ?? WHOLE_HISTORY;
  const from = window === WHOLE_HISTORY ? undefined : Math.ceil(Date.now() / MINUTE_MS) - minutesIn(window);
  const span = givenSpan(query, undefined) ?? (from === undefined ? undefined : { from, to: Number.POSITIVE_INFINITY });
  const alerts = listed(alertsOf(undefined, present), span, topics, query.get('id')).map((one) => withoutDeleted(one));
  return { window: null, start: null, end: null, posts_gone: 0, alerts };
}
