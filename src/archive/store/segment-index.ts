// What spares a question most of a segment: its posts in the order of their topics, and a file of the words that they have.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { authorIndexKey, PostKeys } from '../../topics/post-keys.js';
import { MATCHING_VERSION } from '../../topics/term-trie.js';
import { linesOf, piecesOf } from './columns.js';
import type { Draft } from './draft.js';
import type { Segment, StoredFile } from './manifest.js';
import { rowsAGroup, scanOf } from './parquet.js';
import { sql } from './sql.js';
import { LONE_TOPIC, storedPosts } from './stored-posts.js';

/** Past this many, the keys so far are handed on. A key may have several rows. */
const MOST_KEYS = 100_000;
/** A look-up decodes one whole group, and this is the least that DuckDB writes. */
const KEYS_A_GROUP = 2048;
const KEYS_A_TURN = 2000;

interface Worded {
  place: number;
  text: string;
  lang: string | null;
  author: string | null;
}

export const isIndexed = (segment: Segment): segment is Segment & { words: StoredFile } =>
  segment.words?.matching === MATCHING_VERSION;

/** Each place is given by its distance from the one before, as small numbers pack well. */
function gapsOf(places: Int32Array): string {
  let gaps = String(places.sort()[0]);
  for (let at = 1; at < places.length; at++) if (places[at] > places[at - 1]) gaps += `,${places[at] - places[at - 1]}`;
  return gaps;
}

/** The serials that a row's `gaps` stand for. */
export function serialsOf({ firstSerial }: Segment, gaps: string): number[] {
  let serial = firstSerial;
  return (JSON.parse(`[${gaps}]`) as number[]).map((gap) => (serial += gap));
}

/** Lines of a key and its gaps, some at a time. */
async function* linesOfKeys(keys: PostKeys): AsyncGenerator<Buffer> {
  let lines: string[] = [];
  for (const [key, places] of keys.entries()) {
    if (lines.push(`${key} ${gapsOf(places)}\n`) < KEYS_A_TURN) continue;
    yield Buffer.from(lines.join(''));
    lines = [];
    await nextTurn();
  }
  yield Buffer.from(lines.join(''));
}

async function* linesFor({ session, store }: Draft, segment: Segment): AsyncGenerator<Buffer> {
  let keys = new PostKeys();
  const posts = sql`SELECT (serial - ${segment.firstSerial})::INTEGER AS place, text, lang, author FROM ${storedPosts(store.folder, [segment])}`;
  for await (const batch of session.batches<Worded>(posts)) {
    yield Buffer.from(
      batch.map(({ place, author }) => (author ? `${authorIndexKey(author)} ${place}\n` : '')).join(''),
    );
    for (const { place, text, lang } of batch) {
      keys.add(place, text, lang);
      if (keys.size < MOST_KEYS) continue;
      yield* linesOfKeys(keys);
      keys = new PostKeys();
    }
  }
  yield* linesOfKeys(keys);
}

async function wordsOf(draft: Draft, segment: Segment): Promise<StoredFile> {
  const { session, files } = draft;
  // The session can do nothing else while it gives rows.
  const lines: Buffer[] = [];
  for await (const some of linesFor(draft, segment)) lines.push(some);
  await session.run(sql`CREATE OR REPLACE TABLE words (key VARCHAR, gaps VARCHAR)`);
  for (const piece of piecesOf(Buffer.concat(lines)))
    await session.run(
      sql`INSERT INTO words SELECT split_part(line, ' ', 1), split_part(line, ' ', 2) FROM ${linesOf(piece)}`,
    );
  const file = await files.table('words', sql`(FROM words ORDER BY key)`, { groupRows: KEYS_A_GROUP });
  await session.run(sql`DROP TABLE words`);
  return file;
}

/** The newest segment that is worth indexing. A small one is quick to read, and soon joined to the next. */
export const nextToIndex = (segments: readonly Segment[], postsASegment: number): Segment | undefined =>
  segments.findLast((segment) => !isIndexed(segment) && segment.count >= postsASegment / 10);

export async function indexSegment(draft: Draft): Promise<void> {
  const { segments, files, store } = draft;
  const segment = nextToIndex(segments, store.postsASegment);
  if (!segment) return;
  await files.check([segment.posts, ...(segment.amended ? [segment.amended] : [])]);
  // It may have been sorted before, and it keeps only the columns that it has.
  const own = sql`(SELECT COLUMNS(lambda name: name <> 'lone_topic') FROM ${scanOf(store.folder, [segment.posts])})`;
  const sorted = sql`(SELECT *, ${LONE_TOPIC} AS lone_topic FROM ${own} ORDER BY lone_topic DESC NULLS FIRST, serial)`;
  segments[segments.indexOf(segment)] = {
    ...segment,
    posts: await files.table('posts', sorted, { groupRows: rowsAGroup(segment.count, segment.textBytes ?? 0) }),
    words: { ...(await wordsOf(draft, segment)), matching: MATCHING_VERSION },
  };
}
