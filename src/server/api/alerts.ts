import { MINUTE_MS } from '../../duration.js';
import type { Answers, ListedAlert } from './answers.js';
import { givenSpan, minutesIn, WHOLE_HISTORY } from './periods.js';
import { type Scope, topicsOf } from './scope.js';

const MAX_ALERTS = 500;

/** It reads no posts, so a process with no archive can answer it too. */
export function alertListOf(
  scope: Pick<Scope, 'topics' | 'span' | 'alerts'>,
  query: URLSearchParams,
): Answers['alerts'] {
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
  return { alerts: scope.alerts().filter(isWanted).filter(isInPeriod).slice(0, MAX_ALERTS) };
}
