import type { ComponentChildren, JSX } from 'preact';
import type { Status } from '../server/api/answers.js';
import { ALL_POSTS } from '../topics/topic.js';
import { FirstTopic } from './edit/first-topic.js';
import { withoutFilters } from './filters.js';
import { Icon } from './icon.js';
import { ExplainBox } from './panels/explain-box.js';
import { stateOf, useFeed } from './source.js';
import { NO_DATES, shownView, topicLink } from './view.js';
import { count, namesOf, percent } from './wording.js';

function Notice(props: { tone?: 'plain'; title: string; children: ComponentChildren }): JSX.Element {
  return (
    <p class={`notice ${props.tone ?? 'caution'}`}>
      <strong>{props.title}.</strong> {props.children}
    </p>
  );
}

function Backfill({ topics, done, total }: NonNullable<Status['backfill']>): JSX.Element {
  return (
    <Notice
      title={topics.includes(ALL_POSTS) ? 'Scoring past posts again' : `Finding past posts for ${namesOf(topics)}`}
    >
      Until that is done, earlier figures are incomplete.
      <span aria-hidden="true">
        <progress value={done} max={total} /> {percent(done / Math.max(1, total))}
      </span>
    </Notice>
  );
}

function Temporary(): JSX.Element {
  const { demo, caller } = useFeed().status;
  return (
    <Notice tone={demo ? 'plain' : undefined} title="Changes last only until this run ends">
      To keep topics and reviews, start it with <code>--data FOLDER</code>.{' '}
      {caller.role === 'admin' && !caller.limited && (
        <a href="api/workspace/export" download="workspace.yaml" title="For moodwire workspace import">
          Download those made so far
        </a>
      )}
    </Notice>
  );
}

export function Notices(): JSX.Element {
  const feed = useFeed();
  const { status } = feed;
  const state = stateOf(feed);
  return (
    <div role="status">
      {state === 'disconnected' && (
        <Notice title="Disconnected">These figures are no longer current. Trying again…</Notice>
      )}
      {state === 'late' && (
        <Notice title="The server is slow to answer">Some figures are not current. Trying again…</Notice>
      )}
      {state === 'waiting' && (
        <Notice title={`Waiting for ${status.waiting_for ?? 'the processor'}`}>
          Figures may be incomplete or out of date.
        </Notice>
      )}
      {state === 'catching_up' && (
        <Notice title="Catching up">
          {status.lag > 0 && <span aria-hidden="true">{count(status.lag)} records are still to be read. </span>}Figures
          will change.
        </Notice>
      )}
      {status.archive_fault && <Notice title="The archive takes no new posts">{status.archive_fault}</Notice>}
      {status.backfill && <Backfill {...status.backfill} />}
      {status.is_temporary && (status.can_edit || status.can_review) && <Temporary />}
      {status.demo && (
        <Notice tone="plain" title="Demo feed">
          These brands and posts are made up.
        </Notice>
      )}
    </div>
  );
}

export function Empty(): JSX.Element {
  const { source, status } = useFeed();
  const isOff = status.archive === 'off';
  return (
    <>
      <FirstTopic />
      <section class="card empty">
        <Icon name="pulse" />
        <h1>{isOff ? 'This process keeps no archive' : `No posts${source.report ? '' : ' yet'}`}</h1>
        {isOff && (
          <p>
            The figures are on the page of <code>moodwire dashboard</code>.
          </p>
        )}
        {!isOff && !source.report && (
          <p>
            This page fills in by itself when they arrive. Send some with <code>moodwire ingest</code> or{' '}
            <code>moodwire replay</code>.
          </p>
        )}
      </section>
      <ExplainBox />
    </>
  );
}

export function Failure({ error }: { error: string }): JSX.Element {
  return (
    <section class="card empty" role="alert">
      <Icon name="warning" />
      <h1>This view cannot be shown</h1>
      <p>{error}</p>
      <a
        class="button"
        href={topicLink(undefined, {
          ...NO_DATES,
          ...withoutFilters(shownView.value),
          window: undefined,
          sort: undefined,
        })}
      >
        Go to the overview
      </a>
    </section>
  );
}
