import { Counts } from '../../panes/counts.js';
import { LABELS, type Label } from '../../scoring/verdict.js';
import type { Snapshot } from '../snapshot.js';
import type { Span } from '../store/manifest.js';
import { joined, sql, trusted } from '../store/sql.js';
import { authorKey } from './dimensions.js';
import { type Filter, type PostFilter, select, verdictsIn } from './selection.js';

export interface AuthorRow {
  author: string;
  posts: number;
  /** The most that any of the posts gives. */
  followers: number | null;
  reach: number | null;
  net: number | null;
}

/** By topic: of those given, or of every one. */
export async function authorCounts(
  snapshot: Snapshot,
  span: Span,
  topics: readonly string[] | undefined,
  filter: Filter,
): Promise<Map<string, number>> {
  const rows = await snapshot.rows<{ topic: string; authors: number }>(
    sql`SELECT topic, count(DISTINCT ${authorKey()}) AS authors FROM ${await verdictsIn(snapshot, span, topics, filter)} WHERE author IS NOT NULL GROUP BY topic`,
  );
  return new Map(rows.map(({ topic, authors }) => [topic, authors]));
}

export async function leadingAuthors(
  snapshot: Snapshot,
  filter: PostFilter,
  by: 'posts' | 'reach',
  limit: number,
): Promise<{ total: number; authors: AuthorRow[] }> {
  const verdicts = sql`(FROM ${(await select(snapshot, filter)).rows()} WHERE author IS NOT NULL)`;
  const rank = by === 'posts' ? sql`count(*)` : sql`sum(followers::DOUBLE)`;
  // Ranking first keeps the table of all authors narrow.
  const rows = await snapshot.rows<Omit<AuthorRow, 'net'> & Record<Label | 'total', number>>(sql`
    WITH ranks AS MATERIALIZED (SELECT ${authorKey()} AS name, ${rank} AS rank FROM ${verdicts} GROUP BY name),
      leaders AS (FROM ranks ORDER BY rank DESC NULLS LAST, name LIMIT ${Math.max(1, limit)})
    SELECT min(author) AS author, count(*) AS posts, max(followers) AS followers, sum(followers::DOUBLE) AS reach,
      ${joined(LABELS.map((label) => sql`count(*) FILTER (side = ${label}) AS ${trusted(label)}`))},
      (SELECT count(*) FROM ranks) AS total
    FROM ${verdicts} JOIN leaders ON ${authorKey()} = name GROUP BY name, rank ORDER BY rank DESC NULLS LAST, name`);
  const authors = rows.slice(0, limit).map(({ total, positive, neutral, negative, unscored, ...author }) => ({
    ...author,
    net: new Counts(positive, neutral, negative, unscored).net,
  }));
  return { total: rows[0]?.total ?? 0, authors };
}
