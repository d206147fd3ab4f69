import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { HOUR_MS } from '../duration.js';
import type { Answers, ListedAlert, Status } from '../server/api/answers.js';
import { isFeedKind } from '../topics/alert-rules.js';
import { timeText } from './calendar.js';
import { Button } from './controls/fields.js';
import { withoutFilters } from './filters.js';
import { Icon } from './icon.js';
import { useFeed } from './source.js';
import { type Outcome, useAnswer } from './use-answer.js';
import { NO_DATES, shownView, topicLink, type View } from './view.js';
import { moment, percent, period, topicName } from './wording.js';

const BANNERS_SHOWN = 3;
const HISTORY_SHOWN = 5;
const CONTEXT_MS = HOUR_MS;

const KIND_NAMES: Record<string, string> = {
  drop: 'Sentiment drop',
  spike: 'Volume spike',
  bad_day: 'Bad day',
  threshold: 'Threshold crossed',
  audience: 'Negative post with a large audience',
  dead_feed: 'Dead feed',
  broken_feed: 'Broken feed',
};

export const kindName = (kind: string): string => KIND_NAMES[kind] ?? kind;

export function titleOf({ kind, rule, topic }: ListedAlert): string {
  const what = rule === kind ? kindName(kind) : rule;
  return isFeedKind(kind) ? what : `${topicName(topic)}: ${what}`;
}

export function detailOf({ topic, message, firing_message: cause = message, origin }: ListedAlert): string {
  const detail = cause.startsWith(`${topic}: `) ? cause.slice(topic.length + 2) : cause;
  return origin
    ? `${detail} One post${origin.author ? `, by ${origin.author},` : ''} is behind ${percent(origin.share)} of the posts.`
    : detail;
}

/** The minutes that set the alert off. One that may have left the live chart gets a period around it. */
export function alertView({ id, kind, started_at, fired_at, resolved_at }: ListedAlert, { start, end }: Status): View {
  if (isFeedKind(kind) || !start || !end) return {};
  const [startedMs, endMs] = [Date.parse(started_at), Date.parse(end)];
  const selection = { alert: id, at: started_at, until: fired_at };
  if (!resolved_at && endMs - startedMs < CONTEXT_MS) return { ...NO_DATES, ...selection };
  const from = timeText(Math.min(startedMs, Math.max(startedMs - CONTEXT_MS, Date.parse(start))));
  const to = timeText(Math.min(Date.parse(resolved_at ?? end) + CONTEXT_MS, endMs));
  return { ...NO_DATES, from, to, ...selection };
}

/** A filter could hide the very posts that fired it. */
const alertLink = (alert: ListedAlert, status: Status): string =>
  topicLink(alert.topic, { ...withoutFilters(shownView.value), ...alertView(alert, status) });

/** Those of a period that has dates. A window runs up to now, and gets the latest. */
export const useAlerts = ({ topic, from, to }: View): Outcome<Answers['alerts']> =>
  useAnswer('alerts', { topic, from, to });

export function FiringAlerts({ alerts }: { alerts: ListedAlert[] }): JSX.Element {
  const { status } = useFeed();
  const firing = alerts.filter((alert) => alert.status === 'firing');
  return (
    <div class="firing" role="alert">
      {firing.slice(0, BANNERS_SHOWN).map((alert) => (
        <a key={alert.id} href={alertLink(alert, status)}>
          <Icon name="warning" />
          <span>
            <strong>{titleOf(alert)}</strong> <time>since {moment(alert.started_at)}</time>
            <bdi>{detailOf(alert)}</bdi>
          </span>
          <span class="button">See why</span>
        </a>
      ))}
      {firing.length > BANNERS_SHOWN && <p>{firing.length - BANNERS_SHOWN} more are firing: see Alerts below.</p>}
    </div>
  );
}

export function AlertHistory({ view, answer, error }: Outcome<Answers['alerts']> & { view: View }): JSX.Element {
  const alerts = answer?.alerts ?? [];
  const { status } = useFeed();
  const [showsAll, setShowsAll] = useState(false);
  return (
    <section class="card">
      <div class="card-title">
        <h2>{view.from ? 'Alerts of this period' : 'Alerts'}</h2>
        {alerts.length > HISTORY_SHOWN && (
          <Button onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show all ${alerts.length}`}
          </Button>
        )}
      </div>
      {error && <p class="coverage">The alerts cannot be shown. {error}</p>}
      {answer?.alerts.length === 0 && <p class="quiet">None has fired.</p>}
      <ul class="alert-history">
        {alerts.slice(0, showsAll ? undefined : HISTORY_SHOWN).map((alert) => (
          <li key={alert.id} class={`is-${alert.status}`}>
            <Icon name={alert.resolved_at ? 'tick' : 'warning'} />
            <a href={alertLink(alert, status)}>{titleOf(alert)}</a>
            <bdi>{detailOf(alert)}</bdi>
            <time>
              {alert.resolved_at
                ? `${period(alert.started_at, alert.resolved_at)}, resolved`
                : `Firing since ${moment(alert.started_at)}`}
            </time>
          </li>
        ))}
      </ul>
    </section>
  );
}
