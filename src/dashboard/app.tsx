import { type JSX, render } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Status } from '../server/api/answers.js';
import { ALL_POSTS } from '../topics/topic.js';
import { calendarPeriod } from './calendar.js';
import { Toast } from './controls/toast.js';
import { SetupView } from './edit/setup-view.js';
import { Header } from './header.js';
import { useNewNames } from './new-names.js';
import { Empty, Notices } from './notices.js';
import { Overview } from './overview.js';
import { PeopleView } from './people/people-view.js';
import { usePlace } from './place.js';
import { PostsView } from './posts/posts-view.js';
import { ReviewView } from './review/review-view.js';
import { useValue } from './shared-value.js';
import { FeedContext, hasFigures, type Source } from './source.js';
import { TopicView } from './topic-view.js';
import { lateParts, loadingParts } from './use-answer.js';
import { adjust, shownView, type View } from './view.js';
import { capitalized, timeZone, topicName } from './wording.js';

function Page({ view, status }: { view: View; status: Status }): JSX.Element {
  useNewNames();
  if (view.view === 'setup') return <SetupView view={view} />;
  if (view.view === 'people') return <PeopleView />;
  if (!hasFigures(status)) return <Empty />;
  // Someone with only some topics has no view of all posts.
  const topic = status.caller.limited && view.topic === ALL_POSTS ? undefined : view.topic;
  const ofTopic = { ...view, topic: topic ?? status.caller.topics[0] };
  if (view.view === 'posts') return <PostsView view={ofTopic} />;
  if (view.view === 'review') return <ReviewView view={ofTopic} />;
  return topic ? <TopicView key={topic} topic={topic} view={view} /> : <Overview view={view} />;
}

function App({ source }: { source: Source }): JSX.Element {
  const [{ status, isConnected }, setFeed] = useState<{ status?: Status; isConnected: boolean }>({ isConnected: true });
  useLayoutEffect(() => {
    source.watch((latest) => setFeed((last) => ({ status: latest ?? last.status, isConnected: latest !== null })));
  }, [source]);
  const given = useValue(shownView);
  // A report has one period.
  const view = source.report
    ? {
        ...given,
        window: 'all',
        from: undefined,
        to: undefined,
        against: source.report.saved.against,
        by: source.report.saved.by,
      }
    : { ...given, window: given.window ?? status?.default_window, ...calendarPeriod(given.period, status?.end) };
  const { topic } = view;

  // The server's choice of window follows the volume, so it goes into the URL, where it stays and can be shared.
  const unwritten = status?.end && !source.report && !given.window ? view.window : undefined;
  useEffect(() => {
    if (unwritten) adjust({ window: unwritten });
  }, [unwritten]);
  useEffect(() => {
    document.title = [view.view && capitalized(view.view), topic && topicName(topic), source.report?.title, 'moodwire']
      .filter(Boolean)
      .join(' · ');
  }, [view.view, topic, source]);
  usePlace(view.view ? `${view.view} ${view.cursor} ${view.part} ${view.entry}` : `topic ${topic}`);
  const isLoading = useValue(loadingParts) > 0;
  const isLate = useValue(lateParts) > 0;

  if (!status) return <p class="splash">{isConnected ? 'Connecting…' : 'Disconnected. Trying again…'}</p>;
  return (
    <FeedContext.Provider value={{ source, status, isConnected, isLate }}>
      <Header view={view} />
      <Notices />
      <main tabIndex={-1} class={isConnected ? '' : 'stale'} aria-busy={isLoading}>
        <Page view={view} status={status} />
      </main>
      <Toast />
      <footer>
        Net sentiment is positive minus negative posts, for every 100 scored. Ranges are 95% intervals. Times are in{' '}
        {timeZone()}.{status.can_sign_out && ` You are signed in as ${status.caller.name}.`}
      </footer>
    </FeedContext.Provider>
  );
}

export function mount(source: Source): void {
  // No form leaves the page.
  addEventListener('submit', (event) => event.preventDefault(), { capture: true });
  render(<App source={source} />, document.body.appendChild(document.createElement('div')));
}
