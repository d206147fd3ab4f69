// Finds, in the segments' files of words, the posts that may match a query.
import { authorIndexKey, indexKeyOf } from '../../topics/post-keys.js';
import type { Query } from '../../topics/query.js';
import { keysOfTerm } from '../../topics/word-keys.js';
import type { Snapshot } from '../snapshot.js';
import type { Segment } from '../store/manifest.js';
import { scanOf } from '../store/parquet.js';
import { isIndexed, serialsOf } from '../store/segment-index.js';
import { anyOf, type Sql, sql } from '../store/sql.js';
import { LAST_CHARACTER } from '../store/traces.js';

const MOST_KEYS = 100;
/** Each statement's rows are held at once. */
const SEGMENTS_AT_ONCE = 25;
/** A list of more of a segment's posts costs more than it spares. */
const LARGEST_SHARE = 0.25;
/** The lists go into one statement, before any filter thins them, and DuckDB's memory takes only a few million. */
const MOST_SERIALS = 1_000_000;

interface Key {
  key: string;
  isPrefix?: boolean;
}

/** What a post must have. All of nothing is what any post has. */
type Need = Key | { all: Need[] } | { any: Need[] };

const NOTHING: Need = { all: [] };

function allAmong(needs: Need[]): Need {
  const all = needs.filter((need) => need !== NOTHING);
  return all.length > 0 ? { all } : NOTHING;
}

const anyAmong = (any: Need[]): Need => (any.includes(NOTHING) ? NOTHING : { any });

function needOf(query: Query, keys: Key[]): Need {
  const having = (key: string, isPrefix = false): Need =>
    key && keys.length < MOST_KEYS ? keys[keys.push({ key, isPrefix }) - 1] : NOTHING;
  if (query.kind === 'not') return NOTHING;
  if (query.kind === 'fact')
    return query.key.startsWith('from:') ? having(authorIndexKey(query.key.slice(5))) : NOTHING;
  if (query.kind === 'term')
    return allAmong(
      keysOfTerm(query.text).map((spellings, at, { length }) =>
        anyAmong(spellings.map((key) => having(indexKeyOf(key), query.isPrefix && at === length - 1))),
      ),
    );
  return (query.kind === 'or' ? anyAmong : allAmong)(query.operands.map((operand) => needOf(operand, keys)));
}

const testOf = ({ key, isPrefix }: Key): Sql =>
  isPrefix ? sql`(key >= ${key} AND key <= ${key + LAST_CHARACTER})` : sql`key = ${key}`;

interface Row {
  filename: string;
  key: string;
  gaps: string;
}

/** A serial may come several times. */
function meeting(need: Need, segment: Segment, rows: readonly Row[]): number[] {
  if ('key' in need)
    return rows
      .filter(({ key }) => (need.isPrefix ? key.startsWith(need.key) : key === need.key))
      .flatMap(({ gaps }) => serialsOf(segment, gaps));
  if ('any' in need) return need.any.flatMap((one) => meeting(one, segment, rows));
  return need.all
    .map((one) => meeting(one, segment, rows))
    .sort((a, b) => a.length - b.length)
    .reduce((fewer, more) => {
      const kept = new Set(fewer);
      return more.filter((serial) => kept.has(serial));
    });
}

/** For each segment whose words can tell, the serials of the posts that may match. Some may have been removed since. */
export async function lookUp(
  snapshot: Snapshot,
  segments: readonly Segment[],
  query: Query,
  mostSerials = MOST_SERIALS,
): Promise<Map<Segment, number[]>> {
  const keys: Key[] = [];
  const need = needOf(query, keys);
  const indexed = need === NOTHING ? [] : segments.filter(isIndexed);
  const found = new Map<Segment, number[]>();
  let room = mostSerials;
  for (let at = 0; at < indexed.length; at += SEGMENTS_AT_ONCE) {
    snapshot.signal?.throwIfAborted();
    const lot = indexed.slice(at, at + SEGMENTS_AT_ONCE);
    const files = lot.map(({ words }) => words);
    const rows = await snapshot.session.rows<Row>(
      sql`SELECT filename, key, gaps FROM ${scanOf(snapshot.folder, files)} WHERE ${anyOf(keys.map(testOf))}`,
    );
    for (const segment of lot) {
      const own = rows.filter(({ filename }) => filename.endsWith(segment.words.name));
      const serials = meeting(need, segment, own);
      if (serials.length > Math.min(room, LARGEST_SHARE * segment.count)) continue;
      found.set(segment, serials);
      room -= serials.length;
    }
  }
  return found;
}
