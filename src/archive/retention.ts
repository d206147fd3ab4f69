import { MINUTE_MS, minuteOf } from '../duration.js';
import { MINUTE } from './store/columns.js';
import type { Draft } from './store/draft.js';
import { postFilesOf, type Segment, type StoredFile } from './store/manifest.js';
import { sql } from './store/sql.js';
import type { Store } from './store/store.js';

export interface Limits {
  /** The most that posts may take on disk. */
  maxBytes: number;
  /** Posts that are older go. */
  keepMs?: number | undefined;
}

/** Of `maxBytes`, and on top of it. */
const TRACES_SHARE = 0.2;
const LEAST_TRACES_BYTES = 50_000_000;
/** Posts go in lots, or a segment would be written again for every minute of it. */
const MOST_OVERDUE = { minutes: 60, share: 0.1 };
/** A feed may bring old posts all the time, and each lot of them takes a sealing. */
const LEAST_REST_MS = 10_000;

const bytesIn = (files: readonly StoredFile[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);
const bytesOf = (segments: readonly Segment[]): number => bytesIn(segments.flatMap(postFilesOf));

/** Which posts go, for their age or for lack of room. Their totals stay. */
export class Retention {
  private sealedAtMs = 0;

  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
  ) {}

  get roomBytes(): number {
    return this.limits.maxBytes - bytesOf(this.store.contents.manifest.segments);
  }

  /** The next thing to do, if there is any. */
  due(isEnding: boolean): ((draft: Draft) => Promise<void>) | undefined {
    const { manifest, oldestMinute } = this.store.contents;
    const { maxBytes, keepMs = Number.POSITIVE_INFINITY } = this.limits;
    const firstKept = minuteOf(Date.now() - keepMs);
    const overdue = isEnding ? 0 : Math.min(MOST_OVERDUE.minutes, (MOST_OVERDUE.share * keepMs) / MINUTE_MS);
    const isOld = (segment: Segment): boolean => (segment.oldestMinute ?? segment.from) < firstKept - overdue;
    const isRested = isEnding || Date.now() - this.sealedAtMs > LEAST_REST_MS;
    if (manifest.segments.some(isOld) || (isRested && oldestMinute !== null && oldestMinute < firstKept - overdue))
      return async (draft) => {
        this.sealedAtMs = Date.now();
        for (const segment of draft.segments.filter(isOld).slice(-2))
          await draft.drop(segment, sql`${MINUTE} < ${firstKept}`);
      };
    if (this.roomBytes < 0) return (draft) => this.makeRoom(draft);
    if (bytesIn(manifest.traces ?? []) > Math.max(LEAST_TRACES_BYTES, TRACES_SHARE * maxBytes)) return forget;
    return undefined;
  }

  /** The oldest posts go, first those that match no topic. */
  private async makeRoom(draft: Draft): Promise<void> {
    const oldestFirst = draft.segments.toSorted((a, b) => a.to - b.to);
    const segment = oldestFirst.find(({ unmatched }) => unmatched > 0) ?? oldestFirst[0];
    const excess = (bytesOf(draft.segments) - this.limits.maxBytes) / bytesOf([segment]);
    const isUnmatched = segment.unmatched > 0;
    const leaving = sql`(SELECT serial FROM ${draft.postsOf(segment)} WHERE ${isUnmatched ? sql`len(topics) = 0` : sql`true`}
      ORDER BY created_at, serial LIMIT ${Math.ceil((excess + 0.05) * segment.count)})`;
    await draft.drop(segment, sql`serial IN ${leaving}`, isUnmatched);
  }
}

/** The oldest traces go, those of deletes last. */
async function forget({ traces }: Draft): Promise<void> {
  const oldestGone = traces.findIndex(({ isDeleted }) => !isDeleted);
  traces.splice(Math.max(0, oldestGone), 1);
}
