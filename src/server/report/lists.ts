import { authorKey } from '../../archive/queries/dimensions.js';
import { verdictsIn } from '../../archive/queries/selection.js';
import { RANKED_KINDS, type RankedTerm } from '../../archive/queries/terms.js';
import { WORDING } from '../../archive/queries/wordings.js';
import { joined, type Sql, sql, textSet } from '../../archive/store/sql.js';
import { mayHaveTerms, type TermKind, termsOf } from '../../archive/store/tallies.js';
import { isoMinute } from '../../panes/iso-minute.js';
import { evidenceOf, SPARE_TERMS } from '../api/evidence.js';
import type { ReportScope } from './asking.js';
import type { ListKind, PostList, Slice } from './contents.js';

interface Slicing {
  /** The minute at which each slice starts, and the last one's end. */
  edges: readonly number[];
  topics: readonly string[];
  /** How many terms of a kind and side; how many posts in the list of a label or of all, and in any other. */
  kept: { terms: number; plain: number; narrowed: number };
  /** With it, these authors get lists, and so do languages, emotions and reach. */
  authors?: readonly string[];
}

interface ListRow {
  topic: string;
  step: number;
  kind: ListKind;
  term: string;
  side: string;
  posts: number;
  texts: number;
  ids: string;
}

/** For each kind of list, a row for each list that a post is in. */
function membersOf(verdicts: Sql, authors: Slicing['authors']): Sql[] {
  const columns = sql`step, id, serial, created_at, followers`;
  const plain = (kind: ListKind, term: Sql, side: Sql, test = sql`${term} IS NOT NULL`): Sql =>
    sql`SELECT topic, ${kind} AS kind, ${term} AS term, ${side} AS side, ${columns}, 0 AS wording FROM ${verdicts} WHERE ${test}`;
  const none = sql`''`;
  const lists = [plain('posts', none, none), plain('posts', none, sql`side`)];
  const worded = (kind: TermKind): Sql =>
    sql`(SELECT *, ${WORDING} AS wording FROM ${verdicts} WHERE ${mayHaveTerms([kind])})`;
  lists.push(...RANKED_KINDS.map((kind) => termsOf(worded(kind), kind, sql`${columns}, wording`)));
  if (authors) {
    const isListed = sql`${authorKey()} IN (SELECT ${authorKey(sql`name`)} FROM ${textSet(authors)} AS listed(name))`;
    lists.push(plain('lang', sql`lang`, none), plain('emotion', sql`emotion`, none), plain('reach', none, none));
    lists.push(plain('author', authorKey(), none, isListed));
  }
  return lists;
}

/** The slice of a post's minute, by halving. An ASOF join would sort the posts in memory, once for each kind of list. */
function stepAmong(edges: readonly number[], from = 0, to = edges.length - 1): Sql {
  if (to - from <= 1) return sql`${from}`;
  const middle = (from + to) >> 1;
  return sql`if(minute < ${edges[middle]}, ${stepAmong(edges, from, middle)}, ${stepAmong(edges, middle, to)})`;
}

/** Kind after kind, as one statement would hold the memory of them all at once. */
async function listRows({ snapshot, filter }: ReportScope, slicing: Slicing): Promise<ListRow[]> {
  const { edges, topics, kept, authors } = slicing;
  const verdicts = await verdictsIn(snapshot, { from: edges[0], to: edges[edges.length - 1] }, topics, filter);
  const stepped = sql`(SELECT *, ${stepAmong(edges)} AS step FROM ${verdicts})`;
  const rows: ListRow[][] = [];
  for (const members of membersOf(stepped, authors))
    rows.push(await snapshot.rows<ListRow>(listsOf(sql`(${members})`, kept)));
  return rows.flat();
}

/** Counting comes first, so that posts are gathered only for the lists that lead. */
function listsOf(members: Sql, kept: Slicing['kept']): Sql {
  return sql`
    WITH counts AS (
      SELECT topic, step, kind, term, side, count(*) AS posts, count(DISTINCT wording) FILTER (kind IN (${joined(RANKED_KINDS)})) AS texts
      FROM ${members} GROUP BY topic, step, kind, term, side
    ), ranked AS (
      SELECT *, row_number() OVER (PARTITION BY topic, step, kind, side ORDER BY texts DESC, posts DESC, term) AS rank FROM counts
    ), leaders AS (
      FROM ranked QUALIFY side = '' OR min(rank) OVER (PARTITION BY topic, step, kind, term) <= ${kept.terms + SPARE_TERMS}
    )
    SELECT topic, step, kind, term, side, posts, texts,
      to_json(arg_max(id, (CASE kind WHEN 'reach' THEN coalesce(followers, -1) ELSE epoch_ms(created_at) END, serial), ${kept.plain})[:CASE kind WHEN 'posts' THEN ${kept.plain} ELSE ${kept.narrowed} END])::VARCHAR AS ids
    FROM ${members} JOIN leaders USING (topic, step, kind, term, side)
    GROUP BY topic, step, kind, term, side, posts, texts ORDER BY texts DESC, posts DESC, term`;
}

/** Leaves out the terms that `/api/summary` would not list. */
function listed(rows: ListRow[], topic: string, limit: number): PostList[] {
  const isRanked = ({ kind }: ListRow): boolean => RANKED_KINDS.includes(kind as TermKind);
  const terms = new Map<string, RankedTerm>();
  for (const { kind, term, side, posts, texts } of rows.filter(isRanked).sort((a, b) => (a.term < b.term ? -1 : 1))) {
    const none = {
      topic,
      kind: kind as TermKind,
      term,
      positive: 0,
      negative: 0,
      positive_texts: 0,
      negative_texts: 0,
    };
    terms.set(`${kind} ${term}`, {
      ...(terms.get(`${kind} ${term}`) ?? none),
      [side]: posts,
      [`${side}_texts`]: texts,
    });
  }
  const { drivers, hashtags, aspects } = evidenceOf([...terms.values()], topic, limit);
  const isListed = ({ kind, term, side }: ListRow): boolean => {
    if (side !== 'positive' && side !== 'negative') return false;
    if (kind === 'aspect')
      return aspects[side === 'positive' ? 'praised' : 'blamed'].some(({ aspect }) => aspect === term);
    return (kind === 'driver' ? drivers : hashtags)[side].some((count) => count.term === term);
  };
  return rows
    .filter((row) => !isRanked(row) || isListed(row))
    .map(({ kind, term, side, posts, ids }): PostList => {
      const list: PostList = [kind, term, side, posts, JSON.parse(ids)];
      if (kind === 'aspect') list.push(terms.get(`aspect ${term}`)?.[side === 'positive' ? 'negative' : 'positive']);
      return list;
    });
}

/** By topic, the slices that have posts. One query serves them all, where the API would take one for each figure. */
export async function slicesOf(scope: ReportScope, slicing: Slicing): Promise<Map<string, Slice[]>> {
  const { edges, topics } = slicing;
  const grouped = new Map(topics.map((topic) => [topic, [] as ListRow[][]]));
  for (const row of await listRows(scope, slicing)) {
    const steps = grouped.get(row.topic) ?? [];
    steps[row.step] ??= [];
    steps[row.step].push(row);
  }
  const sliceOf = (topic: string, rows: ListRow[], step: number): Slice => {
    const [start, end] = [edges[step], edges[step + 1]].map((minute) => isoMinute(minute));
    return { start, end, lists: listed(rows, topic, slicing.kept.terms) };
  };
  return new Map(
    [...grouped].map(([topic, steps]) => [topic, steps.flatMap((rows, step) => sliceOf(topic, rows, step))]),
  );
}
