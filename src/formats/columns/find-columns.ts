import { parseDateMs } from '../parts/dates.js';
import { isAbsent } from '../parts/post-parts.js';
import { COLLECTORS, type Collector } from './collectors.js';
import { isClock } from './join-date.js';
import { COMMON_NAMES, foldName, ROLES, type Role } from './roles.js';

/** Which column holds each role, by number or by key. */
export type Columns<Key = number> = { [R in Role]?: Key };

/** The cells of a column that hold anything, in a table's first rows. */
type CellsIn = (column: number) => string[];

const wordsOf = (names = ''): string[] => names.match(/\S+/g) ?? [];
const NAMES = new Map(ROLES.map((role) => [role, wordsOf(COMMON_NAMES[role])]));

const DATE_NAME = /date|time|created|posted|published|when/;
const NOT_THE_POSTS_DATE = /user|author|account|join|birth|edit|updat|modif|scrap|retriev|collect|export|retweet|quote/;

const FULL_DATE = /\b20\d\d-\d\d-\d\d|^\d\d?[./-]\d\d?[./-]20\d\d\b|\d:\d\d/;

/** A note such as the end of "Date (UTC)" or "timestamp_utc" is no part of the name. */
const nameOf = (name: string): string =>
  foldName(name.replace(/\([^()]*\)/, '')).replace(/(?<=date|time|stamp|dat)(?:utc|gmt|iso)$/, '');

const isNumber = (cell: string): boolean => /^[\d.,+-]+ ?[km]?$/i.test(cell);
export const isDate = (cell: string): boolean => /\d\D\d|^1\d{9}/.test(cell) && !Number.isNaN(parseDateMs(cell));
const holdsOnly = (cells: string[], isKind: (cell: string) => boolean): boolean =>
  cells.length > 0 && cells.every(isKind);

/** Whether a JSON member that would be taken for the text is only a count, or a list, of tweets or comments. */
export const isTally = (key: string | undefined, value: unknown): key is string =>
  key !== undefined && /^(?:tweets|comments)$/i.test(key) && (Array.isArray(value) || isNumber(String(value)));

/** Whether the cells show that a column does not hold what its name suggests. */
function belies(role: Role, cells: string[]): boolean {
  if (role === 'text') return holdsOnly(cells, isNumber);
  return role === 'date' && holdsOnly(cells, isClock);
}

/** Of two columns that may hold a part, a handle suits better than a display name, and an id tells texts apart. */
function suits(role: Role, cells: string[], texts: string[]): boolean {
  if (role === 'author') return cells.every((cell) => cell[0] === '{' || !cell.includes(' '));
  return role !== 'id' || new Set(cells).size * 2 > new Set(texts).size;
}

/** Columns whose names alone say too little. */
function guess(columns: Columns, names: string[], cellsIn: CellsIn, collector?: Collector): void {
  const find = (fits: (name: string, cells: string[]) => boolean): number | undefined => {
    const taken = Object.values(columns);
    const index = names.findIndex((name, at) => !taken.includes(at) && fits(name, cellsIn(at)));
    return index < 0 ? undefined : index;
  };
  columns.date ??= find(
    (name, cells) => DATE_NAME.test(name) && !NOT_THE_POSTS_DATE.test(name) && holdsOnly(cells, isDate),
  );
  // Under a name in any language, where the cells could be no id or version number.
  columns.date ??= find(
    (name, cells) => !NOT_THE_POSTS_DATE.test(name) && holdsOnly(cells, (cell) => FULL_DATE.test(cell) && isDate(cell)),
  );
  columns.time ??= find(
    (name, cells) => /time|hour/.test(name) && !NOT_THE_POSTS_DATE.test(name) && holdsOnly(cells, isClock),
  );
  // In a table of reviews, "name" may be the product's, and then it repeats.
  columns.author ??= find(
    (name, cells) => name === 'name' && (collector?.service === 'x' || new Set(cells).size * 2 > cells.length + 1),
  );
}

/** Tells what each column holds from its name and, in a table, from the first rows. */
export function findColumns(
  header: readonly string[],
  sample: readonly string[][] = [],
): { columns: Columns; collector?: Collector } {
  const names = header.map(nameOf);
  const collector = COLLECTORS.find(({ marks }) => names.some((name) => marks.test(name)));
  const columns: Columns = {};
  const known: string[][] = [];
  const cellsIn: CellsIn = (at) =>
    (known[at] ??= sample.map((cells) => cells[at]?.trim()).filter((cell) => !isAbsent(cell)));
  const places = new Map(names.map((name, at) => [name, at] as const).reverse());
  for (const [role, common] of NAMES) {
    const found: number[] = [];
    for (const name of collector?.names?.[role] ? [...wordsOf(collector.names[role]), ...common] : common) {
      const at = places.get(name);
      if (at !== undefined && at !== columns.text && !belies(role, cellsIn(at))) found.push(at);
    }
    if (found.length === 0) continue;
    const usable = found.filter((at) => cellsIn(at).length > 0);
    columns[role] = usable.find((at) => suits(role, cellsIn(at), cellsIn(columns.text ?? -1))) ?? usable[0] ?? found[0];
  }
  if (columns.time === columns.date) columns.time = undefined;
  // Beside a comment's id, a post's id names the thread.
  if (names[columns.id ?? -1] === 'postid' && names.includes('commentid')) columns.id = names.indexOf('commentid');
  // The whole text may be given only where the short one was cut.
  if (names[columns.text ?? -1]?.endsWith('fulltext') && names.includes('text'))
    columns.spareText ??= names.indexOf('text');
  // Alone, "target" is the label. Beside a label, it is what the label is about.
  const target = names.indexOf('target');
  if (target >= 0 && target !== columns.label) columns.topic ??= target;
  guess(columns, names, cellsIn, collector);
  return { columns: Object.fromEntries(Object.entries(columns).filter(([, at]) => at !== undefined)), collector };
}
