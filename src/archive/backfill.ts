import { nameOf } from '../topics/compile-topics.js';
import type { Archive } from './archive.js';
import { type Rescorer, rescore } from './rescore.js';
import { type StaleSegment, staleSegments, topicsOfSteps } from './staleness.js';
import { type Amendment, amend } from './store/amend.js';
import type { Segment } from './store/manifest.js';
import type { ArchiveWriter } from './writer.js';

/** While one lot is being stored, the next is scored, up to this much of it. */
const MOST_WAITING = { segments: 4, bytes: 8_000_000 };

/** The topics whose results are being brought up to date, and how far that has come, in posts. */
export interface Progress {
  topics: string[];
  done: number;
  total: number;
}

/** Whether the analyzer can and should score some of the archive's posts again. */
export function isBehind({ history: { provenance } }: Archive, { recipe, fault }: Rescorer): boolean {
  return !fault && provenance.isTold && provenance.current === recipe.digest && provenance.isStale;
}

/**
 * Brings stale results up to the archive's recipe. It changes the archive alone: nothing is published, and no alert
 * fires. All that it has done is in the manifest, so it goes on where any earlier one stopped.
 */
export class Backfill {
  progress: Progress | undefined;

  constructor(
    private readonly writer: ArchiveWriter,
    private readonly analyzer: Rescorer,
  ) {}

  /** Until nothing is stale, or the analyzer changes. */
  async run(signal: AbortSignal): Promise<void> {
    const { writer, analyzer } = this;
    const { archive } = writer;
    let [waiting, storing]: Amendment[][] = [[], []];
    let stored = Promise.resolve();
    const store = async (): Promise<void> => {
      await stored;
      const lot = waiting;
      [waiting, storing] = [[], lot];
      // This also seals the recent posts, which lets the next step find those of them that are stale.
      stored = writer
        .revise(async (draft) => {
          for (const amendment of lot) await amend(draft, amendment);
        })
        .finally(() => {
          storing = [];
        });
      stored.catch(() => undefined);
    };
    try {
      if (archive.store.contents.made.some(({ recipe }) => recipe !== analyzer.recipe.digest)) await store();
      await stored;
      while (isBehind(archive, analyzer) && !signal.aborted) {
        const taken = new Set([...waiting, ...storing].map(({ segment }) => segment));
        const amendment = await this.next(taken, signal);
        if (amendment) waiting.push(amendment);
        const bytes = waiting.reduce((sum, { lines }) => sum + lines.length, 0);
        const isFull = waiting.length >= MOST_WAITING.segments || bytes >= MOST_WAITING.bytes;
        if (amendment && (isFull || storing.length === 0)) await store();
        if (amendment) continue;
        if (waiting.length > 0 || taken.size === 0) await store();
        await stored;
        if (taken.size === 0) return;
      }
    } finally {
      await stored;
    }
  }

  private next(taken: ReadonlySet<Segment>, signal: AbortSignal): Promise<Amendment | undefined> {
    const { analyzer } = this;
    return this.writer.archive.readStored(async (snapshot) => {
      const { manifest, history } = snapshot;
      if (history.provenance.current !== analyzer.recipe.digest) return undefined;
      const stale = staleSegments(manifest.segments, history.provenance);
      this.noteProgress(manifest.segments, stale);
      const next = stale.find(({ segment }) => !taken.has(segment));
      return next && rescore(snapshot, analyzer, next);
    }, signal);
  }

  private noteProgress(segments: readonly Segment[], stale: readonly StaleSegment[]): void {
    const { topics } = this.analyzer;
    const ids = topicsOfSteps(
      stale.flatMap(({ steps }) => steps),
      topics?.ids ?? [],
    );
    const total = segments.reduce((sum, { count }) => sum + count, 0);
    const left = stale.reduce(
      (sum, { segment, steps }) => sum + (steps[0].about === 'none' ? segment.unmatched : segment.count),
      0,
    );
    this.progress =
      ids.length > 0 ? { topics: ids.map((id) => nameOf(topics, id)), done: total - left, total } : undefined;
  }
}
