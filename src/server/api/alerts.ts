import { withAuthor } from '../../alerts/alert-record.js';
import { NEWEST_FIRST, pageOf } from '../../archive/queries/posts.js';
import { select } from '../../archive/queries/selection.js';
import { MINUTE_MS } from '../../duration.js';
import type { Answers, ListedAlert } from './answers.js';
import { givenSpan, minutesIn, WHOLE_HISTORY } from './periods.js';
import { type Scope, topicsOf } from './scope.js';

const MAX_ALERTS = 500;

/** No alert is kept with its post's author and link. They are looked up, so that they go when the post does. */
async function withAuthors(snapshot: Scope['snapshot'], alerts: ListedAlert[]): Promise<ListedAlert[]> {
  const naming = alerts.filter(({ post }) => post);
  if (naming.length === 0) return alerts;
  const minutes = naming.map(({ started_at }) => Date.parse(started_at) / MINUTE_MS);
  const span = { from: Math.min(...minutes), to: Math.max(...minutes) + 1 };
  const ids = naming.flatMap(({ post }) => post?.id ?? []);
  const { posts } = await pageOf(snapshot, await select(snapshot, { span, ids }), NEWEST_FIRST, ids.length);
  return alerts.map((alert) => {
    const post = posts.find(({ id }) => id === alert.post?.id);
    return post ? withAuthor(alert, post) : alert;
  });
}

/** A process with no archive can answer it too. */
export async function alertListOf(
  scope: Pick<Scope, 'topics' | 'span' | 'alerts'> & Partial<Scope>,
  query: URLSearchParams,
): Promise<Answers['alerts']> {
  const topics = query.has('topic') ? topicsOf(scope, query) : undefined;
  const window = query.get('window') ?? WHOLE_HISTORY;
  const end = scope.span?.to ?? Math.ceil(Date.now() / MINUTE_MS);
  const span =
    givenSpan(query, scope.span) ??
    (window === WHOLE_HISTORY ? undefined : { from: end - minutesIn(window), to: Number.POSITIVE_INFINITY });
  const isInPeriod = ({ started_at, resolved_at }: ListedAlert): boolean =>
    !span ||
    (Date.parse(started_at) < span.to * MINUTE_MS &&
      (resolved_at === null || Date.parse(resolved_at) > span.from * MINUTE_MS));
  const isWanted = ({ topic, id }: ListedAlert): boolean =>
    (topics?.includes(topic) ?? true) && (query.get('id') ?? id) === id;
  const alerts = scope.alerts().filter(isWanted).filter(isInPeriod).slice(0, MAX_ALERTS);
  return { alerts: scope.snapshot ? await withAuthors(scope.snapshot, alerts) : alerts };
}
