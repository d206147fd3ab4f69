import type { JSX } from 'preact';
import { MINUTE_MS } from '../../duration.js';
import { useFeed } from '../source.js';
import { go, linkTo, NO_DATES, timeText, type View } from '../view.js';
import { Menu } from './menu.js';

/** By the reader's calendar, counted from the newest post. Weeks start on Monday. */
function presetsOf(endMs: number): Record<string, View> {
  const newest = new Date(endMs - 1);
  const [year, month, today] = [newest.getFullYear(), newest.getMonth(), newest.getDate()];
  const monday = today - ((newest.getDay() + 6) % 7);
  const midnight = (day: number, inMonth = month): string => timeText(new Date(year, inMonth, day).getTime());
  const now = timeText(endMs);
  return {
    'Today against yesterday': { from: midnight(today), to: now, against: '1d' },
    Yesterday: { from: midnight(today - 1), to: midnight(today) },
    'This week against last': { from: midnight(monday), to: now, against: '7d' },
    'Last week': { from: midnight(monday - 7), to: midnight(monday) },
    'Last 30 days': { window: '30d' },
    'Last month': { from: midnight(1, month - 1), to: midnight(1) },
  };
}

/** As a `datetime-local` field wants it. */
function localText(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

function choose(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
  event.preventDefault();
  const fields = event.currentTarget.querySelectorAll('input');
  const [fromMs, toMs] = [...fields].map(({ value }) => Date.parse(value));
  fields[1].setCustomValidity(toMs > fromMs ? '' : 'The end must come after the start.');
  if (fields[1].reportValidity()) go({ ...NO_DATES, from: timeText(fromMs), to: timeText(toMs) });
  else event.stopPropagation();
  fields[1].setCustomValidity('');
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
        {Object.entries(presetsOf(Date.parse(end))).map(([name, preset]) => (
          <a key={name} href={linkTo({ ...NO_DATES, ...preset })}>
            {name}
          </a>
        ))}
        <form onSubmit={choose}>
          <label>
            From <input type="datetime-local" required defaultValue={localText(view.from ?? start)} />
          </label>
          <label>
            To <input type="datetime-local" required defaultValue={localText(view.to ?? end)} />
          </label>
          <button type="submit" class="button primary">
            Show this period
          </button>
        </form>
      </Menu>
    </div>
  );
}
