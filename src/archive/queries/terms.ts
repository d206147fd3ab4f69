import { type Snapshot, within } from '../snapshot.js';
import type { Span } from '../store/manifest.js';
import { joined, type Sql, sql, union } from '../store/sql.js';
import { type TermKind, termColumns, termTallies, verdictsAmong } from '../store/tallies.js';
import { type Filter, isFiltered, verdictsIn } from './selection.js';
import { wordingsOf } from './wordings.js';

/** It takes about so many to tell the product itself from its parts. */
const FEWEST_ASPECTS = 30;

export const RANKED_KINDS: readonly TermKind[] = ['driver', 'hashtag', 'aspect'];

export interface TermRow {
  topic: string;
  kind: TermKind;
  term: string;
  positive: number;
  neutral: number;
  negative: number;
  posts: number;
}

/** With the different texts on each side, by which terms are ranked. In a large period they are estimates. */
export interface RankedTerm extends Omit<TermRow, 'neutral' | 'posts'> {
  positive_texts: number;
  negative_texts: number;
}

/** Rows of `topic`, `kind`, `term`, `side` and `posts`, to be summed. Only the segments at the span's ends are read post by post. */
export function termRows(snapshot: Snapshot, span: Span, topics: readonly string[], kinds: readonly TermKind[]): Sql {
  const segments = snapshot.segmentsIn(span);
  const whole = segments.filter(({ from, to }) => from >= span.from && to <= span.to);
  const cut = segments.filter((segment) => !whole.includes(segment));
  const isWanted = sql`topic IN (${joined(topics)})`;
  // A cut segment's removed posts are read with the rest of it, and so are taken out in the same way.
  const posts = sql`(FROM ${snapshot.corrections(cut, topics)} WHERE ${within(span)})`;
  return union([
    ...termTallies(verdictsAmong(posts, topics), kinds, sql`weight`),
    ...snapshot.from(
      whole.map(({ terms }) => terms),
      sql`${isWanted} AND kind IN (${joined(kinds)})`,
    ),
  ]);
}

/** The same of the posts that pass a filter, which no tally tells apart. */
async function termRowsOf(
  snapshot: Snapshot,
  span: Span,
  topics: readonly string[],
  kinds: readonly TermKind[],
  filter: Filter,
): Promise<Sql> {
  if (!isFiltered(filter)) return termRows(snapshot, span, topics, kinds);
  return sql`(WITH passing AS MATERIALIZED (SELECT serial, minute, topic, side, ${termColumns(kinds)} FROM ${await verdictsIn(snapshot, span, topics, filter)})
    FROM ${union(termTallies(sql`passing`, kinds))})`;
}

const summed = (count: Sql, side: string): Sql => sql`coalesce(sum(${count}) FILTER (side = ${side}), 0)`;

const bySide = (rows: Sql): Sql =>
  sql`(SELECT topic, kind, term, ${summed(sql`posts`, 'positive')}::BIGINT AS positive,
      ${summed(sql`posts`, 'neutral')}::BIGINT AS neutral, ${summed(sql`posts`, 'negative')}::BIGINT AS negative,
      sum(posts)::BIGINT AS posts
    FROM ${rows} GROUP BY topic, kind, term)`;

/** Every term of kinds that have few, the commonest first. */
export const allTerms = async (
  snapshot: Snapshot,
  span: Span,
  topic: string,
  kinds: readonly TermKind[],
  filter: Filter,
): Promise<TermRow[]> =>
  snapshot.rows(
    sql`FROM ${bySide(await termRowsOf(snapshot, span, [topic], kinds, filter))} WHERE posts > 0 ORDER BY posts DESC, term`,
  );

/** For each topic and kind, the terms that the most different texts use on either side. */
export async function leadingTerms(
  snapshot: Snapshot,
  span: Span,
  topics: readonly string[],
  kinds: readonly TermKind[],
  limit: number,
  filter: Filter,
): Promise<RankedTerm[]> {
  const { rows, share } = await wordingsOf(snapshot, span, topics, kinds, filter);
  // A term that the sample missed ranks below those that it met, and among its like by posts.
  const texts = (posts: Sql, seen: Sql): Sql => sql`least(${posts}, greatest(${seen}, 0.5) / ${share})::DOUBLE`;
  const leads = (posts: Sql, different: Sql): Sql =>
    sql`(${posts} > 0 AND row_number() OVER (PARTITION BY topic, kind ORDER BY ${different} DESC, ${posts} DESC, term)
      <= CASE kind WHEN 'aspect' THEN ${Math.max(limit, FEWEST_ASPECTS)} ELSE ${limit} END)`;
  return snapshot.rows<RankedTerm>(sql`
    SELECT topic, kind, term, positive, negative, ${texts(sql`positive`, sql`seen.praising`)} AS positive_texts,
      ${texts(sql`negative`, sql`seen.blaming`)} AS negative_texts
    FROM ${bySide(await termRowsOf(snapshot, span, topics, kinds, filter))} LEFT JOIN (
      SELECT topic, kind, term, ${summed(sql`texts`, 'positive')} AS praising, ${summed(sql`texts`, 'negative')} AS blaming
      FROM ${rows} GROUP BY topic, kind, term) AS seen USING (topic, kind, term)
    QUALIFY ${leads(sql`positive`, sql`positive_texts`)} OR ${leads(sql`negative`, sql`negative_texts`)}
    ORDER BY term`);
}
