// A page asks ten questions about one search, and again as posts arrive. The segments are searched once for them all.
import type { Query } from '../../topics/query.js';
import type { Snapshot } from '../snapshot.js';
import type { Manifest } from '../store/manifest.js';
import { type Sql, sql } from '../store/sql.js';
import { forEachMatch } from './matches.js';

const MOST = { searches: 8, serials: 500_000 };

/** By the statement, which names the files and the caller's topics. */
const remembered = new WeakMap<Manifest, Map<string, Promise<number[][]>>>();

async function matchesIn(snapshot: Snapshot, rows: Sql, queries: readonly Query[]): Promise<number[][]> {
  const serials = queries.map((): number[] => []);
  await forEachMatch(snapshot, rows, queries, ({ serial }, place) => serials[place].push(serial));
  return serials;
}

/** For each query, the serials of the rows that match it, and maybe of some that have been removed since. */
export async function sharedMatches(snapshot: Snapshot, rows: Sql, queries: readonly Query[]): Promise<number[][]> {
  const { manifest } = snapshot;
  if (manifest.segments.length === 0 || queries.length === 0) return matchesIn(snapshot, rows, queries);
  const known = remembered.get(manifest) ?? new Map<string, Promise<number[][]>>();
  remembered.set(manifest, known);
  const key = JSON.stringify([queries, rows.statement()]);
  const searchStored = async (): Promise<number[][]> => {
    const finding = matchesIn(snapshot, sql`(FROM ${rows} WHERE serial < ${manifest.nextSerial})`, queries);
    known.set(key, finding);
    if (known.size > MOST.searches) known.delete([...known.keys()][0]);
    const found = await finding;
    if (found.reduce((sum, { length }) => sum + length, 0) > MOST.serials) known.delete(key);
    return found;
  };
  // Whoever asked first may have left.
  const stored = await (known.get(key)?.catch(searchStored) ?? searchStored());
  const recent = await matchesIn(snapshot, sql`(FROM ${rows} WHERE serial >= ${manifest.nextSerial})`, queries);
  return stored.map((serials, place) => serials.concat(recent[place]));
}
