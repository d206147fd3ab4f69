// A topic's complaints, and what its own accounts answered.
import type { Snapshot } from '../snapshot.js';
import type { Span } from '../store/manifest.js';
import { anyOf, type Sql, sql } from '../store/sql.js';

/** Who passes a complaint on expects no answer. */
const IS_COMPLAINT = sql`(side = 'negative' AND repost IS NOT TRUE)`;

/** An answer may come at any time after the period's start. */
export const fromStartOf = ({ from }: Span): Span => ({ from, to: Number.MAX_SAFE_INTEGER });

/** Rows of a post's `id`, and when the topic's own accounts first replied to it, as `answered_at`. */
function answersOf(snapshot: Snapshot, topic: string, span?: Span): Sql {
  const own = snapshot.ownPosts(snapshot.segmentsIn(span && fromStartOf(span)), [topic]);
  return sql`(SELECT reply_to.id AS id, min(created_at) AS answered_at FROM ${own} WHERE reply_to.id IS NOT NULL GROUP BY 1)`;
}

/** A test of rows with one of these topics. */
export function isComplaint(
  snapshot: Snapshot,
  topics: readonly string[],
  state: 'answered' | 'unanswered',
  span?: Span,
): Sql {
  const isAnswered = anyOf(
    topics
      .filter((topic) => snapshot.history.accountsOf(topic).length > 0)
      .map((topic) => sql`(topic = ${topic} AND id IN (SELECT id FROM ${answersOf(snapshot, topic, span)}))`),
  );
  return sql`(${IS_COMPLAINT} AND ${state === 'answered' ? isAnswered : sql`NOT ${isAnswered}`})`;
}

export interface ReplyCounts {
  complaints: number;
  answered: number;
  medianWaitMs: number | null;
  /** Whether those accounts have replied to anybody at all. */
  hasReplies: boolean;
}

export async function replyCounts(snapshot: Snapshot, rows: Sql, topic: string, span: Span): Promise<ReplyCounts> {
  const [counts] = await snapshot.rows<ReplyCounts>(sql`
    WITH answers AS MATERIALIZED ${answersOf(snapshot, topic, span)}
    SELECT count(*) AS complaints, count(answered_at) AS answered,
      median(greatest(0, epoch_ms(answered_at) - epoch_ms(created_at))) FILTER (answered_at IS NOT NULL) AS "medianWaitMs",
      EXISTS (FROM answers WHERE epoch(answered_at) >= 60::BIGINT * ${span.from}) AS "hasReplies"
    FROM ${rows} LEFT JOIN answers USING (id) WHERE ${IS_COMPLAINT}`);
  return counts;
}
