import type { JSX } from 'preact';
import { Button } from './controls/fields.js';
import { PeriodPicker } from './controls/period-picker.js';
import { Icon } from './icon.js';
import { SignOut } from './people/sign-out.js';
import { useValue } from './shared-value.js';
import { hasFigures, stateOf, useFeed } from './source.js';
import { chooseTheme, isDark } from './theme.js';
import { adjust, postsLink, reviewLink, setupLink, topicLink, type View } from './view.js';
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
      {status.newest_at && <time title="The time of the newest post">{moment(status.newest_at)}</time>}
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

function Pages({ view }: { view: View }): JSX.Element {
  const { status } = useFeed();
  const pages = [
    { name: 'Topics', page: undefined, href: topicLink(undefined), isShown: true },
    { name: 'Posts', page: 'posts', href: postsLink({ topic: view.topic }), isShown: hasFigures(status) },
    { name: 'Review', page: 'review', href: reviewLink(view.topic), isShown: hasFigures(status) && status.can_review },
    { name: 'Setup', page: 'setup', href: setupLink(), isShown: status.can_edit },
    {
      name: 'People',
      page: 'people',
      href: topicLink(undefined, { view: 'people' }),
      isShown: status.can_edit && status.caller.role === 'admin',
    },
  ].filter(({ isShown }) => isShown);
  return (
    <nav class="pages" aria-label="Pages">
      {pages.map(({ name, page, href }) => (
        <a key={name} href={href} aria-current={view.view === page}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Header({ view }: { view: View }): JSX.Element {
  const { source, status } = useFeed();
  return (
    <header class="masthead">
      <a class="brand" href={topicLink(undefined)}>
        <Icon name="pulse" />
        moodwire
      </a>
      <Pages view={view} />
      <State />
      {hasFigures(status) && !source.report && view.view !== 'setup' && <PeriodPicker view={view} />}
      <ThemeButton />
      {status.can_sign_out && <SignOut />}
    </header>
  );
}
