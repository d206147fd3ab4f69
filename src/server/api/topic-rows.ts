// Free of Node, so that a report's page can search and sort as the API does.
import type { TopicRow } from './answers.js';
import { type Sort, sort, text, type Values } from './parameters.js';

const SORT_KEYS = ['topic', 'net', 'change', 'posts', 'share', 'reach'] as const;

export const ARRANGING = {
  q: text("Part of a topic's name. The posts' query is search."),
  sort: sort('alerts first and then -posts', SORT_KEYS),
};

type Row = Pick<TopicRow, (typeof SORT_KEYS)[number] | 'alerts'>;

/** A name as a handle or a hurried search would spell it. */
const plain = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\p{P}\s]/gu, '')
    .toLowerCase();

/** Topics with no such figure go last, in either direction. */
function comparison({ by, isDescending }: Sort<(typeof SORT_KEYS)[number]>): (a: Row, b: Row) => number {
  const direction = isDescending ? -1 : 1;
  const { compare } = new Intl.Collator('en', { numeric: true });
  return (a, b) => {
    if (by === 'topic') return direction * compare(a.topic, b.topic);
    const missing = Number(a[by] === null) - Number(b[by] === null);
    return missing || direction * ((a[by] ?? 0) - (b[by] ?? 0)) || compare(a.topic, b.topic);
  };
}

/** The rows that `q` finds, in the order of `sort`. */
export function arranged<T extends Row>(rows: readonly T[], { q: typed = '', sort }: Values<typeof ARRANGING>): T[] {
  const sought = plain(typed);
  // A handle often adds to the name, as @AmericanAir does.
  const isFound = (name: string): boolean =>
    name.includes(sought) || (typed.startsWith('@') && sought.startsWith(name));
  const matches = rows
    .filter(({ topic }) => isFound(plain(topic)))
    .sort(comparison(sort ?? { by: 'posts', isDescending: true }));
  return sort ? matches : matches.sort((a, b) => Math.sign(b.alerts.length) - Math.sign(a.alerts.length));
}

/** That of all posts comes first, for those who have it. */
export const rowsOf = <T>({ all, topics }: { all: T | null; topics: readonly T[] }): T[] => [
  ...(all ? [all] : []),
  ...topics,
];
