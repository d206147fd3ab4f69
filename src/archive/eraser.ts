import { HOUR_MS } from '../duration.js';
import { Draft } from './store/draft.js';
import type { StateChanges } from './store/journal.js';
import type { Segment } from './store/manifest.js';
import { tellsOf, unerasedKeys, withoutAuthorsOf } from './store/pointers.js';
import { type Sql, sql } from './store/sql.js';
import type { Store } from './store/store.js';
import { storedPosts } from './store/stored-posts.js';
import { unerasedIn } from './store/traces.js';

/** When the oldest text that is still on disk was deleted or edited. */
export const ERASABLE_SINCE = 'erasable since';
const ERASE_AFTER_MS = 6 * HOUR_MS;

/** One pass over the segments, oldest first, for the edits and deletes that came before `endSerial`. */
interface Pass {
  sinceMs: number;
  erasedSerial: number;
  endSerial: number;
}

/** Takes off the disk the text of deleted and edited posts, and what other posts say of a deleted one's author. */
export class Eraser {
  private pass: Pass | undefined;

  constructor(private readonly store: Store) {}

  isDue(isEnding: boolean): boolean {
    const waitedMs = Date.now() - Number(this.store.state.get(ERASABLE_SINCE) ?? Number.POSITIVE_INFINITY);
    return this.pass !== undefined || waitedMs >= (isEnding ? 0 : ERASE_AFTER_MS);
  }

  /** Does one segment. */
  async step(): Promise<void> {
    const { store, pass } = this;
    if (!pass) {
      const sinceMs = Date.now();
      if (store.contents.journalBytes > 0) await Draft.apply(store);
      this.pass = { sinceMs, erasedSerial: -1, endSerial: store.contents.nextSerial };
      return;
    }
    const { manifest } = store.contents;
    const segment = manifest.segments.find(({ lastSerial }) => lastSerial > pass.erasedSerial);
    if (!segment || segment.firstSerial >= pass.endSerial) return this.finish(pass);
    const keys = unerasedKeys(store.folder, manifest);
    if (await this.hasErasable(segment, keys))
      await Draft.apply(store, (draft) =>
        draft.rewrite([segment], draft.postsOf(segment), (posts) => withoutAuthorsOf(posts, keys)),
      );
    pass.erasedSerial = segment.lastSerial;
  }

  private async hasErasable(segment: Segment, keys: Sql): Promise<boolean> {
    const { session, folder } = this.store;
    const [{ has }] = await session.rows<{ has: boolean }>(
      sql`SELECT EXISTS (FROM removed WHERE serial BETWEEN ${segment.firstSerial} AND ${segment.lastSerial})
        OR EXISTS (FROM ${storedPosts(folder, [segment])} WHERE ${tellsOf(keys)}) AS has`,
    );
    return has;
  }

  private async finish({ sinceMs, endSerial }: Pass): Promise<void> {
    const state: StateChanges = new Map();
    const end = async (draft: Draft): Promise<void> => {
      draft.erasesRunState = true;
      draft.erasedBelow = endSerial;
      const [{ count }] = await draft.session.rows<{ count: number }>(sql`SELECT count(*) AS count FROM removed`);
      state.set(ERASABLE_SINCE, count + unerasedIn(draft).length > 0 ? String(sinceMs) : null);
    };
    await Draft.apply(this.store, end, state);
    this.pass = undefined;
  }
}
