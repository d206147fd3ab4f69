// What the questions about wording share. They find their candidates in a sample, and then count them over every post.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { countPosts } from '../../archive/queries/posts.js';
import { type PostFilter, select } from '../../archive/queries/selection.js';
import type { Snapshot } from '../../archive/snapshot.js';
import { type Sql, sql } from '../../archive/store/sql.js';
import { InputError } from '../../errors.js';
import { whole } from '../../wording.js';

const SAMPLE_POSTS = 4000;
const MOST_POSTS = 2_000_000;
const POSTS_PER_TURN = 500;

export interface SampledPost {
  serial: number;
  text: string;
  lang: string | null;
  repost: boolean | null;
}

export interface Sampled {
  /** All the posts that pass the filter. */
  rows: Sql;
  posts: number;
  /** In a random order that is the same every time. */
  sample: SampledPost[];
}

export async function sampled(snapshot: Snapshot, filter: PostFilter): Promise<Sampled> {
  const selection = await select(snapshot, filter);
  const posts = await countPosts(snapshot, filter, selection);
  if (posts > MOST_POSTS)
    throw new InputError(
      `The wording of over ${whole(MOST_POSTS)} posts is not read at once; choose a shorter period.`,
    );
  const [rows, lot] = [selection.rows(), sql`hash(hash(id), 'wording')`];
  // Drawing first spares sorting every text.
  const isDrawn =
    posts > SAMPLE_POSTS
      ? sql`serial IN (SELECT serial FROM ${rows} ORDER BY ${lot} LIMIT ${SAMPLE_POSTS})`
      : sql`true`;
  const statement = sql`SELECT serial, text, lang, repost FROM ${rows} WHERE ${isDrawn} ORDER BY ${lot}`;
  return { rows, posts, sample: posts > 0 ? await snapshot.rows(statement) : [] };
}

/** One text posted many times says no more than it does once. */
export const distinct = (posts: readonly SampledPost[]): SampledPost[] => [
  ...new Map(posts.map((post) => [post.text, post])).values(),
];

/** Lets scoring and other requests go on in between. */
export async function inTurns(
  sample: readonly SampledPost[],
  take: (post: SampledPost, place: number) => void,
): Promise<void> {
  for (const [place, post] of sample.entries()) {
    if (place % POSTS_PER_TURN === 0) await nextTurn();
    take(post, place);
  }
}
