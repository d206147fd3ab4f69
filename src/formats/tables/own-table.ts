import { foldName } from '../columns/roles.js';
import { objectIn } from '../json.js';
import type { PostParts } from '../parts/post-parts.js';
import { CARRIED_FIELDS } from '../post.js';
import { unguarded } from './formula-guard.js';

/** Columns that together give each away, also once a spreadsheet has moved or renamed them. */
const MARKS = {
  parquet: ['topics', 'drivers', 'reviewed'],
  posts: ['topics', 'aspects', 'reviewed'],
  reviews: ['label', 'modellabel', 'random'],
  scored: ['topiclabel', 'topicscore', 'aspects'],
};
/** In an export of posts, any other column is the user's own. */
const POSTS_COLUMNS = [...CARRIED_FIELDS.filter((name) => name !== 'fields').map(foldName), ...MARKS.posts].concat(
  'id createdat text label score lang emotion editedat reviews'.split(' '),
);

/** A table that moodwire wrote. Its ids are true, and its text has no escapes but the guard against formulas. */
export interface OwnTable {
  /** The header, with blanks for the user's own columns. */
  named: string[];
  unescaped(cell: string): string;
  /** Adds what only these tables hold to a row's parts. */
  addParts(cells: string[], parts: PostParts): void;
}

export function ownTable(header: readonly string[] = []): OwnTable | undefined {
  const names = header.map(foldName);
  const [kind] = Object.entries(MARKS).find(([, marks]) => marks.every((mark) => names.includes(mark))) ?? [];
  if (!kind) return undefined;
  const isUsers = (at: number): boolean =>
    kind === 'posts' && !(POSTS_COLUMNS.includes(names[at]) && names.indexOf(names[at]) === at);
  const [topicLabel, reviews, fields] = ['topiclabel', kind === 'parquet' ? 'reviewed' : 'reviews', 'fields'].map(
    (name) => names.findIndex((one, at) => one === name && !isUsers(at)),
  );
  // An own column that is named as one of ours is written as `fields.NAME`.
  const users = header.flatMap((name, at) =>
    name && isUsers(at) ? { at, name: unguarded(name).replace(/^fields\./, '') } : [],
  );
  return {
    named: header.map((name, at) => (isUsers(at) ? '' : name)),
    unescaped: kind === 'parquet' ? (cell) => cell : unguarded,
    addParts(cells, parts) {
      if (cells[topicLabel]) parts.label = cells[topicLabel];
      parts.reviews = cells[reviews];
      const own = Object.fromEntries(users.map(({ name, at }) => [name, cells[at]]));
      parts.fields = { ...objectIn(cells[fields]), ...own, ...objectIn(parts.fields) };
    },
  };
}
