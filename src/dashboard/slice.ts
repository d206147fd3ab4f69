// What a view asks of the API.
import { filtersIn, sliceFiltersIn } from './filters.js';
import type { Parameters } from './source.js';
import type { View } from './view.js';

const asParameters = ({ query, ...filters }: View): Parameters => ({ q: query, ...filters });

/** Days and weeks are the reader's. */
const tz = new Intl.DateTimeFormat().resolvedOptions().timeZone;

export const periodOf = ({ window, from, to }: View): Parameters => (from ? { from, to, tz } : { window, tz });

/** The view's topic and filters, over its whole period. */
export const wholeSliceOf = (view: View): Parameters => ({
  topic: view.topic,
  ...periodOf(view),
  ...asParameters(sliceFiltersIn(view)),
});

/** The same, for the steps that are selected on the chart if there are any. Every panel asks about this. */
export const sliceOf = (view: View): Parameters =>
  wholeSliceOf(view.at ? { ...view, from: view.at, to: view.until } : view);

/** For the overview and a report, where `q` is a part of a topic's name. */
export function overviewParameters(view: View): Parameters {
  const { q: search, ...slice } = wholeSliceOf(view);
  return { ...slice, search, against: view.against, q: view.q, sort: view.sort };
}

/** The question to `/api/posts` that a view stands for. */
export const postsParameters = (view: View): Parameters => ({
  ...sliceOf(view),
  ...asParameters(filtersIn(view)),
  sort: view.order,
});
