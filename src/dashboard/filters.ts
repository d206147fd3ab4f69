import type { View } from './view.js';

/** What the filter bar narrows any view by, besides `field.NAME`. But for `query`, these are the API's own names. */
const SLICE_FILTERS = ['query', 'label', 'lang', 'emotion', 'aspect', 'author'] as const;
/** What only a figure's link to its posts adds. */
const FIGURE_FILTERS = ['aspect_label', 'driver', 'hashtag', 'id', 'copies_of'] as const;

export type FilterName = (typeof SLICE_FILTERS | typeof FIGURE_FILTERS)[number] | `field.${string}`;
export type Filters = { [Name in FilterName]?: string | undefined };

function picked(view: View, names: readonly string[]): Filters {
  const isWanted = (name: string): boolean => names.includes(name) || name.startsWith('field.');
  return Object.fromEntries(Object.entries(view).filter(([name, value]) => value && isWanted(name))) as Filters;
}

export const sliceFiltersIn = (view: View): Filters => picked(view, SLICE_FILTERS);
export const filtersIn = (view: View): Filters => picked(view, [...SLICE_FILTERS, ...FIGURE_FILTERS]);

/** The change that takes every filter off. */
export const withoutFilters = (view: View): Filters =>
  Object.fromEntries(Object.keys(filtersIn(view)).map((name) => [name, undefined]));

/** A figure's posts within a slice. A filter takes one value, so where both set it, the slice's goes into the query. */
export function narrowed(slice: Filters, figure: View): View {
  const clashes = (name: FilterName): boolean => Boolean(slice[name] && figure[name] && slice[name] !== figure[name]);
  const parts = [
    clashes('query') && slice.query,
    clashes('label') && `label:${slice.label}`,
    clashes('aspect') && `aspect:${JSON.stringify(slice.aspect)}`,
    figure.query ?? slice.query,
  ].filter(Boolean);
  const query = parts.map((part) => (parts.length > 1 ? `(${part})` : part)).join(' AND ');
  return { ...figure, ...slice, ...filtersIn(figure), query };
}
