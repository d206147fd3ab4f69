// A removal stands for all of someone's posts up to a time. It travels as the delete of an id that no post has.
import { hash } from 'node:crypto';
import { InputError } from '../errors.js';
import { removedAccountOf } from '../formats/shapes/bluesky.js';
import type { Snapshot } from './snapshot.js';
import { type Sql, sql, union } from './store/sql.js';

export interface Removal {
  /** A Bluesky account. */
  did?: string;
  /** The digest of an author's name, so that erasing does not spread it. */
  digest?: string;
  untilMs: number;
  isResync: boolean;
}

/** Whatever its case, and with or without its `@`. */
export function digestOf(author: string): string {
  // Letter by letter, as DuckDB does it.
  const name = [...author.trim().replace(/^@+/, '')].map((letter) => [...letter.toLowerCase()][0]).join('');
  return name && hash('md5', name);
}

export function erasureId(author: string, untilMs: number): string {
  const digest = digestOf(author);
  if (digest === '') throw new InputError('name the author to erase');
  return `moodwire:erase:${digest}#${untilMs}`;
}

export function removalOf(id: string): Removal | undefined {
  const [, digest, untilMs] = /^moodwire:erase:([\da-f]{32})#(\d+)$/.exec(id) ?? [];
  return digest ? { digest, untilMs: Number(untilMs), isResync: false } : removedAccountOf(id);
}

const SHAPE = sql`'[{"did": "VARCHAR", "digest": "VARCHAR", "untilMs": "BIGINT", "isResync": "BOOLEAN"}]'`;

/**
 * The ids to delete. An author's include the reposts of their words, and those posts of theirs that others point to,
 * whether or not they are kept.
 */
export function removedIds(
  snapshot: Snapshot,
  removals: readonly Removal[],
): Promise<{ id: string; isKept: boolean }[]> {
  const wanted = sql`(SELECT unnest(from_json(${JSON.stringify(removals)}::VARCHAR, ${SHAPE}), recursive := true))`;
  const posts = snapshot.posts(snapshot.segmentsIn());
  const ofAccounts = sql`SELECT id, true AS is_kept FROM ${posts} SEMI JOIN ${wanted}
    ON split_part(id, '/', 3) = did AND epoch_ms(if(isResync, greatest(created_at, edited_at), created_at)) <= untilMs
    WHERE starts_with(id, 'at://')`;
  const isNamed = (author: Sql): Sql => sql`md5(lower(ltrim(${author}, '@'))) = digest`;
  const ofAuthors = sql`SELECT post.id AS id, post.id = own AS is_kept FROM (
      SELECT id AS own, if(excluded = 'future', 0, epoch_ms(created_at)) AS at_ms, unnest(
        [{id: id, author: author}, {id: id, author: repost_of.author}, repost_of, reply_to, quote_of]) AS post
      FROM ${snapshot.shown(posts)}) SEMI JOIN ${wanted} ON ${isNamed(sql`post.author`)} AND at_ms <= untilMs
    WHERE post.id IS NOT NULL`;
  const selects = [
    ...(removals.some(({ did }) => did) ? [ofAccounts] : []),
    ...(removals.some(({ digest }) => digest) ? [ofAuthors] : []),
  ];
  return snapshot.rows(sql`SELECT id, bool_or(is_kept) AS "isKept" FROM ${union(selects)} GROUP BY id`);
}
