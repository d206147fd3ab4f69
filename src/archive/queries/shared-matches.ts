// A page asks ten questions about one search, and again as posts arrive. The segments are searched once for them all.
import type { Query } from '../../topics/query.js';
import type { Snapshot } from '../snapshot.js';
import type { Manifest } from '../store/manifest.js';
import { sql } from '../store/sql.js';
import { forEachMatch, type Texts } from './matches.js';

const MOST = { searches: 8, serials: 500_000 };

/** By the statement, which names the files and the caller's topics. */
const remembered = new WeakMap<Manifest, Map<string, Promise<number[][]>>>();

export async function matchesIn(snapshot: Snapshot, texts: Texts, queries: readonly Query[]): Promise<number[][]> {
  const serials = queries.map((): number[] => []);
  await forEachMatch(snapshot, texts, queries, ({ serial }, place) => serials[place].push(serial));
  return serials;
}

/** For each query, the serials of the rows that match it, and maybe of some that have been removed since. */
export async function sharedMatches(snapshot: Snapshot, texts: Texts, queries: readonly Query[]): Promise<number[][]> {
  const { manifest } = snapshot;
  if (texts.segments.length === 0 || queries.length === 0) return matchesIn(snapshot, texts, queries);
  const known = remembered.get(manifest) ?? new Map<string, Promise<number[][]>>();
  remembered.set(manifest, known);
  const key = JSON.stringify([queries, texts.rows(texts.segments).statement()]);
  const searchStored = async (): Promise<number[][]> => {
    const rows: Texts['rows'] = (among) => sql`(FROM ${texts.rows(among)} WHERE serial < ${manifest.nextSerial})`;
    const finding = matchesIn(snapshot, { ...texts, rows }, queries);
    known.set(key, finding);
    if (known.size > MOST.searches) known.delete([...known.keys()][0]);
    const found = await finding;
    if (found.reduce((sum, { length }) => sum + length, 0) > MOST.serials) known.delete(key);
    return found;
  };
  // Whoever asked first may have left.
  const stored = await (known.get(key)?.catch(searchStored) ?? searchStored());
  const recent = await matchesIn(snapshot, { ...texts, segments: [] }, queries);
  return stored.map((serials, place) => serials.concat(recent[place]));
}
