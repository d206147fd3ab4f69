import { setImmediate as nextTurn } from 'node:timers/promises';
import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import type { Analysis } from '../analysis/scored-post.js';
import { applyReviews } from '../task/review.js';
import type { ScoredRecord } from '../task/scored-record.js';
import { type KnownTopic, newNamesOf } from './history.js';
import { mayMatch } from './queries/narrowing.js';
import { RECORD_JSON, recordOf } from './queries/records.js';
import type { Snapshot } from './snapshot.js';
import { linesOf, parsed } from './store/columns.js';
import type { Draft } from './store/draft.js';
import type { Segment } from './store/manifest.js';
import { sql, textSet, union } from './store/sql.js';

/** Few enough that scoring and the server get their turns. */
const POSTS_AT_ONCE = 128;

/** Serials, from `first` to `last`. */
interface Stretch {
  first: number;
  last: number;
}

const holding = (segments: readonly Segment[], { first, last }: Stretch): Segment[] =>
  segments.filter(({ firstSerial, lastSerial }) => firstSerial <= last && lastSerial >= first);

const NO_ANALYSIS = { drivers: undefined, aspects: undefined, emotion: undefined, reviewed: undefined };

function renamed(post: ScoredRecord, names: ReadonlyMap<string, string>): ScoredRecord {
  const nameOf = (topic: string): string => names.get(topic) ?? topic;
  const each = <T extends { topic: string }>(list: readonly T[]): T[] => [
    ...new Map(list.map((item) => [nameOf(item.topic), { ...item, topic: nameOf(item.topic) }])).values(),
  ];
  const aspects = post.aspects?.map((aspect) => ({ ...aspect, topics: aspect.topics?.map(nameOf) }));
  return { ...post, topics: each(post.topics), aspects, reviewed: post.reviewed && each(post.reviewed) };
}

/** The posts of a stretch that these topics change, as lines of JSON, each with its `serial`. */
export async function changedPosts(
  snapshot: Snapshot,
  analyzer: BatchAnalyzer,
  topics: readonly KnownTopic[],
  stretch: Stretch,
): Promise<Buffer[]> {
  const newNames = newNamesOf(topics);
  const sought = new Set(topics.filter(({ past }) => !past?.renamedFrom).map(({ name }) => name));
  const operands = [...sought].flatMap((name) => analyzer.topics?.queries.get(name) ?? []);
  const candidates = sql`SELECT serial, ${RECORD_JSON} AS json FROM ${snapshot.posts(holding(snapshot.manifest.segments, stretch))}
    WHERE serial BETWEEN ${stretch.first} AND ${stretch.last} AND (${mayMatch({ kind: 'or', operands })}
      OR list_has_any([v.topic FOR v IN topics], (SELECT list(name) FROM ${textSet([...sought, ...newNames.keys()])} AS names(name))))`;
  const isAbout = (post: Analysis, names: Pick<Set<string>, 'has'>): boolean =>
    post.topics.some(({ topic }) => names.has(topic));

  const lines: Buffer[] = [];
  for await (const batch of snapshot.session.batches<{ serial: number; json: string }>(candidates)) {
    for (let at = 0; at < batch.length; at += POSTS_AT_ONCE) {
      snapshot.signal?.throwIfAborted();
      const rows = batch.slice(at, at + POSTS_AT_ONCE);
      const posts = rows.map(({ json }) => recordOf(json));
      const analyses = sought.size > 0 ? await analyzer.analyzeBatch(posts) : [];
      const changed = posts.flatMap((stored, index) => {
        let post = isAbout(stored, newNames) ? renamed(stored, newNames) : stored;
        // A new topic can change what the post says of the others, so the whole of it is read again.
        if (analyses[index] && (isAbout(stored, sought) || isAbout(analyses[index], sought)))
          post = {
            ...post,
            ...NO_ANALYSIS,
            ...applyReviews(analyses[index], analyzer.reviews?.of(post) ?? post.reviewed ?? []),
          };
        return post === stored ? [] : `${JSON.stringify({ serial: rows[index].serial, ...post })}\n`;
      });
      if (changed.length > 0) lines.push(Buffer.from(changed.join('')));
      await nextTurn();
    }
  }
  return lines;
}

/** Puts those lines in the place of their posts, unless these have been edited or deleted meanwhile. */
export async function putChanged(draft: Draft, lines: Buffer, stretch: Stretch): Promise<void> {
  const { session } = draft;
  await session.run(sql`CREATE OR REPLACE TABLE changed AS
    SELECT (line->>'serial')::BIGINT AS serial, unnest(${parsed(sql`line`)}) FROM ${linesOf(lines.subarray(0, -1))}`);
  for (const segment of holding(draft.segments, stretch)) {
    const posts = draft.postsOf(segment);
    await draft.rewrite(
      [segment],
      union([
        sql`FROM ${posts} ANTI JOIN changed USING (serial)`,
        sql`SELECT serial, id_hash, minute, changed.* EXCLUDE (serial) FROM ${posts} JOIN changed USING (serial)`,
      ]),
    );
  }
  await session.run(sql`DROP TABLE changed`);
}
