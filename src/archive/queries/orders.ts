// The orders that posts are listed in.
import { MINUTE_MS } from '../../duration.js';
import type { Segment } from '../store/manifest.js';
import { type Sql, sql } from '../store/sql.js';
import type { Selection } from './selection.js';

/** Beyond any time, score or count of followers, so that posts with none go last. */
const LAST = 1e18;

export const ORDERS = ['time', 'score', 'reach', 'engagement'] as const;

export interface Order {
  by: (typeof ORDERS)[number];
  isDescending: boolean;
}

/** A post's place in an order. */
export interface Place {
  rank: number;
  serial: number;
}

export const NEWEST_FIRST: Order = { by: 'time', isDescending: true };

const COLUMNS = { time: sql`created_at`, score: sql`value`, reach: sql`followers`, engagement: sql`engagement` };

export const signOf = ({ isDescending }: Order): number => (isDescending ? -1 : 1);

function rankOf(order: Order): Sql {
  const value = order.by === 'time' ? sql`epoch_ms(created_at)` : COLUMNS[order.by];
  return sql`coalesce(${signOf(order)} * ${value}::DOUBLE, ${LAST})`;
}

/** The rows with a `rank` and a `tie`, both to be read upwards. */
export const ranked = (rows: Sql, order: Order): Sql =>
  sql`(SELECT *, ${rankOf(order)} AS rank, ${signOf(order)} * serial AS tie FROM ${rows})`;

export function isAfter({ rank, serial }: Place, order: Order): Sql {
  const [own, other, sign] = [rankOf(order), sql`${String(rank)}::DOUBLE`, signOf(order)];
  return sql`if(${own} = ${other}, ${sign} * serial > ${sign * serial}, ${own} > ${other})`;
}

/** A test that the segments' posts up to a place pass. It is of one column, so it skips whole groups of rows. */
export function mayBeUpTo({ rank, serial }: Place, order: Order, segments: readonly Segment[]): Sql {
  const { by, isDescending } = order;
  const losesTies = segments.every((one) => (isDescending ? one.lastSerial < serial : one.firstSerial > serial));
  if (rank === LAST) return losesTies ? sql`${COLUMNS[by]} IS NOT NULL` : sql`true`;
  if (by === 'time' || Math.abs(rank) > Number.MAX_SAFE_INTEGER) return sql`true`;
  const value = signOf(order) * rank;
  const bound = by === 'score' ? sql`${String(value)}::DOUBLE` : value;
  return sql`${COLUMNS[by]} ${isDescending ? sql`>` : sql`<`}${losesTies ? sql`` : sql`=`} ${bound}`;
}

/** The lowest and the highest rank that a segment's posts may have. */
export function ranksIn({ from, to }: Segment, selection: Selection, { by, isDescending }: Order): number[] {
  if (by !== 'time' || from >= to || selection.isExcluded) return [-LAST, LAST];
  return (isDescending ? [-to, -from] : [from, to]).map((minute) => minute * MINUTE_MS);
}
