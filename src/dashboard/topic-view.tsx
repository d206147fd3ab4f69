import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Summary } from '../server/api/answers.js';
import { ALL_POSTS } from '../topics/topic.js';
import { AlertHistory, alertView, FiringAlerts } from './alerts.js';
import { chartParameters, MAX_LINES, TopicChart, useCompared } from './chart/topic-chart.js';
import { CsvButton, ReportButton } from './controls/exports.js';
import { TopicPicker } from './controls/topic-picker.js';
import { CoverageNote } from './coverage.js';
import { Headline } from './headline.js';
import { TitleRow } from './layout.js';
import { Failure } from './notices.js';
import { Evidence, TERMS } from './panels/evidence.js';
import { ExplainBox } from './panels/explain-box.js';
import { Copies, RisingTerms, Themes } from './panels/news.js';
import { Authors, Breakdown } from './panels/people.js';
import { Selection } from './panels/selection.js';
import { Estimate } from './review/estimate.js';
import { useFeed } from './source.js';
import { useAnswer } from './use-answer.js';
import { adjust, comparedPeriodOf, go, selectedPeriodOf, topicLink, type View } from './view.js';
import { periodName, topicName } from './wording.js';

function Insights({ summary, scope }: { summary: Summary; scope: View }): JSX.Element {
  const hasWording = !useFeed().source.report?.hasTopics || scope.topic !== ALL_POSTS;
  const heading = (title: string): JSX.Element => (
    <div class="title-row">
      <h2>{title}</h2>
      <p>{periodName(summary)}</p>
    </div>
  );
  return (
    <>
      {hasWording && (
        <section class="group">
          {heading('What people talk about')}
          <div class="columns uneven">
            <RisingTerms scope={scope} />
            <Themes scope={scope} />
          </div>
          <Copies scope={scope} />
        </section>
      )}
      <section class="group">
        {heading('Who is talking')}
        <div class="columns narrow">
          <Authors scope={scope} hasReach={summary.reach !== null} />
          <Breakdown scope={scope} unscored={summary.unscored} />
        </div>
      </section>
    </>
  );
}

export function TopicView(props: { topic: string; view: View; isOnlyTopic?: boolean }): JSX.Element | null {
  const { topic, view, isOnlyTopic } = props;
  const { source, status } = useFeed();
  const compared = useCompared(topic, view);
  const { answer: whole, error } = useAnswer('summary', { topic, ...comparedPeriodOf(view), limit: TERMS.asked });
  const selection = view.at ? { topic, ...selectedPeriodOf(view), limit: TERMS.asked } : undefined;
  const { answer: selected, error: selectionError } = useAnswer('summary', selection);
  const listed = useAnswer('alerts', { topic }).answer?.alerts;
  const alerts = listed ?? [];
  const alert = alerts.find(({ id }) => id === view.alert);
  // A webhook's link names only the alert.
  useEffect(() => {
    if (alert && !view.at) adjust(alertView(alert, status));
  }, [alert?.id, view.at]);

  if (error) return <Failure error={error} />;
  if (!whole) return null;
  const { window, from, to, against, at, until } = view;
  const wholeScope: View = { topic, window, from, to, against };
  const scope = selected ? { ...wholeScope, at, until, alert: alert?.id } : wholeScope;
  const shown = selected ?? whole;
  const hasPosts = Boolean(shown.posts);
  return (
    <>
      <FiringAlerts alerts={alerts} />
      <TitleRow
        title={topicName(topic)}
        period={periodName(whole)}
        back={isOnlyTopic ? undefined : { name: 'Overview', href: topicLink(undefined) }}
      >
        {compared.shown.length < MAX_LINES && (
          <TopicPicker
            label="Compare with"
            without={compared.shown}
            onPick={(other) => go({ compare: [...compared.shown.slice(1), other] })}
          />
        )}
        <CsvButton name="timeline" parameters={chartParameters(compared, view)} />
        <ReportButton view={view} topics={compared.shown} />
      </TitleRow>
      <CoverageNote rows={[whole]} times={whole} />
      {view.alert && listed && !alert && (
        <p class="coverage">The link names an alert that is not among this topic's latest.</p>
      )}
      <section class="card">
        <Headline totals={whole} window={whole.window} against={view.against} />
        <TopicChart compared={compared} alerts={alerts} view={view} />
      </section>
      {selectionError && <p class="coverage">{selectionError}</p>}
      {selected && <Selection summary={selected} scope={scope} alert={alert} />}
      {hasPosts && <Evidence summary={shown} scope={scope} />}
      {hasPosts && <Insights summary={source.report ? whole : shown} scope={source.report ? wholeScope : scope} />}
      <Estimate topic={topic} view={view} />
      <div class="columns">
        <AlertHistory alerts={alerts} />
        <ExplainBox />
      </div>
    </>
  );
}
