import { type Filters, narrowed, sliceFiltersIn, withoutFilters } from './filters.js';
import { SharedValue } from './shared-value.js';
import { toQuery } from './source.js';

type Name =
  /** `posts`, `review`, `setup` or `people`. Without it, the topic or else the overview. */
  | 'view'
  | 'topic'
  | 'window'
  /** A calendar period, which stands for the next three. */
  | 'period'
  /** A period in place of the window, and how far back the one lies that it is set against. */
  | 'from'
  | 'to'
  | 'against'
  /** The part of the period that is selected, and the alert that it belongs to. */
  | 'at'
  | 'until'
  | 'alert'
  /** Of the overview. */
  | 'q'
  | 'sort'
  | 'rows'
  /** What a topic is broken down by. */
  | 'by'
  /** Of the posts. */
  | 'order'
  | 'cursor'
  /** Of the setup: a list or `history`, and an entry's id. */
  | 'part'
  | 'entry'
  | 'theme';

/** Everything that decides what the page shows. It lives in the URL's fragment, which a report's file has too. */
export type View = Filters & { [Key in Name]?: string | undefined } & { compare?: readonly string[] | undefined };

export const NO_SELECTION: View = { at: undefined, until: undefined, alert: undefined };
export const NO_DATES: View = {
  period: undefined,
  from: undefined,
  to: undefined,
  against: undefined,
  cursor: undefined,
  ...NO_SELECTION,
};
const NO_PLACE: View = { order: undefined, cursor: undefined, part: undefined, entry: undefined, ...NO_SELECTION };

const isTime = (text: string | undefined): boolean => !Number.isNaN(Date.parse(text ?? ''));

function currentView(): View {
  const query = new URLSearchParams(location.hash.slice(1));
  const view: View = {
    ...Object.fromEntries(query),
    compare: query.getAll('compare'),
    without: query.getAll('without'),
  };
  if (!isTime(view.from) || !isTime(view.to)) view.from = view.to = undefined;
  if (!isTime(view.at) || !isTime(view.until)) view.at = view.until = undefined;
  return view;
}

export const shownView = new SharedValue(currentView());
addEventListener('hashchange', () => shownView.set(currentView()));

/** That of the last overview or topic, which the way back to them restores. A figure's own filters are not of it. */
let lastSlice: Filters = {};
shownView.listen((view) => {
  if (!view.view) lastSlice = sliceFiltersIn(view);
});

/** The change that keeps a link from restoring that slice. */
export const noSlice = (): Filters => withoutFilters(lastSlice);

function fragmentOf(view: View): string {
  const times = view.period && { from: undefined, to: undefined, against: undefined };
  return `#${toQuery({ ...view, ...times })}`.replaceAll('%3A', ':');
}

export const linkTo = (change: View): string => fragmentOf({ ...currentView(), ...change });

/** A link that stands by itself, to be passed on. */
export const addressOf = (view: View): string => new URL(fragmentOf(view), location.href).href;

/** To another page, for the same period. A topic keeps its rivals. */
export function topicLink(topic: string | undefined, change: View = {}): string {
  const shown = currentView();
  const compare = topic === shown.topic ? shown.compare : [];
  const filters = { ...withoutFilters(shown), ...(!change.view && lastSlice) };
  return linkTo({ view: undefined, topic, compare, ...NO_PLACE, ...filters, ...change });
}

/** The posts behind a figure: those of the slice on screen that also pass the figure's own filters. */
export const postsBehind = (figure: View): View => narrowed(currentView().view ? {} : lastSlice, figure);

export const postsLink = (figure: View): string => topicLink(figure.topic, { ...postsBehind(figure), view: 'posts' });

/** Reviews would soon slide out of a window of minutes or hours, and out of its estimate. */
export function reviewLink(topic: string | undefined, change: View = {}): string {
  const { window = '' } = currentView();
  return topicLink(topic, { view: 'review', window: /^(\d+m|1?\dh)$/.test(window) ? '24h' : window, ...change });
}

/** In place of an entry's id. */
export const NEW_ENTRY = '_new';

export const setupLink = (change: View = {}): string => topicLink(undefined, { view: 'setup', ...change });

export function go(change: View): void {
  location.hash = linkTo(change);
}

/** For small steps, such as typing, that the Back button should not retrace. */
export function adjust(change: View): void {
  history.replaceState(null, '', linkTo(change));
  shownView.set(currentView());
}
