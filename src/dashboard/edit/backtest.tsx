import type { JSX } from 'preact';
import type { Answers } from '../../server/api/answers.js';
import type { ShownWorkspace } from '../../server/api/workspace-answers.js';
import type { RuleSpec } from '../../topics/spec.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { detailOf } from '../alerts.js';
import { Icon } from '../icon.js';
import { hasFigures, useFeed } from '../source.js';
import type { Outcome } from '../use-answer.js';
import { NO_DATES, postsLink } from '../view.js';
import { moment, periodName, plural, topicName } from '../wording.js';
import { kindOf } from './entries.js';
import { namedRules } from './rule-kinds.js';
import { triedWindow, useSlowAnswer } from './trying.js';

type Backtest = Answers['backtest'];

const RENEWED_MS = 300_000;
const ALERTS_SHOWN = 30;

/** The last weeks under these rules: for some topics by name, or else for all that they cover. */
export function useBacktest(
  rules: RuleSpec[] | undefined,
  workspace: ShownWorkspace,
  topics?: string[],
): Outcome<Backtest> {
  const { status } = useFeed();
  // Where an alert goes changes nothing about when it fires.
  const tried = rules && namedRules(rules, workspace).map(({ notify, ...rule }) => rule);
  const asked = { window: triedWindow(status), rules: JSON.stringify(tried), topic: topics };
  const outcome = useSlowAnswer('backtest', tried && hasFigures(status) ? asked : undefined, RENEWED_MS);
  return status.end ? outcome : { error: 'There are no posts to try it on yet.' };
}

/** The alerts of one rule, whose topics are by name. With none, it has every watched topic. */
export const firedBy = (rule: RuleSpec, { alerts }: Backtest, { topics }: ShownWorkspace): Backtest['alerts'] =>
  alerts.filter(
    (alert) =>
      alert.rule === (String(rule.name ?? '').trim() || kindOf(rule)) &&
      (rule.topics?.includes(alert.topic) ?? (alert.topic !== ALL_POSTS || topics.length === 0)),
  );

export function WouldHaveFired(props: { backtest: Backtest; alerts: Backtest['alerts'] }): JSX.Element {
  const { backtest, alerts } = props;
  return (
    <section class="card" aria-label="What it would have fired">
      <div class="card-title">
        <h2>Would have fired {alerts.length === 0 ? 'no alert' : plural(alerts.length, 'alert')}</h2>
        <p>{periodName(backtest)}</p>
      </div>
      <ul class="alert-history">
        {alerts.slice(0, ALERTS_SHOWN).map((alert) => (
          <li key={alert.id}>
            <Icon name="warning" />
            <a href={postsLink({ ...NO_DATES, topic: alert.topic, from: alert.started_at, to: alert.fired_at })}>
              {topicName(alert.topic)}
            </a>
            <bdi>{detailOf(alert)}</bdi>
            <time>{moment(alert.fired_at)}</time>
          </li>
        ))}
      </ul>
      <p class="card-note">
        {alerts.length > ALERTS_SHOWN && `These are the latest ${ALERTS_SHOWN}. `}
        The archive's posts were played through the rules, which learn what is usual from the start of this period.
      </p>
    </section>
  );
}
