import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Eraser } from './eraser.js';
import { type Limits, Retention } from './retention.js';
import { Draft } from './store/draft.js';
import { filesOf, isCurrent, journalName } from './store/manifest.js';
import { BYTES_A_SEGMENT } from './store/parquet.js';
import { indexSegment, nextToIndex } from './store/segment-index.js';
import { sql } from './store/sql.js';
import type { Store } from './store/store.js';

/** Every question subtracts the removed posts, so they must stay few. */
const MOST_REMOVED = 50_000;
const MOST_JOURNAL_BYTES = 64_000_000;
/** Another process may be in the middle of reading a file that has just been replaced. */
const KEEP_REPLACED_MS = 30_000;
/** Segments that fill faster than this are a backlog or a file being read, and indexing waits for its end. */
const BURST_MS = 10_000;
const OWN_FILE = /^([\da-f]{12}\.\w+\.(parquet|jsonl?)|\d+\.journal)$/;

/** Seals the journal, keeps the posts within their limits, erases deleted text, and indexes the segments. */
export class Upkeep {
  private readonly eraser: Eraser;
  private readonly retention: Retention;
  private readonly neededAtMs = new Map<string, number>();
  private readonly firstNewSerial: number;
  private filledAtMs = Date.now();

  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
  ) {
    this.eraser = new Eraser(store);
    this.retention = new Retention(store, limits);
    this.firstNewSerial = store.contents.nextSerial;
  }

  /** Does one short piece of what is due, and says whether there was any. At the end, all is due. */
  async step(isEnding = false): Promise<boolean> {
    const { store } = this;
    const { manifest, nextSerial, journalBytes, textBytes } = store.contents;
    const files = filesOf(manifest);
    for (const { name } of files) this.neededAtMs.set(name, Date.now());
    const isFull =
      nextSerial - manifest.nextSerial >= store.postsASegment ||
      textBytes >= BYTES_A_SEGMENT ||
      journalBytes >= Math.min(MOST_JOURNAL_BYTES, this.limits.maxBytes);
    if (isFull) this.filledAtMs = Date.now();
    const dropping = this.retention.due(isEnding);
    let isDue = true;
    if (dropping) await Draft.apply(store, dropping);
    else if (isFull || (isEnding && journalBytes > 0)) await Draft.apply(store, (draft) => this.thinRemoved(draft));
    else if (this.eraser.isDue(isEnding)) await this.eraser.step();
    else if (!isEnding && !manifest.segments.every(isCurrent)) await Draft.apply(store, renewSegment);
    else if (!isEnding && this.isIndexingDue()) await Draft.apply(store, indexSegment);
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

  private isIndexingDue(): boolean {
    const segment = nextToIndex(this.store.contents.manifest.segments, this.store.postsASegment);
    if (!segment || Date.now() - this.filledAtMs < BURST_MS) return false;
    // Only new posts may push old ones out. An index of real posts is smaller than they are.
    return segment.lastSerial >= this.firstNewSerial || segment.posts.bytes <= this.retention.roomBytes;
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
}

/** Ids are slow to find in a segment of format 1, and it may be of any size. */
async function renewSegment(draft: Draft): Promise<void> {
  const segment = draft.segments.findLast((one) => !isCurrent(one));
  if (segment) await draft.rewrite([segment], draft.postsOf(segment));
}
