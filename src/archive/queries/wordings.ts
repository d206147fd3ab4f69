// How many different texts use a term. One post that is reposted or copied a thousand times is still one opinion.
import { type Snapshot, within } from '../snapshot.js';
import { overlaps, type Span } from '../store/manifest.js';
import { anyOf, type Sql, sql, union } from '../store/sql.js';
import { mayHaveTerms, type TermKind, termColumns, termsOf } from '../store/tallies.js';
import { type Filter, isFiltered, selectAmong } from './selection.js';
import { roughCountIn, totalIn } from './totals.js';

const MOST_POSTS = 100_000;
const MOST_STRETCHES = 8;

/** The same for texts that differ only in their links and mentions. */
export const WORDING = sql`hash(regexp_replace(text, '\\s*(https?://|@)\\S+\\s*', '', 'g'))`;

/** Evenly spaced stretches that make up about `share` of the span. */
function stretchesOf(span: Span, share: number): Span[] {
  const length = span.to - span.from;
  const count = Math.min(MOST_STRETCHES, Math.ceil(length * share));
  return Array.from({ length: count }, (_, place) => {
    const to = span.to - Math.floor((place * length) / count);
    return { from: to - Math.ceil((length * share) / count), to };
  });
}

/**
 * Rows of `topic`, `kind`, `term`, `side` and `texts`. Different texts cannot be added up beforehand, so in a large
 * period they are counted in a `share` of its minutes.
 */
export async function wordingsOf(
  snapshot: Snapshot,
  span: Span,
  topics: readonly string[],
  kinds: readonly TermKind[],
  filter: Filter,
): Promise<{ rows: Sql; share: number }> {
  const isOfFew = isFiltered(filter) && topics.length === 1;
  const posts = isOfFew
    ? (await totalIn(snapshot, span, topics[0], filter)).counts.posts
    : await roughCountIn(snapshot, span, 'kept');
  const isSampled = posts > MOST_POSTS;
  const stretches = isSampled ? stretchesOf(span, MOST_POSTS / posts) : [span];
  const { rows, segments } = await selectAmong(snapshot, { ...filter, span }, topics);
  const met = segments.filter((segment) => filter.isExcluded || stretches.some((one) => overlaps(segment, one)));
  const read = sql`(FROM ${rows(met)} WHERE ${anyOf(stretches.map(within))} AND ${mayHaveTerms(kinds)})`;
  const uses = union(kinds.map((kind) => termsOf(sql`worded`, kind, sql`wording`)));
  return {
    rows: sql`(WITH worded AS MATERIALIZED (SELECT minute, topic, side, ${termColumns(kinds)}, ${WORDING} AS wording FROM ${read})
      SELECT topic, kind, term, side, count(*) AS texts FROM ${uses} GROUP BY ALL)`,
    share: isSampled ? stretches.reduce((minutes, { from, to }) => minutes + to - from, 0) / (span.to - span.from) : 1,
  };
}
