import type { JSX } from 'preact';
import { MINUTE_MS } from '../duration.js';
import { Button } from './controls/fields.js';
import { PeriodPicker } from './controls/period-picker.js';
import { Icon } from './icon.js';
import { useValue } from './shared-value.js';
import { stateOf, useFeed } from './source.js';
import { chooseTheme, isDark } from './theme.js';
import { adjust, postsLink, reviewLink, topicLink, type View } from './view.js';
import { moment } from './wording.js';

const STATE_NAMES = {
  live: 'Live',
  stored: 'Archive',
  catching_up: 'Catching up',
  waiting: 'Waiting',
  broken: 'Feed broken',
  silent: 'Feed silent',
  empty: 'No posts yet',
  late: 'Delayed',
  disconnected: 'Disconnected',
};

function State(): JSX.Element {
  const feed = useFeed();
  const { source, status } = feed;
  if (source.report) return <p class="state">{source.report.title ? `Report on ${source.report.title}` : 'Report'}</p>;
  return (
    <p class="state" data-state={stateOf(feed)}>
      <strong>{STATE_NAMES[stateOf(feed)]}</strong>
      {status.end && <time title="The time of the newest posts">{moment(Date.parse(status.end) - MINUTE_MS)}</time>}
    </p>
  );
}

function ThemeButton(): JSX.Element {
  const other = useValue(isDark) ? 'light' : 'dark';
  const change = (): void => {
    chooseTheme(other);
    adjust({ theme: undefined });
  };
  const name = `Use the ${other} theme`;
  return (
    <Button class="button square" aria-label={name} title={name} onClick={change}>
      <Icon name={other} />
    </Button>
  );
}

export function Header({ view }: { view: View }): JSX.Element {
  const { source, status } = useFeed();
  const hasFigures = status.end !== null && status.archive !== 'off';
  return (
    <header class="masthead">
      <a class="brand" href={topicLink(undefined)}>
        <Icon name="pulse" />
        moodwire
      </a>
      {hasFigures && (
        <nav class="pages" aria-label="Pages">
          <a href={topicLink(undefined)} aria-current={!view.view}>
            Topics
          </a>
          <a href={postsLink({ topic: view.topic })} aria-current={view.view === 'posts'}>
            Posts
          </a>
          {status.can_review && (
            <a href={reviewLink(view.topic)} aria-current={view.view === 'review'}>
              Review
            </a>
          )}
        </nav>
      )}
      <State />
      {hasFigures && !source.report && <PeriodPicker view={view} />}
      <ThemeButton />
      {status.can_sign_out && (
        <form method="post" action="sign-out">
          <button type="submit" class="button square" aria-label="Sign out" title="Sign out">
            <Icon name="leave" />
          </button>
        </form>
      )}
    </header>
  );
}
