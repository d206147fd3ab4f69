import { join } from 'node:path';
import type { StateChanges } from './journal.js';
import {
  checkFiles,
  FORMAT_VERSION,
  keepFile,
  type Manifest,
  postFilesOf,
  type Segment,
  type Stretch,
  type Totals,
  writeDurably,
} from './manifest.js';
import { FileWriter, newFileName, scanOf } from './parquet.js';
import { withRunChanges } from './run-state.js';
import type { Session } from './session.js';
import { type Sql, sql, union } from './sql.js';
import type { Store } from './store.js';
import { storedPosts } from './stored-posts.js';
import { joinedStretches, madeOf } from './stretches.js';

const SMALL_TOTALS_BYTES = 2_000_000;
const FEW_POSTS = 2000;

/** The next manifest, while it is being made. Its first step is always to seal the recent posts. */
export class Draft {
  readonly segments: Segment[];
  readonly outlived: Totals[];
  readonly files: FileWriter;
  readonly session: Session;
  /** An embedded run's earlier state may hold posts that it had yet to score. */
  erasesRunState = false;

  private constructor(readonly store: Store) {
    this.segments = [...store.contents.manifest.segments];
    this.outlived = [...store.contents.manifest.outlived];
    this.session = store.session;
    this.files = new FileWriter(store.session, store.folder);
  }

  /** The files and `state`, to which `edit` may add, change together. */
  static apply(store: Store, edit?: (draft: Draft) => Promise<void>, state: StateChanges = new Map()): Promise<void> {
    return store.replaceManifest(async () => {
      const draft = new Draft(store);
      const sealed = await draft.files.segment(sql`recent`);
      if (sealed) draft.segments.push(sealed);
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
  async rewrite(old: readonly Segment[], posts: Sql): Promise<void> {
    // A damaged file must not be laundered into a sound one.
    await checkFiles(this.store.folder, old.flatMap(postFilesOf), 'content');
    const segment = await this.files.segment(posts);
    const [first, last] = [old[0].firstSerial, old[old.length - 1].lastSerial];
    await this.session.run(sql`DELETE FROM removed WHERE serial BETWEEN ${first} AND ${last}`);
    this.segments.splice(this.segments.indexOf(old[0]), old.length, ...(segment ? [segment] : []));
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

  /** A few posts are not joined to many, or each of a run of small changes would write those again. */
  private async joinSmallSegments(): Promise<void> {
    for (let at = this.segments.length - 2; at >= 0; at--) {
      const pair = this.segments.slice(at, at + 2);
      if (pair.length < 2 || pair.some(({ count }) => count > this.store.postsASegment / 2)) continue;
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
      state: await keepFile(folder, stateName),
      run: await withRunChanges(folder, contents.manifest.run, runChanges, this.erasesRunState),
      nextSerial: contents.nextSerial,
    };
  }
}
