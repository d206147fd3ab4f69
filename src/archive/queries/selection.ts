import { ALL_POSTS, type Label } from '../../topics/topic.js';
import { type Snapshot, within } from '../snapshot.js';
import { keyOf } from '../store/columns.js';
import { type FoundRange, rangeOf, segmentsWithKeys } from '../store/id-keys.js';
import type { Segment, Span } from '../store/manifest.js';
import { allOf, numberSet, type Sql, sql, textSet } from '../store/sql.js';
import { hasTerm, verdictsOf } from '../store/tallies.js';
import { forEachCopy } from './copies.js';
import { forEachMatch } from './matches.js';

export interface PostFilter {
  /** Without it, all the posts that are kept. */
  span?: Span;
  topic?: string;
  /** Towards the topic. */
  label?: Label;
  /** In the topics' query language. */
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
  ids?: readonly string[];
  isReviewed?: boolean;
  /** The posts that are in no total, in place of the others. */
  isExcluded?: boolean;
}

/** The posts that pass a filter. */
export interface Selection {
  segments: readonly Segment[];
  /** Those that are recent or in these segments, with the `side` and `value` towards the topic. */
  rows(segments?: readonly Segment[]): Sql;
  /** Their times lie outside the segments' spans. */
  isExcluded?: boolean;
  /** Where a search has counted them already. */
  count?: number;
}

function testsOf(filter: PostFilter): Sql[] {
  const { span, label, aspect, aspectLabel, driver, hashtag, author, lang, emotion, ids } = filter;
  const isExcluded = sql`minute IS NULL AND ${span ? sql`epoch(created_at) >= 60::BIGINT * ${span.from} AND epoch(created_at) < 60::BIGINT * ${span.to}` : sql`true`}`;
  return [
    filter.isExcluded ? isExcluded : within(span),
    label && sql`side = ${label}`,
    aspect && hasTerm('aspect', sql`${aspect}`, aspectLabel),
    driver && hasTerm('driver', sql`${driver}`),
    hashtag && hasTerm('hashtag', sql`lower(${hashtag})`),
    author && sql`lower(author) IN (lower(${author}), lower(${author.replace(/^@/, '')}))`,
    lang && sql`lang = ${lang}`,
    emotion && sql`emotion = ${emotion}`,
    ids && sql`id IN ${textSet(ids)}`,
    filter.isReviewed && sql`len(reviewed) > 0`,
  ].filter((test) => typeof test === 'object');
}

export async function select(snapshot: Snapshot, filter: PostFilter): Promise<Selection> {
  const { topic = ALL_POSTS, q, copiesOf, ids, isExcluded } = filter;
  let segments = snapshot.segmentsIn(isExcluded ? undefined : filter.span);
  if (ids && segments.length > 0) {
    const rows = sql`(FROM ${textSet(ids)} AS ids(id))`;
    const [range] = await snapshot.rows<FoundRange>(sql`SELECT ${rangeOf(sql`id`)} FROM ${rows}`);
    const keys = sql`(SELECT ${keyOf(sql`id`)} FROM ${rows})`;
    segments = await segmentsWithKeys(snapshot.session, snapshot.folder, segments, keys, range);
  }
  const passing =
    (tests: Sql[]): Selection['rows'] =>
    (among = segments) =>
      sql`(FROM ${verdictsOf(snapshot.posts(among), topic)} WHERE ${allOf(tests)})`;
  let selection: Selection = { segments, rows: passing(testsOf(filter)), isExcluded };
  for (const [wanted, find] of [
    [q, forEachMatch],
    [copiesOf, forEachCopy],
  ] as const) {
    if (wanted === undefined) continue;
    const serials: number[] = [];
    await find(snapshot, selection.rows(), [wanted], ({ serial }) => serials.push(serial));
    selection = { ...selection, rows: passing([sql`serial IN ${numberSet(serials)}`]), count: serials.length };
  }
  return selection;
}
