import { setImmediate as nextTurn } from 'node:timers/promises';
import { lazy } from '../../text/libraries.js';
import { Tokenizer } from '../../text/tokenizer.js';
import { TopicMatcher } from '../../topics/matcher.js';
import { parseQuery, type Query } from '../../topics/query.js';
import type { Label } from '../../topics/topic.js';
import type { Snapshot } from '../snapshot.js';
import type { Segment } from '../store/manifest.js';
import { numberSet, type Sql, sql, union } from '../store/sql.js';
import { mayMatch } from './narrowing.js';
import { lookUp } from './word-lookup.js';

/** A post that matches some query. `side` is its label towards the topic. */
export interface Match {
  serial: number;
  text: string;
  side: Label;
  author: string | null;
  lang: string | null;
  repost: boolean;
  reply: boolean;
}

/** Posts to be searched: the recent ones, and those of some segments. */
export interface Texts {
  segments: readonly Segment[];
  rows(segments: readonly Segment[]): Sql;
}

/** The server takes one new connection in each turn of the event loop, so a search must keep the turns short. */
const POSTS_A_TURN = 128;

const tokenizer = lazy(() => new Tokenizer());

/** The rows that may match: by the files of words where those can tell, and else by their letters. */
async function candidatesIn(snapshot: Snapshot, texts: Sql | Texts, query: Query): Promise<Sql> {
  if (!('segments' in texts)) return sql`(FROM ${texts} WHERE ${mayMatch(query)})`;
  const found = await lookUp(snapshot, texts.segments, query);
  const holders = texts.segments.filter((segment) => found.get(segment)?.length);
  const others = await candidatesIn(snapshot, texts.rows(texts.segments.filter((one) => !found.has(one))), query);
  if (holders.length === 0) return others;
  const serials = ([] as number[]).concat(...found.values());
  return union([sql`FROM ${others}`, sql`FROM ${texts.rows(holders)} WHERE serial IN ${numberSet(serials)}`]);
}

/**
 * One pass for all the queries. SQL narrows the candidates, and the matcher of the topics decides. For `broad` queries,
 * with many terms that match most posts, narrowing would cost more than it saves.
 */
export async function forEachMatch(
  snapshot: Snapshot,
  texts: Sql | Texts,
  queries: readonly (string | Query)[],
  take: (post: Match, place: number) => void,
  { broad = false } = {},
): Promise<void> {
  if (queries.length === 0) return;
  const operands = queries.map((query) => (typeof query === 'string' ? parseQuery(query) : query));
  const matcher = new TopicMatcher(operands.map((query, place) => ({ name: String(place), query })));
  const rows = broad && !('segments' in texts) ? texts : await candidatesIn(snapshot, texts, { kind: 'or', operands });
  const candidates = sql`SELECT serial, text, side, author, lang, repost IS TRUE AS repost, reply IS TRUE AS reply
    FROM ${rows}`;
  for await (const batch of snapshot.session.batchesInAnyOrder<Match>(candidates)) {
    snapshot.signal?.throwIfAborted();
    for (const [at, post] of batch.entries()) {
      if (at % POSTS_A_TURN === POSTS_A_TURN - 1) await nextTurn();
      const { text, author, lang, repost, reply } = post;
      const facts = { author: author ?? undefined, lang: lang ?? undefined, repost, reply };
      for (const { topic } of matcher.match(tokenizer().tokenize(text), facts)) take(post, Number(topic));
    }
  }
}
