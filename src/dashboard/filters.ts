/** What the filter bar narrows any view by, besides `field.NAME`. But for `query`, these are the API's own names. */
const SLICE_FILTERS = ['query', 'label', 'lang', 'emotion', 'aspect', 'author', 'without'] as const;
/** What only a figure's link to its posts adds. */
const FIGURE_FILTERS = [
  'aspect_label',
  'driver',
  'hashtag',
  'id',
  'copies_of',
  'points_to',
  'repost_of',
  'reply_to',
  'quote_of',
  'answered',
] as const;

type FilterName = Exclude<(typeof SLICE_FILTERS | typeof FIGURE_FILTERS)[number], 'without'> | `field.${string}`;

export type Filters = { [Name in FilterName]?: string | undefined } & {
  /** What the posts have no value for, such as `lang`. */
  without?: readonly string[] | undefined;
};

export const isFilter = (name: string, among: readonly string[] = [...SLICE_FILTERS, ...FIGURE_FILTERS]): boolean =>
  among.includes(name) || name.startsWith('field.');

function picked(view: Filters, among?: readonly string[]): Filters {
  return Object.fromEntries(
    Object.entries(view).filter(([name, value]) => value?.length && isFilter(name, among)),
  ) as Filters;
}

export const sliceFiltersIn = (view: Filters): Filters => picked(view, SLICE_FILTERS);
export const filtersIn = (view: Filters): Filters => picked(view);

/** The change that takes every filter off. */
export const withoutFilters = (view: Filters): Filters =>
  Object.fromEntries(Object.keys(filtersIn(view)).map((name) => [name, undefined]));

/** A figure's posts within a slice. A filter takes one value, so where both set it, the slice's goes into the query. */
export function narrowed<Figure extends Filters>(slice: Filters, figure: Figure): Figure {
  const clashes = (name: FilterName): boolean => Boolean(slice[name] && figure[name] && slice[name] !== figure[name]);
  const parts = [
    clashes('query') && slice.query,
    clashes('label') && `label:${slice.label}`,
    clashes('aspect') && `aspect:${JSON.stringify(slice.aspect)}`,
    figure.query ?? slice.query,
  ].filter(Boolean);
  const query = parts.map((part) => (parts.length > 1 ? `(${part})` : part)).join(' AND ');
  const without = [...new Set([...(slice.without ?? []), ...(figure.without ?? [])])];
  return { ...figure, ...filtersIn(slice), ...filtersIn(figure), query, without };
}
