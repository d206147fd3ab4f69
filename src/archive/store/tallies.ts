// How posts add up. The same SQL makes a segment's files and counts the posts that are in none yet.
import { POINTER_FIELDS } from '../../formats/post.js';
import { SCORE_SCALE } from '../../scoring/verdict.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { ORIGINAL_KEYS } from './originals.js';
import { anyOf, joined, type Sql, sql, trusted, union } from './sql.js';

/** `followed` counts the posts that give their author's followers. */
const SUM_NAMES = ['positive', 'neutral', 'negative', 'unscored', 'score_sum', 'reach', 'followed'] as const;
export type Sums = Record<(typeof SUM_NAMES)[number], number>;

/** Reach can pass what 64 bits hold, if senders lie. */
const summed = (name: string, of: string): Sql =>
  trusted(`${of}::${name === 'reach' ? 'DOUBLE' : 'BIGINT'} AS ${name}`);

export const SUMS = joined(SUM_NAMES.map((name) => summed(name, `coalesce(sum(${name}), 0)`)));
export const NEGATED_SUMS = joined(SUM_NAMES.map((name) => summed(name, `(-${name})`)));

function withVerdict(posts: Sql, verdict: Sql): Sql {
  return sql`(SELECT * EXCLUDE (verdict), verdict.topic AS topic, verdict.label AS side, verdict.score AS value
    FROM (SELECT *, ${verdict} AS verdict FROM ${posts}) WHERE verdict.topic IS NOT NULL)`;
}

/** The posts once for each of their topics, or for the one given, with the `topic`, `side` and `value` towards it. */
export function verdictsOf(posts: Sql, topic?: string): Sql {
  if (topic === ALL_POSTS) return sql`(SELECT *, ${ALL_POSTS} AS topic, label AS side, score AS value FROM ${posts})`;
  if (topic !== undefined) return withVerdict(posts, sql`[v FOR v IN topics IF v.topic = ${topic}][1]`);
  // Apart, no post's lists are copied for its overall verdict.
  return union(
    [verdictsOf(posts, ALL_POSTS), withVerdict(posts, sql`unnest(topics)`)].map((rows) => sql`FROM ${rows}`),
  );
}

/** The same for some topics, or without them for all. */
export function verdictsAmong(posts: Sql, topics?: readonly string[]): Sql {
  if (topics?.length === 1) return verdictsOf(posts, topics[0]);
  return topics ? sql`(FROM ${verdictsOf(posts)} WHERE topic IN (${joined(topics)}))` : verdictsOf(posts);
}

/** Rows of `topic`, `minute` and the sums, yet to be added up. A `weight` of -1 takes a post out. */
export function totalsOf(verdicts: Sql, weight = sql`1`): Sql {
  return sql`(SELECT topic, minute,
      (side = 'positive')::INTEGER * ${weight} AS positive, (side = 'neutral')::INTEGER * ${weight} AS neutral,
      (side = 'negative')::INTEGER * ${weight} AS negative, (side = 'unscored')::INTEGER * ${weight} AS unscored,
      coalesce(value * ${SCORE_SCALE}, 0)::BIGINT * ${weight} AS score_sum,
      coalesce(followers::DOUBLE, 0) * ${weight} AS reach, (followers IS NOT NULL)::INTEGER * ${weight} AS followed
    FROM ${verdicts} WHERE minute IS NOT NULL)`;
}

/** Where a verdict's terms of one kind come from. With a `list`, the rest is said of each `item` in it. */
interface TermSource {
  list?: Sql;
  term: Sql;
  counts?: Sql;
  /** By default the verdict's. */
  side?: Sql;
  /** Where these columns are all null, there are none. */
  needs?: readonly string[];
}

const TERMS = {
  driver: {
    list: sql`drivers`,
    term: sql`lower(item.term)`,
    counts: sql`side = CASE WHEN item.share > 0 THEN 'positive' ELSE 'negative' END
      AND (item.topics IS NULL OR list_contains(item.topics, topic))`,
  },
  hashtag: { list: sql`hashtags`, term: sql`'#' || lower(item)` },
  aspect: {
    list: sql`aspects`,
    term: sql`item.aspect`,
    counts: sql`(item.topics IS NULL OR topic = ${ALL_POSTS} OR list_contains(item.topics, topic))`,
    side: sql`item.label`,
    needs: ['aspects'],
  },
  lang: { term: sql`lang` },
  emotion: { term: sql`emotion`, needs: ['emotion'] },
  original: { list: ORIGINAL_KEYS, term: sql`item`, needs: POINTER_FIELDS },
} satisfies Record<string, TermSource>;

export type TermKind = keyof typeof TERMS;
export const TERM_KINDS = Object.keys(TERMS) as TermKind[];

/** Those that posts may have, if they lack these columns. */
export const kindsWithout = (columns: readonly string[]): TermKind[] =>
  TERM_KINDS.filter((kind) => !(TERMS[kind] as TermSource).needs?.every((name) => columns.includes(name)));

export const termColumns = (kinds: readonly TermKind[]): Sql =>
  joined(kinds.map((kind): TermSource => TERMS[kind]).map(({ list, term }) => list ?? term));

export const mayHaveTerms = (kinds: readonly TermKind[]): Sql =>
  anyOf(kinds.map((kind): TermSource => TERMS[kind]).map(({ list }) => (list ? sql`len(${list}) > 0` : sql`true`)));

/** A verdict's terms in lower case, as a list: those on one side, or on any. */
export function termsHeld(kind: 'driver' | 'hashtag' | 'aspect', wantedSide?: string): Sql {
  const { list, term, counts = sql`true`, side = sql`side` }: TermSource = TERMS[kind];
  const isOnSide = wantedSide ? sql`${side} = ${wantedSide}` : sql`true`;
  return sql`[lower(${term}) FOR item IN ${list as Sql} IF ${counts} AND ${isOnSide}]`;
}

export const hasTerm = (kind: Parameters<typeof termsHeld>[0], wanted: string, wantedSide?: string): Sql =>
  sql`list_contains(${termsHeld(kind, wantedSide)}, lower(${wanted}))`;

/** A row of `topic`, `kind`, `term`, `side` and the `columns` for each term of each verdict. They must tell posts apart. */
export function termsOf(verdicts: Sql, kind: TermKind, columns: Sql): Sql {
  const { list, term, counts = sql`true`, side = sql`side` }: TermSource = TERMS[kind];
  const isSided = kind === 'aspect' ? sql`${side} IN ('positive', 'negative')` : sql`true`;
  return sql`(SELECT ${list ? sql`DISTINCT` : sql``} topic, ${kind} AS kind, ${term} AS term, ${side} AS side, ${columns}
    FROM ${list ? sql`(SELECT *, unnest(${list}) AS item FROM ${verdicts})` : verdicts}
    WHERE minute IS NOT NULL AND ${term} IS NOT NULL AND ${counts} AND ${isSided})`;
}

/** Selects of `topic`, `kind`, `term`, `side` and `posts`. */
export const termTallies = (verdicts: Sql, kinds: readonly TermKind[], weight = sql`1`): Sql[] =>
  kinds.map(
    (kind) => sql`SELECT topic, kind, term, side, sum(weight)::BIGINT AS posts
      FROM ${termsOf(verdicts, kind, sql`serial, ${weight} AS weight`)} GROUP BY ALL`,
  );
