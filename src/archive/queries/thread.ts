import { ALL_POSTS } from '../../topics/topic.js';
import type { Snapshot } from '../snapshot.js';
import { compareBytes, mayHold } from '../store/id-keys.js';
import type { Segment } from '../store/manifest.js';
import { originalKey, pointsTo } from '../store/originals.js';
import { type Sql, sql, union } from '../store/sql.js';
import { segmentsPointingTo } from './pointing.js';

/** Each step up or down is a question to the archive. */
const MOST = { posts: 200, steps: 25 };

export interface ThreadRow {
  id: string;
  author: string | null;
  createdMs: number;
  text: string;
  url: string | null;
  parent: string | null;
}

const COLUMNS = sql`id, author, created_at, text, url, repost_of, reply_to, quote_of, quoted`;

/** Own accounts' posts are in no topic, so they are asked for beside those that the snapshot shows. */
function postsWhere(snapshot: Snapshot, segments: readonly Segment[], test: Sql): Promise<ThreadRow[]> {
  const sources = [snapshot.posts(segments), snapshot.ownPosts(segments, snapshot.history.topicNames)];
  const rows = union(sources.map((source) => sql`SELECT ${COLUMNS} FROM ${source} WHERE ${test}`));
  return snapshot.rows(sql`SELECT DISTINCT id, author, epoch_ms(created_at) AS "createdMs", text, url, reply_to.id AS parent
    FROM ${snapshot.shown(rows)} ORDER BY "createdMs", id LIMIT ${MOST.posts + 1}`);
}

/** What a post answers, step by step, then the post, and all that answers it. Oldest first. It need not be kept itself. */
export async function threadOf(snapshot: Snapshot, id: string): Promise<{ posts: ThreadRow[]; isWhole: boolean }> {
  const { segments } = snapshot.manifest;
  const found = new Map<string, ThreadRow>();
  let above: string | null | undefined = id;
  for (let step = 0; above && !found.has(above) && step < MOST.steps; step++) {
    const holders: Segment[] = mayHold(segments, { leastId: above, greatestId: above });
    const post: ThreadRow | undefined = (await postsWhere(snapshot, holders, sql`id = ${above}`)).at(0);
    if (post) found.set(post.id, post);
    above = post?.parent;
  }
  let below = [id];
  for (let step = 0; below.length > 0 && found.size < MOST.posts && step < MOST.steps; step++) {
    const keys = below.map(originalKey);
    const holders = await segmentsPointingTo(snapshot, segments, ALL_POSTS, keys);
    const replies = await postsWhere(snapshot, holders, pointsTo('reply_to', keys));
    const fresh = replies.filter((reply) => !found.has(reply.id)).slice(0, MOST.posts - found.size);
    for (const reply of fresh) found.set(reply.id, reply);
    below = fresh.map((reply) => reply.id);
  }
  const posts = [...found.values()].sort((a, b) => a.createdMs - b.createdMs || compareBytes(a.id, b.id));
  return { posts, isWhole: below.length === 0 && (!above || found.has(above)) };
}
