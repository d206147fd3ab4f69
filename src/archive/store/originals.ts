// The post that another one reposts, answers or quotes is its original. It need not be in the archive.
import { createHash } from 'node:crypto';
import { POINTER_FIELDS } from '../../formats/post.js';
import { joined, type Sql, sql, trusted } from './sql.js';

export type PointerField = (typeof POINTER_FIELDS)[number];

/** A typed `RT @name:` gives no id, so its original gets one that starts so, made of that name and the text. */
const TYPED = 'rt~';
/** Each who types it gets another short link, and may add to it. */
const WORDS = sql`regexp_replace(text, '(?s)^(\\S+\\s+\\S+\\s+\\S.*?)\\s*https?://.*', '\\1')`;
const TYPED_ID = sql`CASE WHEN repost_of.author IS NOT NULL THEN ${TYPED} || md5(lower(repost_of.author) || ${WORDS})[:16] END`;

/** Given the `keys` that are sought, it reads the text only if one of them needs that. */
export function originalId(field: PointerField, keys = [TYPED] as readonly string[]): Sql {
  const mayBeTyped = field === 'repost_of' && keys.some((key) => key.startsWith(TYPED));
  return mayBeTyped ? sql`coalesce(repost_of.id, ${TYPED_ID})` : trusted(`${field}.id`);
}

/** Tallies outlive a deleted original, so they know an id that is also a link only by its digest. */
export const originalKey = (id: string): string =>
  id.startsWith('at://') ? createHash('md5').update(id).digest('hex') : id;

const keyIn = (field: PointerField, id: Sql): Sql =>
  sql`CASE WHEN starts_with(${trusted(field)}.id, 'at://') THEN md5(${trusted(field)}.id) ELSE ${id} END`;

/** A list of the keys of a post's originals. */
export const ORIGINAL_KEYS = sql`[key FOR key IN [${joined(POINTER_FIELDS.map((field) => keyIn(field, originalId(field))))}] IF key IS NOT NULL]`;

/** As a test of one column it is made during the scan, and spares the rest of the other rows. */
export function pointsTo(field: PointerField, keys: readonly string[]): Sql {
  const id = originalId(field, keys);
  const key = keys.some((one) => /^[\da-f]{32}$/.test(one)) ? keyIn(field, id) : id;
  return sql`list_position([${joined(keys)}]::VARCHAR[], ${key}) > 0`;
}
