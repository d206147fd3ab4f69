import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Draft } from './store/draft.js';
import { filesOf, journalName, postFilesOf, type Segment } from './store/manifest.js';
import { sql } from './store/sql.js';
import type { Store } from './store/store.js';
import { stretchesIn } from './store/stretches.js';
import { totalsOf, verdictsOf } from './store/tallies.js';

/** When the oldest text that is still on disk was deleted or edited. */
export const ERASABLE_SINCE = 'erasable since';
const ERASE_AFTER_MS = 6 * 3_600_000;
/** Every question subtracts the removed posts, so they must stay few. */
const MOST_REMOVED = 50_000;
const MOST_JOURNAL_BYTES = 64_000_000;
/** Another process may be in the middle of reading a file that has just been replaced. */
const KEEP_REPLACED_MS = 30_000;
const OWN_FILE = /^([\da-f]{12}\.\w+\.(parquet|jsonl?)|\d+\.journal)$/;

const bytesOf = (segments: readonly Segment[]): number =>
  segments.flatMap(postFilesOf).reduce((sum, { bytes }) => sum + bytes, 0);

/** One pass over the segments, oldest first. */
interface Erasing {
  sinceMs: number;
  erasedSerial: number;
}

/** Seals the journal, keeps the posts under their size, and erases deleted text. */
export class Upkeep {
  private readonly neededAtMs = new Map<string, number>();
  private erasing: Erasing | undefined;

  constructor(
    private readonly store: Store,
    private readonly maxBytes: number,
  ) {}

  /** Does one short piece of what is due, and says whether there was any. At the end, all is due. */
  async step(isEnding = false): Promise<boolean> {
    const { store } = this;
    const { manifest, nextSerial, journalBytes } = store.contents;
    const files = filesOf(manifest);
    for (const { name } of files) this.neededAtMs.set(name, Date.now());
    const erasableMs = Date.now() - Number(store.state.get(ERASABLE_SINCE) ?? Number.POSITIVE_INFINITY);
    if (erasableMs >= (isEnding ? 0 : ERASE_AFTER_MS)) this.erasing ??= { sinceMs: Date.now(), erasedSerial: -1 };
    const isFull =
      nextSerial - manifest.nextSerial >= store.postsASegment ||
      journalBytes >= Math.min(MOST_JOURNAL_BYTES, this.maxBytes);
    let isDue = true;
    if (bytesOf(manifest.segments) > this.maxBytes) await Draft.apply(store, (draft) => this.evict(draft));
    else if (this.erasing) await this.erase(this.erasing);
    else if (isFull || (isEnding && journalBytes > 0)) await Draft.apply(store, (draft) => this.thinRemoved(draft));
    else isDue = false;
    if (isDue || this.neededAtMs.size > files.length) await this.sweep();
    return isDue;
  }

  /** Deletes the files that nothing needs, such as those of a change that a crash cut short. */
  async sweep(graceMs = KEEP_REPLACED_MS): Promise<void> {
    const { folder, contents, inUse } = this.store;
    const needed = new Set([contents.manifest, ...inUse].flatMap(filesOf).map(({ name }) => name));
    for (const name of await readdir(folder)) {
      if (!OWN_FILE.test(name) || needed.has(name) || name === journalName(contents.manifest)) continue;
      if (Date.now() - (this.neededAtMs.get(name) ?? 0) < graceMs) continue;
      this.neededAtMs.delete(name);
      await rm(join(folder, name), { force: true });
    }
  }

  private async erase({ sinceMs, erasedSerial }: Erasing): Promise<void> {
    const { store } = this;
    const state = new Map<string, string | null>();
    const eraseOne = async (draft: Draft): Promise<void> => {
      const [{ first, count }] = await store.session.rows<{ first: number | null; count: number }>(
        sql`SELECT min(serial) FILTER (serial > ${erasedSerial}) AS first, count(*) AS count FROM removed`,
      );
      const segment = draft.segments.find(({ lastSerial }) => first !== null && lastSerial >= first);
      draft.erasesRunState = !segment;
      if (!segment) return void state.set(ERASABLE_SINCE, count > 0 ? String(sinceMs) : null);
      await draft.rewrite([segment], draft.postsOf(segment));
      erasedSerial = segment.lastSerial;
    };
    await Draft.apply(store, eraseOne, state);
    this.erasing = state.size > 0 ? undefined : { sinceMs, erasedSerial };
  }

  private async thinRemoved(draft: Draft): Promise<void> {
    for (;;) {
      const [{ count, middle }] = await this.store.session.rows<{ count: number; middle: number }>(
        sql`SELECT count(*) AS count, quantile_disc(serial, 0.5) AS middle FROM removed`,
      );
      const segment = count > MOST_REMOVED && draft.segments.find(({ lastSerial }) => lastSerial >= middle);
      if (!segment) return;
      await draft.rewrite([segment], draft.postsOf(segment));
    }
  }

  /** The oldest posts go, first those that match no topic. Their totals stay. */
  private async evict(draft: Draft): Promise<void> {
    const oldestFirst = draft.segments.toSorted((a, b) => a.to - b.to);
    const segment = oldestFirst.find(({ unmatched }) => unmatched > 0) ?? oldestFirst[0];
    const excess = (bytesOf(draft.segments) - this.maxBytes) / bytesOf([segment]);
    const posts = draft.postsOf(segment);
    const leaving = sql`(SELECT serial FROM ${posts} WHERE ${segment.unmatched > 0 ? sql`len(topics) = 0` : sql`true`}
      ORDER BY created_at, serial LIMIT ${Math.ceil((excess + 0.05) * segment.count)})`;
    const gone = sql`(FROM ${posts} WHERE serial IN ${leaving})`;
    const isUnmatched = segment.unmatched > 0;
    const made = (await stretchesIn(draft.session, gone)).map((stretch) => ({ ...stretch, isUnmatched }));
    await draft.outlive(totalsOf(verdictsOf(gone)), made);
    await draft.rewrite([segment], sql`(FROM ${posts} WHERE serial NOT IN ${leaving})`);
  }
}
