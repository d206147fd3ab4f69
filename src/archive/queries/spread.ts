import { POINTER_FIELDS } from '../../formats/post.js';
import { ALL_POSTS, LABELS, type Label } from '../../topics/topic.js';
import type { Snapshot } from '../snapshot.js';
import { compareBytes } from '../store/id-keys.js';
import { type Segment, segmentsWith } from '../store/manifest.js';
import { originalId, originalKey, type PointerField, pointsTo } from '../store/originals.js';
import { joined, type Sql, sql, trusted, union } from '../store/sql.js';
import { termTallies } from '../store/tallies.js';
import { authorKey } from './dimensions.js';
import { segmentsPointingTo } from './pointing.js';
import { isFiltered, type PostFilter, type Selection, select } from './selection.js';

const CARRIERS = 3;
const MORE_CANDIDATES = 4;

interface Candidate {
  key: string;
  posts: number;
}

/** An original, and what the selected posts that point to it add up to. */
export interface SpreadRow extends Candidate, Record<Label, number> {
  id: string;
  author: string | null;
  reposts: number;
  replies: number;
  quotes: number;
  reach: number | null;
  firstMs: number;
  /** That of its first repost, which has its text. Null once it is deleted. */
  repostSerial: number | null;
  /** JSON. */
  carriers: string | null;
}

const byRank = (a: Candidate, b: Candidate): number => b.posts - a.posts || compareBytes(a.key, b.key);

/** The segments whose tallies are of the selected posts and no others. */
function talliedIn({ span, topic, ...rest }: PostFilter, { segments }: Selection): Segment[] {
  if (!span || isFiltered(rest)) return [];
  return segments.filter(({ from, to }) => from >= span.from && to <= span.to);
}

function counted(snapshot: Snapshot, rows: Sql, keys: readonly string[]): Promise<SpreadRow[]> {
  const pointing = union(
    POINTER_FIELDS.map((field) => sql`SELECT *, ${field} AS how FROM ${rows} WHERE ${pointsTo(field, keys)}`),
  );
  const chosen = (value: (field: PointerField) => Sql): Sql =>
    sql`CASE how ${joined(
      POINTER_FIELDS.map((field) => sql`WHEN ${field} THEN ${value(field)}`),
      ' ',
    )} END`;
  return snapshot.rows<SpreadRow>(sql`
    WITH pointing AS MATERIALIZED (
      SELECT ${chosen((field) => originalId(field, keys))} AS id, arg_min(${chosen((field) => trusted(`${field}.author`))}, how) AS source,
        list(how) AS hows, serial, created_at, author, followers, side
      FROM ${snapshot.shown(pointing)} GROUP BY 1, serial, created_at, author, followers, side
    ), carriers AS (
      SELECT id, to_json(list({author: author, followers: followers} ORDER BY followers DESC NULLS LAST, first, author)[:${CARRIERS}])::VARCHAR AS carriers
      FROM (SELECT id, min(author) AS author, max(followers) AS followers, min(created_at) AS first FROM pointing
        WHERE author IS NOT NULL GROUP BY id, ${authorKey()}) GROUP BY id
    )
    SELECT id, min(source) AS author, count(*) AS posts, count(*) FILTER ('repost_of' IN hows) AS reposts,
      count(*) FILTER ('reply_to' IN hows) AS replies, count(*) FILTER ('quote_of' IN hows) AS quotes,
      ${joined(LABELS.map((label) => sql`count(*) FILTER (side = ${label}) AS ${trusted(label)}`))},
      sum(followers::DOUBLE) AS reach, epoch_ms(min(created_at)) AS "firstMs", any_value(carriers) AS carriers,
      arg_min(serial, created_at) FILTER ('repost_of' IN hows AND source IS NOT NULL) AS "repostSerial"
    FROM pointing LEFT JOIN carriers USING (id) WHERE id IS NOT NULL GROUP BY id`);
}

/**
 * The originals that most of the selected posts point to. Tallies still count the posts that were removed since, so they
 * only name the candidates. Those are counted post by post, until no other could pass the last that is listed.
 */
export async function leadingOriginals(snapshot: Snapshot, filter: PostFilter, limit: number): Promise<SpreadRow[]> {
  const { topic = ALL_POSTS } = filter;
  const selection = await select(snapshot, filter);
  const tallied = talliedIn(filter, selection);
  const others = selection.segments.filter((segment) => !tallied.includes(segment));
  const tallies = union([
    ...termTallies(selection.rows(others), ['original']),
    ...snapshot.from(
      tallied.map(({ terms }) => terms),
      sql`kind = 'original' AND topic = ${topic}`,
    ),
  ]);
  for (let wanted = limit; wanted > 0; wanted *= MORE_CANDIDATES) {
    const candidates = await snapshot.rows<Candidate>(
      sql`SELECT term AS key, sum(posts)::BIGINT AS posts FROM ${tallies} GROUP BY term ORDER BY 2 DESC, 1 LIMIT ${wanted + 1}`,
    );
    const [keys, next] = [candidates.slice(0, wanted).map(({ key }) => key), candidates.at(wanted)];
    if (keys.length === 0) break;
    const holders = await segmentsPointingTo(snapshot, selection.segments, topic, keys);
    const rows = await counted(snapshot, selection.rows(holders), keys);
    const leaders = rows
      .map((row) => ({ ...row, key: originalKey(row.id) }))
      .sort(byRank)
      .slice(0, limit);
    if (!next || (leaders.length === limit && byRank(leaders[limit - 1], next) < 0)) return leaders;
  }
  return [];
}

export interface PostText {
  id: string;
  serial: number;
  text: string;
  author: string | null;
  url: string | null;
  createdMs: number;
}

/** The originals that are kept, and the first reposts of the others. Whole records would cost several times as much. */
export async function textsOf(snapshot: Snapshot, originals: readonly SpreadRow[]): Promise<PostText[]> {
  const read = (rows: Sql, test: Sql): Promise<PostText[]> =>
    snapshot.rows(
      sql`SELECT id, serial, text, author, url, epoch_ms(created_at) AS "createdMs" FROM ${rows} WHERE ${test}`,
    );
  const ids = originals.map(({ id }) => id);
  const kept = await read(
    (await select(snapshot, { ids })).rows(),
    sql`list_position([${joined(ids)}]::VARCHAR[], id) > 0`,
  );
  const serials = originals.flatMap(({ id, repostSerial }) =>
    kept.some((post) => post.id === id) ? [] : (repostSerial ?? []),
  );
  if (serials.length === 0) return kept;
  const holders = segmentsWith(snapshot.manifest.segments, serials);
  return [...kept, ...(await read(snapshot.posts(holders), sql`serial IN (${joined(serials)})`))];
}
