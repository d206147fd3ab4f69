import { ALL_POSTS } from '../topics/topic.js';
import type { History } from './history.js';
import { COUNTED_COLUMNS, SIZE_FACTS } from './store/columns.js';
import type { Extracts } from './store/extracts.js';
import { type Manifest, overlaps, type Segment, type Size, type Span, type StoredFile } from './store/manifest.js';
import { scanOf } from './store/parquet.js';
import { unerasedKeys, withoutAuthorsOf } from './store/pointers.js';
import type { Session } from './store/session.js';
import { allOf, joined, type Sql, sql, trusted, union } from './store/sql.js';
import { storedPosts } from './store/stored-posts.js';
import type { Naming } from './store/topic-names.js';
import { SPENT } from './store/traces.js';

const MOST_HELD_BYTES = 12_000_000;
let tablesMade = 0;

/** Without a span, every minute, which leaves out the posts that are in no total. */
export const within = (span?: Span): Sql =>
  span ? sql`(minute >= ${span.from} AND minute < ${span.to})` : sql`(minute IS NOT NULL)`;

/** The archive at one moment. It takes one question at a time. */
export class Snapshot {
  /** Topic after topic will be asked about, so the totals of a span are best added up for all of them at once. */
  isForEveryTopic = false;
  private held: { topic: string; segments: Segment[]; table: Sql } | undefined;
  private readonly answers = new Map<string, Promise<unknown>>();

  constructor(
    readonly session: Session,
    readonly folder: string,
    readonly manifest: Manifest,
    readonly history: History,
    private readonly naming: Naming,
    readonly extracts: Extracts,
    /** Ends a long search that nobody waits for. */
    readonly signal?: AbortSignal,
  ) {}

  /** Nothing changes under a snapshot, so the work that `parts` describe is done only once. */
  once<T>(parts: unknown[], work: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(parts);
    if (!this.answers.has(key)) this.answers.set(key, work());
    return this.answers.get(key) as Promise<T>;
  }

  rows<Row>(statement: Sql): Promise<Row[]> {
    return this.once([statement.statement()], () => this.session.rows(statement));
  }

  segmentsIn(span?: Span): Segment[] {
    return this.manifest.segments.filter((segment) => !span || overlaps(segment, span));
  }

  /** A select from files of totals or tallies, for a union; or none, where there are no files. */
  from(files: readonly StoredFile[], test = sql`true`): Sql[] {
    return files.length > 0 ? [sql`FROM ${this.naming.tallies(scanOf(this.folder, files))} WHERE ${test}`] : [];
  }

  /** The recent posts, and those of the segments that still stand. It may leave out any that has none of the `topics`. */
  posts(segments: readonly Segment[], topics?: readonly string[]): Sql {
    const { held } = this;
    if (topics?.length !== 1 || topics[0] !== held?.topic || !segments.every((one) => held.segments.includes(one)))
      return this.naming.posts(this.standing(segments, topics));
    const others = held.segments.filter((one) => !segments.includes(one));
    return sql`(FROM ${held.table} WHERE ${allOf(others.map((one) => sql`serial NOT BETWEEN ${one.firstSerial} AND ${one.lastSerial}`))})`;
  }

  /** Many questions about one topic and span will follow. Its posts are held in memory for them, if they are few enough. */
  async hold(topic: string, span: Span): Promise<void> {
    if (this.held) await this.session.run(sql`DROP TABLE ${this.held.table}`);
    this.held = undefined;
    if (topic === ALL_POSTS) return;
    const segments = this.segmentsIn(span);
    const posts = sql`(FROM ${this.posts(segments, [topic])} WHERE list_contains([v.topic FOR v IN topics], ${topic}))`;
    const [{ textBytes }] = await this.rows<Size>(sql`SELECT ${SIZE_FACTS} FROM ${posts}`);
    if (textBytes > MOST_HELD_BYTES) return;
    // Answers are remembered by their statements, so no two may share a name.
    const table = trusted(`held_${++tablesMade}`);
    await this.session.run(sql`CREATE TEMPORARY TABLE ${table} AS FROM ${posts}`);
    this.held = { topic, segments, table };
  }

  /** Likewise those by these topics' own accounts. They have no results here, and so tell of no other topic. */
  ownPosts(segments: readonly Segment[], topics: readonly string[]): Sql {
    const accounts = topics.flatMap((topic) => this.history.accountsOf(topic));
    return sql`(SELECT id, author, created_at, text, url, repost_of, reply_to, quote_of, quoted FROM ${this.standing(segments)}
      WHERE list_position([${joined(accounts)}]::VARCHAR[], lower(ltrim(author, '@'))) > 0)`;
  }

  /**
   * What the tallies lack: the recent posts and those of the `untallied` segments with a `weight` of 1, and those that
   * have been removed, with -1.
   */
  corrections(untallied: readonly Segment[] = [], topics?: readonly string[]): Sql {
    const missing = union([sql`FROM recent`, sql`FROM ${this.stored(untallied, topics)}`]);
    return this.naming.posts(
      union([sql`SELECT ${COUNTED_COLUMNS}, 1 AS weight FROM ${missing}`, sql`SELECT *, -1 AS weight FROM removed`]),
    );
  }

  /** Likewise for the totals of the posts that have gone: those that were edited or deleted since. */
  spent(): Sql {
    return this.naming.posts(
      union([sql`SELECT ${COUNTED_COLUMNS} FROM recent WHERE false`, sql`SELECT *, -1 AS weight FROM ${SPENT}`]),
    );
  }

  /** Whatever serves a post's `repost_of`, `reply_to`, `quote_of` or `quoted` must read them through this. */
  shown(posts: Sql): Sql {
    return withoutAuthorsOf(posts, unerasedKeys(this.folder, this.manifest));
  }

  postsIn(span?: Span): Sql {
    return sql`(FROM ${this.posts(this.segmentsIn(span))} WHERE ${within(span)})`;
  }

  /** In order, and of the whole feed for any caller, as alerts go by when it was silent. */
  async minutesWithPosts(span: Span): Promise<number[]> {
    const rows = await this.rows<{ minute: number }>(
      sql`SELECT DISTINCT minute FROM ${this.standing(this.segmentsIn(span))} WHERE ${within(span)} ORDER BY minute`,
    );
    return rows.map(({ minute }) => minute);
  }

  private stored(segments: readonly Segment[], topics?: readonly string[]): Sql {
    const ids = topics?.includes(ALL_POSTS) ? undefined : topics?.flatMap((name) => this.naming.idsOf(name));
    return storedPosts(this.folder, segments, ids);
  }

  private standing(segments: readonly Segment[], topics?: readonly string[]): Sql {
    return union([sql`FROM recent`, sql`FROM ${this.stored(segments, topics)} ANTI JOIN removed USING (serial)`]);
  }
}
