import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { CALENDAR_PERIODS, localText, timeText } from '../calendar.js';
import { useFeed } from '../source.js';
import { go, linkTo, NO_DATES, type View } from '../view.js';
import { Menu } from './menu.js';

function TwoTimes({ from, to }: { from: string; to: string }): JSX.Element {
  const [isBackwards, setBackwards] = useState(false);
  const choose = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    const [fromMs, toMs] = [...event.currentTarget.querySelectorAll('input')].map(({ value }) => Date.parse(value));
    setBackwards(toMs <= fromMs);
    // The menu closes on a form that is sent.
    if (toMs <= fromMs) event.stopPropagation();
    else go({ ...NO_DATES, from: timeText(fromMs), to: timeText(toMs) });
  };
  return (
    <form onSubmit={choose}>
      <label>
        From <input type="datetime-local" required defaultValue={localText(from)} />
      </label>
      <label>
        To <input type="datetime-local" required defaultValue={localText(to)} aria-invalid={isBackwards} />
      </label>
      {isBackwards && (
        <p class="negative" role="alert">
          The end must come after the start.
        </p>
      )}
      <button type="submit" class="button primary">
        Show this period
      </button>
    </form>
  );
}

export function PeriodPicker({ view }: { view: View }): JSX.Element | null {
  const { start, end, windows } = useFeed().status;
  if (!start || !end) return null;
  const current = view.from ? undefined : view.window;
  return (
    <div class="period">
      <nav class="segments windows" aria-label="Window">
        {windows.map((window) => (
          <a key={window} href={linkTo({ ...NO_DATES, window })} aria-current={window === current}>
            {window === 'all' ? 'All' : window}
          </a>
        ))}
      </nav>
      <Menu label="Dates" icon="calendar" isCurrent={!windows.includes(current ?? '')}>
        {Object.entries(CALENDAR_PERIODS).map(([period, name]) => (
          <a key={period} href={linkTo({ ...NO_DATES, period })} aria-current={period === view.period}>
            {name}
          </a>
        ))}
        <a href={linkTo({ ...NO_DATES, window: '30d' })}>Last 30 days</a>
        <TwoTimes from={view.from ?? start} to={view.to ?? end} />
      </Menu>
    </div>
  );
}
