import { NEWEST_FIRST, ORDERS, type Order, type Place } from '../../archive/queries/orders.js';
import { pageOf } from '../../archive/queries/pages.js';
import { countPosts, countUpTo } from '../../archive/queries/posts.js';
import { select } from '../../archive/queries/selection.js';
import { InputError } from '../../errors.js';
import type { Answers, Posts } from './answers.js';
import { choice, limit, sort, text, type Values, withDefault } from './parameters.js';
import { type Asked, postsEverAsked, question } from './question.js';
import type { Scope } from './scope.js';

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

const PAGING = { sort: POST_ORDER, limit: limit(50, 1000), cursor: text('The next of the page before.') };

async function pageAsked(
  { snapshot }: Scope,
  asked: Asked & Values<typeof PAGING>,
): Promise<Pick<Posts, 'posts' | 'next'>> {
  const { sort: order, limit, cursor } = asked;
  const after = cursor ? placeOf(cursor, order) : undefined;
  const { posts, next } = await pageOf(snapshot, postsEverAsked(asked), order, limit, after);
  return { posts, next: next ? cursorOf(order, next) : null };
}

export const postsPage = question<Answers['posts/page']>()({
  about: 'A page of posts without their total, for which a search would have to read them all.',
  takes: PAGING,
  isOfAllTime: true,
  answer: pageAsked,
});

export const posts = question<Posts>()({
  about: 'The posts themselves, a page at a time. With no period, all that are kept.',
  takes: { ...PAGING, format: choice('Exports every match.', ['json', 'csv', 'jsonl', 'parquet']) },
  isOfAllTime: true,
  async answer(scope, asked) {
    const { snapshot } = scope;
    const { sort: order, cursor } = asked;
    const [after, filter] = [cursor ? placeOf(cursor, order) : undefined, postsEverAsked(asked)];
    const selection = await select(snapshot, filter);
    const total = await countPosts(snapshot, filter, selection);
    const offset = after ? await countUpTo(snapshot, selection, order, after) : 0;
    return { total, offset, ...(total === 0 ? { posts: [], next: null } : await pageAsked(scope, asked)) };
  },
});
