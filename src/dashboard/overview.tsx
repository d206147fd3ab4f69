import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Overview as Figures } from '../server/api/answers.js';
import { topicsCsv } from '../server/api/csv.js';
import { rowsOf } from '../server/api/topic-rows.js';
import { ALL_POSTS } from '../topics/topic.js';
import { AlertHistory, FiringAlerts, useAlerts } from './alerts.js';
import { CsvButton, ReportButton } from './controls/exports.js';
import { Button, SearchBox } from './controls/fields.js';
import { CoverageNote } from './coverage.js';
import { focusOn } from './focus.js';
import { Headline } from './headline.js';
import { TitleRow } from './layout.js';
import { Failure } from './notices.js';
import { ExplainBox } from './panels/explain-box.js';
import { Findings } from './panels/findings.js';
import { overviewParameters } from './slice.js';
import { FilterBar } from './slicing/filter-bar.js';
import { toQuery, useFeed } from './source.js';
import { TopicTable } from './topic-table.js';
import { TopicView } from './topic-view.js';
import { useAnswer } from './use-answer.js';
import { adjust, topicLink, type View } from './view.js';
import { count, periodName } from './wording.js';

const ROWS_AT_ONCE = 25;
const SEARCH_ABOVE_TOPICS = 8;

function Topics({ overview, view, limit }: { overview: Figures; view: View; limit: number }): JSX.Element {
  const firstNewRow = useRef<number>();
  useEffect(() => {
    const link = document.querySelectorAll('.topics tbody th > a')[firstNewRow.current ?? -1];
    if (!link) return;
    focusOn(link);
    firstNewRow.current = undefined;
  });
  const showMore = (): void => {
    firstNewRow.current = limit;
    adjust({ rows: String(2 * limit) });
  };
  const { topics, total, window } = overview;
  return (
    <>
      <CoverageNote rows={rowsOf(overview)} times={overview} />
      <section class="card flush" aria-label="Topics">
        <TopicTable rows={topics} sort={view.sort} hasChange={window !== 'all'} />
        {total === 0 && <p class="table-note">No topic has that in its name.</p>}
        {total > topics.length && (
          <p class="table-note">
            {count(topics.length)} of {count(total)} topics
            <Button onClick={showMore}>Show more</Button>
          </p>
        )}
      </section>
      {overview.all && (
        <section class="card">
          <div class="card-title">
            <h2>All posts</h2>
            <a href={topicLink(ALL_POSTS)}>Chart and drivers</a>
          </div>
          <Headline totals={overview.all} window={window} against={view.against} />
        </section>
      )}
    </>
  );
}

export function Overview({ view }: { view: View }): JSX.Element | null {
  const limit = Math.max(ROWS_AT_ONCE, Number.parseInt(view.rows ?? '', 10) || 0);
  const parameters = overviewParameters(view);
  const { answer: overview, error } = useAnswer('topics', { ...parameters, limit: String(limit) });
  const alerts = useAlerts(view);
  const { source, status } = useFeed();
  const csv = async (): Promise<string> =>
    topicsCsv(await source.ask('topics', toQuery({ ...parameters, limit: String(watched.current) })));
  // The controls stay under the reader's hands while there are no figures.
  const watched = useRef<number>();
  watched.current = overview?.watched ?? watched.current;
  if (watched.current === undefined && !error) return null;
  if (watched.current === 0 && status.caller.limited)
    return <Failure error="No topic is open to you now. Ask an admin." />;
  if (watched.current === 0) return <TopicView topic={ALL_POSTS} view={view} isOnlyTopic />;
  return (
    <>
      <FiringAlerts alerts={alerts.answer?.alerts ?? []} />
      <TitleRow title="Overview" period={overview ? periodName(overview) : ''}>
        {(view.q || (watched.current ?? 0) > SEARCH_ABOVE_TOPICS) && (
          <SearchBox label="Find a topic" value={view.q} onValue={(q) => adjust({ q })} />
        )}
        <CsvButton name="topics" csv={csv} />
        <ReportButton view={view} />
      </TitleRow>
      <FilterBar view={view} />
      <Findings />
      {error && <Failure error={error} />}
      {overview && <Topics overview={overview} view={view} limit={limit} />}
      <div class="columns">
        <ExplainBox />
        <AlertHistory view={view} {...alerts} />
      </div>
    </>
  );
}
