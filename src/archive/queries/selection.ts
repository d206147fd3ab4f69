import { POINTER_FIELDS } from '../../formats/post.js';
import { writtenBy } from '../../topics/facts.js';
import { ALL_POSTS, type Label } from '../../topics/topic.js';
import { type Snapshot, within } from '../snapshot.js';
import { keyOf } from '../store/columns.js';
import { type FoundRange, mayHold, rangeOf, segmentsWithKeys } from '../store/id-keys.js';
import { type Segment, type Span, segmentsWith } from '../store/manifest.js';
import { originalKey, type PointerField, pointsTo } from '../store/originals.js';
import { allOf, anyOf, type Sql, sql, textSet } from '../store/sql.js';
import { hasTerm, verdictsAmong } from '../store/tallies.js';
import { authorKey, type Dimension, hasField, lacks } from './dimensions.js';
import type { Texts } from './matches.js';
import { segmentsPointingTo } from './pointing.js';
import { isComplaint } from './replies.js';
import { copied, searched } from './search.js';
import { lookUp } from './word-lookup.js';

const FEW_IDS = 100;

/** Its texts are matched in any case. */
export interface Filter {
  /** Towards the topic. */
  label?: Label;
  /** A search, in the topics' query language. */
  q?: string;
  /** A text, of which they are copies or near-copies. */
  copiesOf?: string;
  aspect?: string;
  aspectLabel?: Label;
  driver?: string;
  /** With its `#`. */
  hashtag?: string;
  author?: string;
  lang?: string;
  emotion?: string;
  /** Of the user's own columns. */
  fields?: readonly [name: string, value: string][];
  without?: readonly Dimension[];
  ids?: readonly string[];
  /** Those that they point to: by one field, or by any. */
  originals?: readonly { id: string; field: PointerField | undefined }[];
  complaints?: 'answered' | 'unanswered';
  isReviewed?: boolean;
  /** The posts that are in no total, in place of the others. */
  isExcluded?: boolean;
  /** It passes every post, but keeps them from being counted by totals and tallies, which a limited archive lacks for all. */
  isUntallied?: boolean;
}

export interface PostFilter extends Filter {
  /** Without it, all the posts that are kept. */
  span?: Span;
  topic?: string;
}

/** The posts that pass a filter. */
export interface Selection {
  segments: readonly Segment[];
  /** Those that are recent or in these segments, with the `side` and `value` towards the topic. */
  rows(segments?: readonly Segment[]): Sql;
  /** Their times lie outside the segments' spans. */
  isExcluded?: boolean;
}

export const isFiltered = (filter: Filter): boolean => Object.values(filter).some(Boolean);

/** All but that of the label. */
async function testsOf(snapshot: Snapshot, filter: PostFilter): Promise<Sql[]> {
  const { span, aspect, aspectLabel, driver, hashtag, author, lang, emotion, ids, fields = [], without = [] } = filter;
  const tests = [
    within(span),
    aspect && hasTerm('aspect', aspect, aspectLabel),
    driver && hasTerm('driver', driver),
    hashtag && hasTerm('hashtag', hashtag),
    author && sql`${authorKey()} = ${authorKey(author)}`,
    lang && sql`lang = ${lang}`,
    emotion && sql`emotion = ${emotion}`,
    ids && sql`id IN ${textSet(ids)}`,
    filter.isReviewed && sql`len(reviewed) > 0`,
    ...without.map(lacks),
    ...(filter.originals ?? []).map(({ id, field }) =>
      anyOf((field ? [field] : POINTER_FIELDS).map((one) => pointsTo(one, [originalKey(id)]))),
    ),
  ].filter((test) => typeof test === 'object');
  for (const [name, value] of fields) tests.push(await hasField(snapshot, name, value));
  return tests;
}

