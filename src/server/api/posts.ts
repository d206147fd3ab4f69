import { EMOTIONS } from '../../analysis/scored-post.js';
import { countPosts, type Order, type Place, pageOf, recordsOf } from '../../archive/queries/posts.js';
import { type PostFilter, select } from '../../archive/queries/selection.js';
import { InputError } from '../../errors.js';
import { LABELS } from '../../topics/topic.js';
import type { Posts } from './answers.js';
import { choiceOf, limitOf, sortOf, switchOf } from './parameters.js';
import { periodIfGiven } from './periods.js';
import { type Scope, topicOf } from './scope.js';

const LIMITS = { usual: 50, most: 1000 };

async function textOf({ snapshot }: Scope, id: string | undefined): Promise<string | undefined> {
  if (id === undefined) return undefined;
  const [post] = await recordsOf(snapshot, [id]);
  if (!post) throw new InputError('copies_of: expected the id of a post that is kept');
  return post.text;
}

export async function filterOf(scope: Scope, query: URLSearchParams): Promise<PostFilter> {
  const text = (name: string): string | undefined => query.get(name)?.trim() || undefined;
  if (query.has('aspect_label') && !text('aspect')) throw new InputError('aspect_label: expected an aspect with it');
  return {
    span: await periodIfGiven(scope, query),
    topic: topicOf(scope, query),
    label: choiceOf(query, 'label', LABELS),
    q: text('q'),
    copiesOf: await textOf(scope, text('copies_of')),
    aspect: text('aspect'),
    aspectLabel: choiceOf(query, 'aspect_label', LABELS),
    driver: text('driver')?.toLowerCase(),
    hashtag: text('hashtag')?.replace(/^#?/, '#'),
    author: text('author'),
    lang: text('lang')?.toLowerCase(),
    emotion: choiceOf(query, 'emotion', EMOTIONS),
    ids: query.has('id') ? query.getAll('id') : undefined,
    isReviewed: switchOf(query, 'reviewed'),
    isExcluded: switchOf(query, 'excluded'),
  };
}

export const orderOf = (query: URLSearchParams): Order =>
  sortOf(query.get('sort') ?? '-time', ['time', 'score', 'reach']);

/** It names its order, so that it cannot be used with another. */
const cursorOf = ({ by, isDescending }: Order, { rank, serial }: Place): string =>
  Buffer.from(JSON.stringify([by, isDescending, rank, serial])).toString('base64url');

function placeOf(cursor: string, order: Order): Place {
  const [, rank, serial] = /,([-+.\de]+),(\d{1,15})\]$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  const place = { rank: Number(rank), serial: Number(serial) };
  if (cursorOf(order, place) === cursor) return place;
  throw new InputError('cursor: expected the `next` of an earlier page with the same sort');
}

export async function postsOf(scope: Scope, query: URLSearchParams): Promise<Posts> {
  const { snapshot } = scope;
  const [order, limit, cursor] = [orderOf(query), limitOf(query, LIMITS.usual, LIMITS.most), query.get('cursor')];
  const after = cursor ? placeOf(cursor, order) : undefined;
  const filter = await filterOf(scope, query);
  const selection = await select(snapshot, filter);
  const total = await countPosts(snapshot, filter, selection);
  if (total === 0 || limit === 0) return { total, posts: [], next: null };
  const { posts, next } = await pageOf(snapshot, selection, order, limit, after);
  return { total, posts, next: next ? cursorOf(order, next) : null };
}
