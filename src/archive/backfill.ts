import type { Archive } from './archive.js';
import { type Rescorer, rescore } from './rescore.js';
import { staleSegments, stepsOf } from './staleness.js';
import { type Amendment, amend } from './store/amend.js';
import type { ArchiveWriter } from './writer.js';

/** While one lot is being stored, the next is scored, up to this much of it. */
const MOST_WAITING = { segments: 4, bytes: 8_000_000 };

/** Whether the analyzer can and should score some of the archive's posts again. */
export function isBehind(
  { history: { provenance } }: Archive,
  { recipe, fault }: Pick<Rescorer, 'recipe' | 'fault'>,
): boolean {
  return !fault && provenance.isTold && provenance.current === recipe.digest && provenance.isStale;
}

/** The first lots are small, so that the newest posts do not wait for older ones. */
const isFull = (lot: readonly Amendment[], lotsBefore: number): boolean =>
  lot.length >= Math.min(MOST_WAITING.segments, 1 + lotsBefore / 2) ||
  lot.reduce((sum, { lines }) => sum + lines.length, 0) >= MOST_WAITING.bytes;

/** Of the first stale segment that is not under way, as long as any from before `endSerial` is left. */
function nextAmendment(
  archive: Archive,
  analyzer: Rescorer,
  underWay: readonly Amendment[],
  endSerial: number,
  signal: AbortSignal,
): Promise<Amendment | undefined> {
  return archive.readStored(async (snapshot) => {
    const { provenance } = snapshot.history;
    if (provenance.current !== analyzer.recipe.digest) return undefined;
    const segments = snapshot.manifest.segments.filter((one) => !underWay.some(({ segment }) => segment === one));
    const stale = staleSegments(segments, stepsOf(provenance));
    return stale.some(({ segment }) => segment.lastSerial < endSerial)
      ? rescore(snapshot, analyzer, stale[0])
      : undefined;
  }, signal);
}

/**
 * Brings stale results up to the archive's recipe, for the posts that it has now. It changes the archive
 * alone: nothing is published, and no alert fires. All that it has done is in the manifest, so it goes on where any
 * earlier one stopped.
 */
export async function backfill(writer: ArchiveWriter, analyzer: Rescorer, signal: AbortSignal): Promise<void> {
  const { archive } = writer;
  let [waiting, storing]: Amendment[][] = [[], []];
  let stored = Promise.resolve();
  let lots = 0;
  /** It also seals the recent posts, so that those of them that are stale are found next. */
  const store = async (): Promise<void> => {
    await stored;
    [waiting, storing] = [[], waiting];
    lots++;
    stored = writer
      .revise(async (draft) => {
        for (const amendment of storing) await amend(draft, amendment);
      })
      .finally(() => {
        storing = [];
      });
    stored.catch(() => undefined);
  };
  try {
    if (archive.store.contents.made.some(({ recipe }) => recipe !== analyzer.recipe.digest)) await store();
    await stored;
    // A steady trickle of stale results must not keep it busy.
    const endSerial = archive.store.contents.nextSerial;
    while (isBehind(archive, analyzer) && !signal.aborted) {
      const underWay = [...waiting, ...storing];
      const amendment = await nextAmendment(archive, analyzer, underWay, endSerial, signal);
      if (amendment) waiting.push(amendment);
      else if (underWay.length === 0) return;
      if (waiting.length > 0 && (!amendment || storing.length === 0 || isFull(waiting, lots))) await store();
      if (!amendment) await stored;
    }
  } finally {
    await stored;
  }
}
