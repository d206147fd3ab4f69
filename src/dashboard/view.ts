import { SharedValue } from './shared-value.js';
import { type Parameters, toQuery } from './source.js';

/** What narrows a list of posts. But for `query`, these are the API's own names. */
const FILTERS = [
  'label',
  'query',
  'aspect',
  'aspect_label',
  'driver',
  'hashtag',
  'author',
  'lang',
  'emotion',
  'id',
  'copies_of',
] as const;

type Name =
  /** `posts`, `review` or `setup`. Without it, the topic or else the overview. */
  | 'view'
  | 'topic'
  | 'window'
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
  /** Of the posts. */
  | (typeof FILTERS)[number]
  | 'order'
  | 'cursor'
  /** Of the setup: a list or `history`, and an entry's id or `new`. */
  | 'part'
  | 'entry'
  | 'theme';

/** Everything that decides what the page shows. It lives in the URL's fragment, which a report's file has too. */
export type View = { [Key in Name]?: string | undefined } & { compare?: readonly string[] | undefined };

export const NO_SELECTION: View = { at: undefined, until: undefined, alert: undefined };
export const NO_DATES: View = {
  from: undefined,
  to: undefined,
  against: undefined,
  cursor: undefined,
  ...NO_SELECTION,
};
const NO_FILTERS: View = Object.fromEntries([...FILTERS, 'cursor', 'part', 'entry'].map((name) => [name, undefined]));

const isTime = (text: string | undefined): boolean => !Number.isNaN(Date.parse(text ?? ''));

function currentView(): View {
  const query = new URLSearchParams(location.hash.slice(1));
  const view: View = { ...Object.fromEntries(query), compare: query.getAll('compare') };
  if (!isTime(view.from) || !isTime(view.to)) view.from = view.to = undefined;
  if (!isTime(view.at) || !isTime(view.until)) view.at = view.until = undefined;
  return view;
}

export const shownView = new SharedValue(currentView());
addEventListener('hashchange', () => shownView.set(currentView()));

const fragmentOf = (view: View): string => `#${toQuery(view)}`.replaceAll('%3A', ':');

export const linkTo = (change: View): string => fragmentOf({ ...currentView(), ...change });

/** A link that stands by itself, to be passed on. */
export const addressOf = (view: View): string => new URL(fragmentOf(view), location.href).href;

/** To another page, for the same period. */
export const topicLink = (topic: string | undefined, change: View = {}): string =>
  linkTo({ view: undefined, topic, compare: [], order: undefined, ...NO_SELECTION, ...NO_FILTERS, ...change });

/** To the posts behind a figure. */
export const postsLink = ({ topic, ...filters }: View): string => topicLink(topic, { view: 'posts', ...filters });

/** Reviews would soon slide out of a window of minutes or hours, and out of its estimate. */
export function reviewLink(topic: string | undefined, change: View = {}): string {
  const { window = '' } = currentView();
  return topicLink(topic, { view: 'review', window: /^(\d+m|1?\dh)$/.test(window) ? '24h' : window, ...change });
}

export const setupLink = (change: View = {}): string => topicLink(undefined, { view: 'setup', ...change });

export function go(change: View): void {
  location.hash = linkTo(change);
}

/** For small steps, such as typing, that the Back button should not retrace. */
export function adjust(change: View): void {
  history.replaceState(null, '', linkTo(change));
  shownView.set(currentView());
}

export const periodOf = ({ window, from, to }: View): Parameters => (from ? { from, to } : { window });

/** For answers that have a change figure. */
export const comparedPeriodOf = (view: View): Parameters => ({ ...periodOf(view), against: view.against });

/** The selection if there is one, or else the period. */
export const selectedPeriodOf = (view: View): Parameters =>
  view.at ? { from: view.at, to: view.until } : periodOf(view);

/** The question to `/api/posts` that a view stands for. */
export function postsParameters(view: View): Parameters {
  const { query, ...filters } = Object.fromEntries(FILTERS.map((name) => [name, view[name]]));
  return { ...selectedPeriodOf(view), topic: view.topic, q: query, ...filters, sort: view.order };
}

/** As short as the API takes it. */
export const timeText = (timeMs: number): string => new Date(timeMs).toISOString().replace(':00.000Z', 'Z');
