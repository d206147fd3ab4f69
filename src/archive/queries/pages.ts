// A page of posts, for which no more segments and texts are read than it takes.
import type { ScoredRecord } from '../../task/scored-record.js';
import type { Snapshot } from '../snapshot.js';
import type { Segment } from '../store/manifest.js';
import { allOf, type Sql, sql } from '../store/sql.js';
import { isAfter, mayBeUpTo, type Order, type Place, ranked, ranksIn, signOf } from './orders.js';
import { recordsAt } from './records.js';
import { type PostFilter, select } from './selection.js';

/** Each lot of segments has a cost of its own, so it has up to so many for each one that was read before. */
const GROWTH = 4;
/** A search tries so many of the first posts for each one that it needs, which is enough for a common word. */
const TRIED_A_POST = 40;

/** The first places after `after`. The last that has been found so far bounds what is read of the next lot. */
async function placesOf(
  snapshot: Snapshot,
  filter: PostFilter,
  order: Order,
  count: number,
  after?: Place,
): Promise<Place[]> {
  const unsearched = await select(snapshot, { ...filter, q: undefined, copiesOf: undefined });
  const [sign, { nextSerial }] = [signOf(order), snapshot.manifest];
  const ranks = (segment: Segment): number[] => ranksIn(segment, unsearched, order);
  const segments = unsearched.segments
    .filter((segment) => !after || ranks(segment)[1] >= after.rank)
    .sort((a, b) => ranks(a)[0] - ranks(b)[0] || sign * (a.firstSerial - b.firstSerial));
  const isLeft = after ? isAfter(after, order) : sql`true`;
  const leading = (rows: Sql, limit: number, offset = 0): Promise<Place[]> =>
    snapshot.rows(
      sql`SELECT rank, serial FROM ${ranked(rows, order)} WHERE ${isLeft} ORDER BY rank, tie LIMIT ${limit} OFFSET ${offset}`,
    );
  const placesIn = async (lot: Segment[], tests: Sql[], last?: Place): Promise<Place[]> => {
    const test = allOf([...tests, isLeft, ...(last ? [sql`NOT ${isAfter(last, order)}`] : [])]);
    return leading((await select(snapshot, filter, { segments: lot, test })).rows(), count);
  };

  const first = segments.slice(0, 1);
  const isSearch = (filter.q ?? filter.copiesOf) !== undefined;
  const [tried] = isSearch ? await leading(unsearched.rows(first), 1, TRIED_A_POST * count) : [];
  let places = tried ? await placesIn(first, [], tried) : [];
  if (places.length < count) places = await placesIn(first, []);
  for (let taken = first.length; taken < segments.length; ) {
    const last = places.at(count - 1);
    // At the rate so far, and a little more.
    const likely = last ? segments.length : Math.ceil(taken * ((1.25 * count) / places.length - 1));
    const lot = segments
      .slice(taken, taken + Math.min(GROWTH * taken, order.by === 'time' ? likely : segments.length))
      .filter((segment) => !last || ranks(segment)[0] <= last.rank);
    if (lot.length === 0) break;
    // The recent posts came with the first lot.
    const tests = [sql`serial < ${nextSerial}`, ...(last ? [mayBeUpTo(last, order, lot)] : [])];
    // A topic's copied posts may come with several.
    const found = new Map([...places, ...(await placesIn(lot, tests, last))].map((place) => [place.serial, place]));
    places = [...found.values()].sort((a, b) => a.rank - b.rank || sign * (a.serial - b.serial)).slice(0, count);
    taken += lot.length;
  }
  return places;
}

export async function pageOf(
  snapshot: Snapshot,
  filter: PostFilter,
  order: Order,
  limit: number,
  after?: Place,
): Promise<{ posts: ScoredRecord[]; next: Place | undefined }> {
  const places = limit > 0 ? await placesOf(snapshot, filter, order, limit + 1, after) : [];
  const page = places.slice(0, limit);
  return {
    posts: await recordsAt(snapshot, page, filter.topic),
    next: places.length > limit ? page.at(-1) : undefined,
  };
}
