// What posts can be told apart by, to be broken down or filtered.
import { InputError } from '../../errors.js';
import type { Snapshot } from '../snapshot.js';
import { type Sql, sql } from '../store/sql.js';
import { termsHeld } from '../store/tallies.js';

export const FIELD_PREFIX = 'field.';

/** Names that differ only in case, or by the `@` that some files put before them, are one author. */
export const authorKey = (name: Sql | string = sql`author`): Sql => sql`lower(ltrim(${name}, '@'))`;

const PLAIN = { lang: sql`lang`, emotion: sql`emotion`, label: sql`side`, author: sql`author` };

export type Dimension = keyof typeof PLAIN | 'aspect' | 'topic' | `field.${string}`;

export function dimensionOf(name: string): Dimension | undefined {
  const isField = name.startsWith(FIELD_PREFIX) && name !== FIELD_PREFIX;
  return isField || [...Object.keys(PLAIN), 'aspect', 'topic'].includes(name) ? (name as Dimension) : undefined;
}

/** A column of the user's own, whatever the case of its name. */
const fieldOf = (name: string): Sql =>
  sql`nullif(trim([pair.value FOR pair IN map_entries(fields::MAP(VARCHAR, VARCHAR)) IF lower(pair.key) = lower(${name})][1]), '')`;

const singleOf = (dimension: Dimension): Sql =>
  dimension.startsWith(FIELD_PREFIX)
    ? fieldOf(dimension.slice(FIELD_PREFIX.length))
    : PLAIN[dimension as keyof typeof PLAIN];

export function lacks(dimension: Dimension): Sql {
  if (dimension === 'topic') return sql`len(topics) = 0`;
  return dimension === 'aspect'
    ? sql`coalesce(len(${termsHeld('aspect')}), 0) = 0`
    : sql`${singleOf(dimension)} IS NULL`;
}

/** A verdict's value, or null. One with several aspects gets a row for each. */
export const valueIn = (dimension: Exclude<Dimension, 'topic'>): Sql =>
  dimension === 'aspect'
    ? sql`unnest(CASE WHEN ${lacks(dimension)} THEN [NULL] ELSE list_distinct(${termsHeld('aspect')}) END)`
    : singleOf(dimension);

/** A misspelt column would match nothing, in silence. */
export async function checkField(snapshot: Snapshot, name: string): Promise<void> {
  const posts = snapshot.posts(snapshot.segmentsIn().reverse());
  const found = await snapshot.rows(
    sql`SELECT 1 FROM ${posts} WHERE fields IS NOT NULL AND ${fieldOf(name)} IS NOT NULL LIMIT 1`,
  );
  if (found.length === 0) throw new InputError(`${FIELD_PREFIX}${name}: no post that is kept has such a column`);
}

export async function hasField(snapshot: Snapshot, name: string, value: string): Promise<Sql> {
  await checkField(snapshot, name);
  return sql`lower(${fieldOf(name)}) = lower(${value})`;
}
