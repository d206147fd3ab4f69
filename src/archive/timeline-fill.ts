// `timeline` outlasts `scored`, so it can give the totals of posts that expired before the archive read them.

import { DAY_MINUTES, MINUTE_MS } from '../duration.js';
import { type Connection, follow } from '../log/follow.js';
import { SCORE_SCALE } from '../scoring/verdict.js';
import { ALL_POSTS } from '../topics/topic.js';
import { noteTopics } from './extent.js';
import { LONGEST_SILENCE_MINUTES } from './file-spans.js';
import { COVERED, coveredIn, united } from './history.js';
import { idOf, type KnownTopic, TOPICS, topicsIn } from './known-topics.js';
import { linesOf } from './store/columns.js';
import type { Draft } from './store/draft.js';
import type { StateChanges } from './store/journal.js';
import type { Span } from './store/manifest.js';
import { type Sql, sql, union } from './store/sql.js';
import { stretchesIn } from './store/stretches.js';
import { NEGATED_SUMS, SUMS, totalsOf, verdictsOf } from './store/tallies.js';
import type { ArchiveWriter } from './writer.js';

const RECORD = sql`'{"topic": "VARCHAR", "topic_id": "VARCHAR", "start": "TIMESTAMP", "positive": "BIGINT", "neutral": "BIGINT",
  "negative": "BIGINT", "unscored": "BIGINT", "mean": "DOUBLE"}'`;
const LINE_BREAK = Buffer.from('\n');

const PUBLISHED = sql`(SELECT coalesce(topic_id, topic) AS topic, epoch_ms(start) // ${MINUTE_MS} AS minute, positive, neutral, negative, unscored,
    coalesce(round(mean * (positive + neutral + negative) * ${SCORE_SCALE}), 0)::BIGINT AS score_sum, 0::DOUBLE AS reach, 0 AS followed
  FROM published WHERE topic IS NOT NULL AND start IS NOT NULL QUALIFY place = max(place) OVER (PARTITION BY coalesce(topic_id, published.topic), start))`;

/** Nothing says when a topic was added, so of the `filled` minutes, those before its first are not known for it. */
function begun(topic: KnownTopic, firstMinutes: ReadonlyMap<string, number>, filled: Span): KnownTopic {
  const first = Math.min(firstMinutes.get(idOf(topic)) ?? filled.to, filled.to);
  return first > filled.from ? { ...topic, knownFrom: Math.max(first, topic.knownFrom ?? first) } : topic;
}

/**
 * Reads `timeline` to its end. What it returns is to be called once the archive has read `scored` further than that, and
 * adds to each minute whatever `timeline` has more.
 */
export async function readTimeline(
  connection: Connection,
  topic: string,
  writer: ArchiveWriter,
  signal: AbortSignal,
): Promise<(state: StateChanges) => Promise<void>> {
  const { archive } = writer;
  const { session } = archive.store;
  const recordsOf = (lines: Buffer, first: number): Sql =>
    sql`SELECT ${first} + place AS place, unnest(json_transform(line, ${RECORD})) FROM ${linesOf(lines)} WHERE json_valid(line)`;
  await archive.inTurn(() => session.run(sql`CREATE OR REPLACE TABLE published AS ${recordsOf(LINE_BREAK, 0)}`));
  let read = 0;
  for await (const { records } of follow(connection, topic, signal, { toEnd: true })) {
    const lines = Buffer.concat([LINE_BREAK, ...records.flatMap(({ value }) => (value ? [value, LINE_BREAK] : []))]);
    await archive.inTurn(() => session.run(sql`INSERT INTO published ${recordsOf(lines, read)}`));
    read += records.length + 1;
  }

  const fill = async (draft: Draft, state: StateChanges): Promise<void> => {
    const counted = [...draft.segments, ...draft.outlived].map(
      (part) => sql`SELECT topic, minute, ${NEGATED_SUMS} FROM ${draft.minutesOf(part)}`,
    );
    const missing = sql`(SELECT topic, minute, ${SUMS} FROM ${union([sql`FROM ${PUBLISHED}`, ...counted, sql`FROM ${totalsOf(verdictsOf(sql`removed`))}`])} GROUP BY topic, minute)`;
    // Where the archive has every post, a topic with fewer has been given another query.
    const short = sql`(FROM ${missing} WHERE positive + neutral + negative + unscored > 0
      QUALIFY bool_or(topic = ${ALL_POSTS}) OVER (PARTITION BY minute))`;
    const made = await stretchesIn(session, sql`(SELECT minute, NULL::VARCHAR AS made_by FROM ${short})`);
    await draft.outlive(sql`(SELECT * REPLACE (0::DOUBLE AS reach, 0 AS followed) FROM ${short})`, made);
    const days = await session.rows<Span>(
      sql`SELECT min(minute) AS "from", max(minute) + 1 AS "to" FROM ${PUBLISHED} GROUP BY minute // ${DAY_MINUTES}`,
    );
    const covered = united([...coveredIn(writer.state), ...united(days, LONGEST_SILENCE_MINUTES)]);
    if (days.length > 0) state.set(COVERED, JSON.stringify(covered));
    const [{ topics }] = await session.rows<{ topics: string }>(
      sql`SELECT to_json(list(DISTINCT topic) FILTER (topic <> ${ALL_POSTS})) AS topics FROM ${PUBLISHED}`,
    );
    noteTopics(JSON.parse(topics) ?? [], writer.state, state);
    const firsts = await session.rows<{ topic: string; minute: number }>(
      sql`SELECT topic, min(minute) AS minute FROM ${PUBLISHED} GROUP BY topic`,
    );
    const firstMinutes = new Map(firsts.map(({ topic, minute }) => [topic, minute]));
    const known = topicsIn(state.get(TOPICS) ? state : writer.state);
    if (made.length > 0) state.set(TOPICS, JSON.stringify(known.map((one) => begun(one, firstMinutes, made[0]))));
    await session.run(sql`DROP TABLE published`);
  };
  return (state) => writer.revise((draft) => fill(draft, state), state);
}
