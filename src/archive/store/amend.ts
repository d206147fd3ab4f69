// Gives some of a segment's posts new results. Where they are few, only they and the tallies are written.
import { linesOf, parsed, piecesOf, RESULT_NAMES } from './columns.js';
import type { Draft } from './draft.js';
import { postFilesOf, type Segment } from './manifest.js';
import { scanOf } from './parquet.js';
import { type Sql, sql, trusted, union } from './sql.js';
import { postsIn, stampedPosts } from './stored-posts.js';
import { madeOf } from './stretches.js';
import { TERM_KINDS, termTallies, totalsOf, verdictsOf } from './tallies.js';

/** Of a segment's posts. Every read of it passes over the posts that were amended. */
const MOST_AMENDED_SHARE = 0.25;
const RESULTS = trusted(RESULT_NAMES.join(', '));

export interface Amendment {
  segment: Segment;
  /** A line of JSON for each post: its `serial` and its results. */
  lines: Buffer;
  /** What the segment's results are then made by, for each recipe that changes. */
  recipes: ReadonlyMap<string, string>;
}

const withResults = (posts: Sql): Sql =>
  sql`SELECT * FROM (SELECT * EXCLUDE (${RESULTS}) FROM ${posts}) JOIN results USING (serial)`;

/** Nothing is done for a segment that has been rewritten meanwhile, or for a post that has been edited or deleted. */
export async function amend(draft: Draft, { segment: old, lines, recipes }: Amendment): Promise<void> {
  const { session, segments } = draft;
  const place = segments.indexOf(old);
  if (place < 0) return;
  const made = madeOf(old).map((stretch) => {
    const recipe = recipes.get(stretch.recipe);
    return recipe === undefined ? stretch : { ...stretch, recipe, stamp: stretch.stamp ?? stretch.recipe };
  });
  const segment = { ...old, made };
  segments[place] = segment;
  if (lines.length === 0) return;

  await session.run(sql`CREATE OR REPLACE TABLE results AS SELECT serial, ${RESULTS} FROM recent LIMIT 0`);
  let count = 0;
  for (const piece of piecesOf(lines))
    count += await session.run(sql`INSERT INTO results SELECT serial, ${RESULTS} FROM
      (SELECT (line->>'serial')::BIGINT AS serial, unnest(${parsed(sql`line`)}) FROM ${linesOf(piece)})`);
  const posts = draft.postsOf(segment);
  if (count + (segment.amended?.count ?? 0) > MOST_AMENDED_SHARE * segment.count) {
    // A segment's tallies read its posts a dozen times in one statement, and each reading would hold a join of its own.
    const joined = union([sql`FROM ${posts} ANTI JOIN results USING (serial)`, withResults(posts)]);
    await session.run(sql`CREATE OR REPLACE TABLE rescored AS FROM ${joined}`);
    await draft.rewrite([segment], sql`rescored`);
    await session.run(sql`DROP TABLE rescored`);
  } else segments[place] = await patched(draft, segment);
  await session.run(sql`DROP TABLE results`);
}

async function patched({ session, files, store: { folder } }: Draft, segment: Segment): Promise<Segment> {
  await files.check([...postFilesOf(segment), segment.minutes]);
  await session.run(sql`CREATE OR REPLACE TABLE changes AS SELECT *, -1 AS weight FROM ${stampedPosts(folder, [segment])}
    WHERE serial IN (SELECT serial FROM results EXCEPT SELECT serial FROM removed)`);
  await session.run(
    sql`INSERT INTO changes BY NAME SELECT * REPLACE (1 AS weight) FROM (${withResults(sql`changes`)})`,
  );
  const [{ unmatched, isReadAlike }] = await session.rows<{ unmatched: number; isReadAlike: boolean }>(
    sql`SELECT coalesce(sum(weight) FILTER (len(topics) = 0), 0) AS unmatched,
      count(DISTINCT (serial, lang)) = count(DISTINCT serial) AS "isReadAlike" FROM changes`,
  );
  const verdicts = verdictsOf(sql`changes`);
  const minutes = union([sql`FROM ${scanOf(folder, [segment.minutes])}`, sql`FROM ${totalsOf(verdicts, sql`weight`)}`]);
  const terms = union([
    sql`FROM ${scanOf(folder, [segment.terms])}`,
    ...termTallies(verdicts, TERM_KINDS, sql`weight`),
  ]);
  const amended = union([
    sql`FROM ${postsIn(folder, segment.amended ? [segment.amended] : [])} ANTI JOIN changes USING (serial)`,
    sql`SELECT * EXCLUDE (weight) FROM changes WHERE weight > 0`,
  ]);
  const [{ count }] = await session.rows<{ count: number }>(sql`SELECT count(*) AS count FROM ${amended}`);
  const next = {
    ...segment,
    ...(await files.totals(minutes)),
    terms: await files.table(
      'terms',
      sql`(FROM (SELECT * EXCLUDE (posts), sum(posts)::BIGINT AS posts FROM ${terms} GROUP BY ALL) WHERE posts > 0 ORDER BY kind, topic)`,
    ),
    amended: { ...(await files.table('amended', sql`(FROM ${amended} ORDER BY serial)`)), count },
    unmatched: segment.unmatched + unmatched,
    // The forms of a word go by its post's language.
    words: isReadAlike ? segment.words : undefined,
  };
  await session.run(sql`DROP TABLE changes`);
  return next;
}
