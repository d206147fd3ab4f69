import { join } from 'node:path';
import type { StateChanges } from './journal.js';
import {
  FORMAT_VERSION,
  keepFile,
  type Manifest,
  postFilesOf,
  type Segment,
  type Stretch,
  type Totals,
  type Traces,
  writeDurably,
} from './manifest.js';
import { BYTES_A_SEGMENT, FileWriter, newFileName, scanOf } from './parquet.js';
import { withRunChanges } from './run-state.js';
import type { Session } from './session.js';
import { type Sql, sql, union } from './sql.js';
import type { Store } from './store.js';
import { storedPosts } from './stored-posts.js';
import { joinedStretches, madeOf, stretchesIn } from './stretches.js';
import { totalsOf, verdictsOf } from './tallies.js';
import { keepTraces, SPENT, tracesOf } from './traces.js';

const SMALL_TOTALS_BYTES = 2_000_000;
const FEW_POSTS = 2000;

/** The next manifest, while it is being made. Its first step is always to seal the recent posts. */
export class Draft {
  readonly segments: Segment[];
  readonly outlived: Totals[];
  readonly traces: Traces[];
  erasedBelow: number | undefined;
  readonly files: FileWriter;
  readonly session: Session;
  /** An embedded run's earlier state may hold posts that it had yet to score. */
  erasesRunState = false;

  private constructor(readonly store: Store) {
    this.segments = [...store.contents.manifest.segments];
    this.outlived = [...store.contents.manifest.outlived];
    this.traces = [...(store.contents.manifest.traces ?? [])];
    this.erasedBelow = store.contents.manifest.erasedBelow;
    this.session = store.session;
    this.files = new FileWriter(store.session, store.folder);
  }

  /** The files and `state`, to which `edit` may add, change together. */
  static apply(store: Store, edit?: (draft: Draft) => Promise<void>, state: StateChanges = new Map()): Promise<void> {
    return store.replaceManifest(async () => {
      const draft = new Draft(store);
      await draft.seal();
      await edit?.(draft);
      await draft.joinSmallSegments();
      return draft.finish(state);
    }, state);
  }

  /** Its posts that still stand. */
  postsOf(segment: Segment): Sql {
    return sql`(FROM ${storedPosts(this.store.folder, [segment])} ANTI JOIN removed USING (serial))`;
  }

  minutesOf({ minutes }: Totals): Sql {
    return scanOf(this.store.folder, [minutes]);
  }

  /** Puts a segment of `posts` in the place of some neighbours. Whatever was removed from them is then erased. */
  async rewrite(old: readonly Segment[], posts: Sql, asStored?: (rows: Sql) => Sql): Promise<void> {
    await this.files.check(old.flatMap(postFilesOf));
    const segments = await this.files.segments(posts, asStored);
    const [first, last] = [old[0].firstSerial, old[old.length - 1].lastSerial];
    await this.session.run(sql`DELETE FROM removed WHERE serial BETWEEN ${first} AND ${last}`);
    this.segments.splice(this.segments.indexOf(old[0]), old.length, ...segments);
  }

  /** Lets go of the segment's posts that pass a test. Their totals stay, and so does a trace of each. */
  async drop(segment: Segment, isLeaving: Sql, isUnmatched = false): Promise<void> {
    const { session } = this;
    const posts = this.postsOf(segment);
    const gone = sql`(FROM ${posts} WHERE ${isLeaving})`;
    const made = (await stretchesIn(session, gone)).map((stretch) => ({ ...stretch, isUnmatched }));
    await this.outlive(totalsOf(verdictsOf(gone)), made);
    await keepTraces(session, this.files, this.traces, sql`(${tracesOf(gone, 'gone')})`);
    await this.rewrite([segment], sql`(FROM ${posts} WHERE NOT (${isLeaving}))`);
  }

  /** Keeps rows of `topic`, `minute` and the sums for good. */
  async outlive(rows: Sql, made: readonly Stretch[]): Promise<void> {
    const last = this.outlived.at(-1);
    const isJoined = last !== undefined && last.minutes.bytes < SMALL_TOTALS_BYTES;
    const totals = await this.files.totals(
      isJoined ? union([sql`FROM ${this.minutesOf(last)}`, sql`FROM ${rows}`]) : rows,
    );
    if (isJoined) this.outlived.pop();
    if (totals.from < totals.to)
      this.outlived.push({ ...totals, made: joinedStretches([...(isJoined ? madeOf(last) : []), ...made]) });
  }

  private async seal(): Promise<void> {
    const { session } = this;
    this.segments.push(...(await this.files.segments(sql`recent`)));
    await keepTraces(session, this.files, this.traces, sql`traces`);
    const [{ count }] = await session.rows<{ count: number }>(sql`SELECT count(*) AS count FROM ${SPENT}`);
    if (count > 0) await this.outlive(totalsOf(verdictsOf(SPENT), sql`-1`), []);
  }

  /** A few posts are not joined to many, or each of a run of small changes would write those again. */
  private async joinSmallSegments(): Promise<void> {
    for (let at = this.segments.length - 2; at >= 0; at--) {
      const pair = this.segments.slice(at, at + 2);
      if (pair.length < 2 || pair.some(({ count }) => count > this.store.postsASegment / 2)) continue;
      if (pair.some(({ textBytes = BYTES_A_SEGMENT }) => textBytes > BYTES_A_SEGMENT / 2)) continue;
      if (pair[0].count > Math.max(FEW_POSTS, 2 * pair[1].count)) continue;
      await this.rewrite(pair, union(pair.map((segment) => sql`FROM ${this.postsOf(segment)}`)));
    }
  }

  private async finish(changes: StateChanges): Promise<Manifest> {
    const { folder, session, contents, state, runChanges } = this.store;
    const entries = [...[...state].filter(([key]) => !changes.has(key)), ...changes].filter(
      ([, value]) => value !== null,
    );
    const stateName = newFileName('state.json');
    await writeDurably(join(folder, stateName), JSON.stringify(entries));
    const [{ count }] = await session.rows<{ count: number }>(sql`SELECT count(*) AS count FROM removed`);
    return {
      version: FORMAT_VERSION,
      generation: contents.manifest.generation + 1,
      segments: this.segments,
      outlived: this.outlived,
      removed: count > 0 ? await this.files.table('removed', sql`removed`) : null,
      traces: this.traces,
      erasedBelow: this.erasedBelow,
      state: await keepFile(folder, stateName),
      run: await withRunChanges(folder, contents.manifest.run, runChanges, this.erasesRunState),
      nextSerial: contents.nextSerial,
    };
  }
}
