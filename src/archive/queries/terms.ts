import { type Snapshot, within } from '../snapshot.js';
import type { Span } from '../store/manifest.js';
import { joined, type Sql, sql, union } from '../store/sql.js';
import { type TermKind, termTallies, verdictsAmong } from '../store/tallies.js';

/** It takes about so many to tell the product itself from its parts. */
const FEWEST_ASPECTS = 30;

export interface TermRow {
  topic: string;
  kind: TermKind;
  term: string;
  positive: number;
  neutral: number;
  negative: number;
  posts: number;
}

/** Rows of `topic`, `kind`, `term`, `side` and `posts`, to be summed. Only the segments at the span's ends are read post by post. */
export function termRows(snapshot: Snapshot, span: Span, topics: readonly string[], kinds: readonly TermKind[]): Sql {
  const segments = snapshot.segmentsIn(span);
  const whole = segments.filter(({ from, to }) => from >= span.from && to <= span.to);
  const cut = segments.filter((segment) => !whole.includes(segment));
  const isWanted = sql`topic IN (${joined(topics)})`;
  // A cut segment's removed posts are read with the rest of it, and so are taken out in the same way.
  const missing = union([sql`FROM recent`, sql`FROM ${snapshot.stored(cut)}`]);
  const posts = sql`(FROM ${snapshot.corrections(missing)} WHERE ${within(span)})`;
  return union([
    ...termTallies(verdictsAmong(posts, topics), kinds, sql`weight`),
    ...snapshot.from(
      whole.map(({ terms }) => terms),
      sql`${isWanted} AND kind IN (${joined(kinds)})`,
    ),
  ]);
}

/** For each topic and kind, the terms that lead on either side, or in all. An aspect is on the side that has more of its posts. */
export function leadingTerms(
  snapshot: Snapshot,
  span: Span,
  topics: readonly string[],
  kinds: readonly TermKind[],
  limit: number,
): Promise<TermRow[]> {
  const postsOf = (side: string): Sql => sql`coalesce(sum(posts) FILTER (side = ${side}), 0)::BIGINT`;
  const leads = (count: Sql): Sql =>
    sql`(${count} > 0 AND row_number() OVER (PARTITION BY topic, kind ORDER BY ${count} DESC, term) <= CASE kind WHEN 'aspect' THEN ${Math.max(limit, FEWEST_ASPECTS)} ELSE ${limit} END)`;
  const on = (side: Sql, other: Sql): Sql =>
    sql`CASE WHEN kind <> 'aspect' OR ${side} > ${other} THEN ${side} ELSE 0 END`;
  return snapshot.rows<TermRow>(sql`FROM (
      SELECT topic, kind, term, ${postsOf('positive')} AS positive, ${postsOf('neutral')} AS neutral,
        ${postsOf('negative')} AS negative, sum(posts)::BIGINT AS posts
      FROM ${termRows(snapshot, span, topics, kinds)} GROUP BY topic, kind, term)
    QUALIFY ${leads(on(sql`positive`, sql`negative`))} OR ${leads(on(sql`negative`, sql`positive`))}
      OR (kind IN ('lang', 'emotion') AND posts > 0)
    ORDER BY term`);
}
