import type { Group } from '../../server/api/answers.js';
import type { Filters } from '../filters.js';
import { periodOf } from '../slice.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import type { View } from '../view.js';
import { capitalized, languageName } from '../wording.js';

const BUILT_IN = ['lang', 'emotion', 'aspect', 'author'];

export const dimensionName = (by: string): string => (by === 'lang' ? 'language' : by.replace(/^field\./, ''));

/** What a slice can be filtered and broken down by, as a menu's choices: `more`, and the user's own columns too. */
export function useDimensions(view: View, more: string[] = []): string[][] {
  const { fields = [] } = useAnswer('fields', { topic: view.topic, ...periodOf(view) }, SLOW_RENEWAL_MS).answer ?? {};
  const all = new Set([...BUILT_IN, ...more, ...fields.map((name) => `field.${name}`)]);
  return [...all].map((by) => [by, capitalized(dimensionName(by))]);
}

export function groupName(by: string, { value }: Group): string {
  if (value === null) return by === 'lang' ? 'Unknown' : `No ${dimensionName(by)}`;
  if (by === 'lang') return languageName(value);
  return by === 'emotion' || by === 'label' ? capitalized(value) : value;
}

/** What leaves only a group's posts. */
export function filtersOf({ filter: { without, ...filters } }: Group): View {
  return without ? { without: [without] } : filters;
}

/** The change that takes off the filter on one dimension. */
export const unfiltered = (by: string, { without }: Filters): View => ({
  [by]: undefined,
  without: without?.filter((other) => other !== by),
  ...(by === 'aspect' && { aspect_label: undefined }),
});
