import { FIELD_PREFIX } from '../../archive/queries/dimensions.js';
import { dashboardLinks } from '../../runtime/webhooks/notice.js';
import type { Times } from '../api/answers.js';
import { FILTERS } from '../api/filters.js';
import type { Question } from '../api/questions.js';

/** The page's names for the API's parameters, where they differ. */
const ON_THE_PAGE: Partial<Record<Question, Record<string, string>>> = {
  topics: { q: 'q', search: 'query', sort: 'sort' },
  posts: { sort: 'order' },
  alerts: { id: 'alert' },
  reviews: { q: '', label: '' },
};

/** The dashboard's view of what was asked. */
export function viewLink(
  dashboardUrl: string,
  name: Question,
  query: URLSearchParams,
  { window, start, end }: Times,
): string {
  const names: Record<string, string> = { q: 'query', against: 'against', ...ON_THE_PAGE[name] };
  const view: [string, string][] = [...query].flatMap(([key, value]): [string, string][] => {
    const onPage = names[key] ?? (key in FILTERS || key.startsWith(FIELD_PREFIX) ? key : '');
    return onPage ? [[onPage, value]] : [];
  });
  if (name !== 'topics')
    for (const [at, topic] of query.getAll('topic').entries()) view.push([at === 0 ? 'topic' : 'compare', topic]);
  if (name !== 'topics' && !query.has('topic')) view.push(['topic', 'all']);
  if (name === 'posts') view.push(['view', 'posts']);
  if (window) view.push(['window', window]);
  else if (start && end) view.push(['from', start], ['to', end]);
  return dashboardLinks(dashboardUrl, view)[0].url;
}
