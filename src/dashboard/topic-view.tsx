import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { timelineCsv } from '../server/api/csv.js';
import { ALL_POSTS } from '../topics/topic.js';
import { AlertHistory, alertView, FiringAlerts, useAlerts } from './alerts.js';
import { chartLines } from './chart/lines.js';
import { MAX_LINES, TopicChart, useCompared } from './chart/topic-chart.js';
import { CsvButton, ReportButton } from './controls/exports.js';
import { TopicPicker } from './controls/topic-picker.js';
import { CoverageNote } from './coverage.js';
import { FirstTopic } from './edit/first-topic.js';
import { sliceFiltersIn } from './filters.js';
import { Headline } from './headline.js';
import { TitleRow } from './layout.js';
import { Failure } from './notices.js';
import { Evidence, TERMS } from './panels/evidence.js';
import { ExplainBox } from './panels/explain-box.js';
import { Findings } from './panels/findings.js';
import { Insights } from './panels/insights.js';
import { Selection } from './panels/selection.js';
import { Estimate } from './review/estimate.js';
import { sliceOf, wholeSliceOf } from './slice.js';
import { FilterBar } from './slicing/filter-bar.js';
import { useFeed } from './source.js';
import { useAnswer } from './use-answer.js';
import { adjust, go, setupLink, topicLink, type View } from './view.js';
import { periodName, topicName } from './wording.js';

export function TopicView(props: { topic: string; view: View; isOnlyTopic?: boolean }): JSX.Element | null {
  const { topic, view, isOnlyTopic } = props;
  const { source, status } = useFeed();
  const compared = useCompared(topic, view);
  const { window, from, to, against, by, at, until } = view;
  const wholeScope: View = { topic, window, from, to, against, by, ...sliceFiltersIn(view) };
  const question = { ...wholeSliceOf(wholeScope), against, limit: TERMS.asked };
  const { answer: whole, error, isUnknown } = useAnswer('summary', question);
  const selection = at ? { ...sliceOf({ ...wholeScope, at, until }), limit: TERMS.asked } : undefined;
  const { answer: selected, error: selectionError } = useAnswer('summary', selection);
  const listed = useAlerts(wholeScope);
  const alerts = listed.answer?.alerts ?? [];
  const named = useAnswer('alerts', view.alert ? { topic, id: view.alert } : undefined).answer?.alerts;
  const alert = named?.find(({ id }) => id === view.alert);
  // A webhook's link names only the alert.
  useEffect(() => {
    if (alert && !view.at) adjust(alertView(alert, status));
  }, [alert?.id, view.at]);

  if (isUnknown && error) return <Failure error={error} />;
  const scope = selected ? { ...wholeScope, at, until, alert: alert?.id } : wholeScope;
  return (
    <>
      {isOnlyTopic && <FirstTopic />}
      <FiringAlerts alerts={alerts} />
      <TitleRow
        title={topicName(topic)}
        period={whole ? periodName(whole) : ''}
        back={isOnlyTopic ? undefined : { name: 'Overview', href: topicLink(undefined) }}
      >
        {compared.shown.length < MAX_LINES && (
          <TopicPicker
            label="Compare with"
            without={compared.shown}
            onPick={(other) => go({ compare: [...compared.shown.slice(1), other] })}
          />
        )}
        {status.can_edit && topic !== ALL_POSTS && (
          <a class="button" href={setupLink({ part: 'topics', topic })}>
            Edit
          </a>
        )}
        <CsvButton name="timeline" csv={async () => timelineCsv(await chartLines(source, compared.shown, view))} />
        <ReportButton view={view} topics={compared.shown} />
      </TitleRow>
      <FilterBar view={view} />
      <Findings topic={topic} />
      {error && <Failure error={error} />}
      {named?.length === 0 && <p class="coverage">The link names an alert that this topic does not have.</p>}
      {whole && (
        <>
          <CoverageNote rows={[whole]} times={whole} />
          <section class="card">
            <Headline totals={whole} window={whole.window} against={against} />
            <TopicChart compared={compared} totals={whole} alerts={alerts} view={view} />
          </section>
          {selectionError && <p class="coverage">{selectionError}</p>}
          {selected && <Selection summary={selected} scope={scope} alert={alert} />}
          {Boolean((selected ?? whole).posts) && (
            <>
              <Evidence summary={selected ?? whole} scope={scope} />
              <Insights summary={(!source.report && selected) || whole} scope={source.report ? wholeScope : scope} />
            </>
          )}
          {!view.label && <Estimate topic={topic} view={view} />}
        </>
      )}
      <div class="columns">
        <AlertHistory view={view} {...listed} />
        <ExplainBox />
      </div>
    </>
  );
}
