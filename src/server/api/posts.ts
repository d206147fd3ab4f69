import {
  countPosts,
  countUpTo,
  NEWEST_FIRST,
  ORDERS,
  type Order,
  type Place,
  pageOf,
} from '../../archive/queries/posts.js';
import { select } from '../../archive/queries/selection.js';
import { InputError } from '../../errors.js';
import type { Posts } from './answers.js';
import { choice, limit, sort, text, withDefault } from './parameters.js';
import { postsEverAsked, question } from './question.js';

const sorted = sort('-time', ORDERS);
export const POST_ORDER = { ...sorted, read: withDefault(sorted, NEWEST_FIRST).read };

/** It names its order, so that it cannot be used with another. */
const cursorOf = ({ by, isDescending }: Order, { rank, serial }: Place): string =>
  Buffer.from(JSON.stringify([by, isDescending, rank, serial])).toString('base64url');

function placeOf(cursor: string, order: Order): Place {
  const [, rank, serial] = /,([-+.\de]+),(\d{1,15})\]$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  const place = { rank: Number(rank), serial: Number(serial) };
  if (cursorOf(order, place) === cursor) return place;
  throw new InputError('cursor: expected the `next` of an earlier page with the same sort');
}

export const posts = question<Posts>()({
  about: 'The posts themselves, a page at a time. With no period, all that are kept.',
  takes: {
    sort: POST_ORDER,
    limit: limit(50, 1000),
    cursor: text('The next of the page before.'),
    format: choice('Exports every match.', ['json', 'csv', 'jsonl', 'parquet']),
  },
  isOfAllTime: true,
  async answer({ snapshot }, asked) {
    const { sort: order, limit, cursor } = asked;
    const [after, filter] = [cursor ? placeOf(cursor, order) : undefined, postsEverAsked(asked)];
    const selection = await select(snapshot, filter);
    const total = await countPosts(snapshot, filter, selection);
    const offset = after ? await countUpTo(snapshot, selection, order, after) : 0;
    if (total === 0 || limit === 0) return { total, offset, posts: [], next: null };
    const { posts, next } = await pageOf(snapshot, selection, order, limit, after);
    return { total, offset, posts, next: next ? cursorOf(order, next) : null };
  },
});