async function segmentsOf(snapshot: Snapshot, filter: PostFilter): Promise<Segment[]> {
  const { span, ids, originals, author, isExcluded } = filter;
  let segments = snapshot.segmentsIn(isExcluded ? undefined : span);
  if (author) {
    const found = await snapshot.once(['by', author], () => lookUp(snapshot, snapshot.segmentsIn(), writtenBy(author)));
    segments = segments.filter((segment) => found.get(segment)?.length !== 0);
  }
  if (originals && !isExcluded)
    segments = await segmentsPointingTo(snapshot, segments, ALL_POSTS, [originalKey(originals[0].id)]);
  // A few ids that lie far apart have most segments between them.
  if (ids && ids.length <= FEW_IDS)
    segments = segments.filter((one) => ids.some((id) => mayHold([one], { leastId: id, greatestId: id }).length > 0));
  if (!ids || segments.length === 0) return segments;
  const rows = sql`(FROM ${textSet(ids)} AS ids(id))`;
  const [range] = await snapshot.rows<FoundRange>(sql`SELECT ${rangeOf(sql`id`)} FROM ${rows}`);
  const keys = sql`(SELECT ${keyOf(sql`id`)} FROM ${rows})`;
  return segmentsWithKeys(snapshot.session, snapshot.folder, segments, keys, range);
}

/** The posts that are in no total, each with the minute of its date. */
const excludedAmong = (posts: Sql): Sql =>
  sql`(SELECT * REPLACE (floor(epoch(created_at) / 60)::BIGINT AS minute) FROM ${posts} WHERE minute IS NULL)`;

/** Of the posts of a selection, those that are recent or in its segments, and pass its test. */
export interface Part {
  segments: readonly Segment[];
  test: Sql;
}

/**
 * With `topics` undefined, a post has a row for all posts and for each topic that it matches. A topic's posts are
 * worth copying out only for a caller that `readsThemAll`.
 */
export async function selectAmong(
  snapshot: Snapshot,
  filter: Omit<PostFilter, 'topic'>,
  topics: readonly string[] | undefined,
  { readsThemAll = false, part }: { readsThemAll?: boolean; part?: Part | undefined } = {},
): Promise<Selection> {
  const { q, copiesOf, label, isExcluded } = filter;
  let segments = part?.segments ?? (await segmentsOf(snapshot, filter));
  const tests = await testsOf(snapshot, filter);
  const standIns =
    topics?.length === 1 && topics[0] !== ALL_POSTS
      ? await snapshot.extracts.standIns(snapshot, snapshot.history.idOf(topics[0]), segments, readsThemAll)
      : (among: readonly Segment[]) => among;
  const rowsOf = (read: readonly Segment[], among: typeof topics, passing: readonly Sql[]): Sql => {
    const posts = snapshot.posts(read, topics);
    return sql`(FROM ${verdictsAmong(isExcluded ? excludedAmong(posts) : posts, among)} WHERE ${allOf(passing)})`;
  };
  const hasLabel = label ? [sql`side = ${label}`] : [];
  // A whole search serves every label. Each text is read once, however many rows its post has.
  const sought = part ? [...tests, ...hasLabel, part.test] : [...tests];
  const texts: Texts = {
    segments: standIns(segments),
    rows: (read) =>
      topics?.length === 1 ? rowsOf(read, topics, sought) : rowsOf(read, [ALL_POSTS], [within(filter.span)]),
  };
  const findings = [
    ...(q === undefined ? [] : [await searched(snapshot, texts, q, !part)]),
    ...(copiesOf === undefined ? [] : [await copied(snapshot, texts, copiesOf)]),
  ];
  for (const { test, serials } of findings) {
    tests.push(test);
    if (serials) segments = segmentsWith(segments, serials);
  }
  if (filter.complaints)
    tests.push(isComplaint(snapshot, topics ?? snapshot.history.topicNames, filter.complaints, filter.span));
  tests.push(...hasLabel, ...(part ? [part.test] : []));
  return { segments, rows: (among = segments) => rowsOf(standIns(among), topics, tests), isExcluded };
}

export const select = (snapshot: Snapshot, filter: PostFilter, part?: Part): Promise<Selection> =>
  selectAmong(snapshot, filter, [filter.topic ?? ALL_POSTS], { part });

/** The rows of a span's posts that pass the filter, for some topics or for every one. */
export const verdictsIn = async (
  snapshot: Snapshot,
  span: Span,
  topics: readonly string[] | undefined,
  filter: Filter,
): Promise<Sql> =>
  (await selectAmong(snapshot, { ...filter, span }, topics, { readsThemAll: isFiltered(filter) })).rows();
