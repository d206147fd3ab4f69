import { MINUTE_MS } from '../../duration.js';
import type { Json } from '../../formats/json.js';
import { parseDateMs } from '../../formats/parts/dates.js';
import { resyncedId } from '../../formats/shapes/bluesky.js';

const SENT_AGAIN_WITHIN_MS = 10 * MINUTE_MS;
const MOST_ACCOUNTS = 10_000;
const DID = /"did":\s*"([^"]+)"/;

function payloadOf(frame: string): Json {
  try {
    return JSON.parse(frame).payload;
  } catch {
    return undefined;
  }
}

/**
 * After a `#sync`, Jetstream sends again each post that the account still has, and no delete for the others. Those that
 * come again are passed on as edits, so the archive can tell the others by their age.
 */
export class Resyncs {
  private readonly syncedAtMs = new Map<string, number>();

  mended(frame: string): string {
    const { syncedAtMs } = this;
    if (!frame.includes('#sync"') && !(syncedAtMs.size > 0 && syncedAtMs.has(DID.exec(frame)?.[1] ?? ''))) return frame;
    const payload = payloadOf(frame);
    const atMs = parseDateMs(payload?.time);
    if (!(atMs > 0)) return frame;
    if (String(payload.$type).endsWith('#sync')) {
      syncedAtMs.delete(payload.did);
      syncedAtMs.set(payload.did, atMs);
      if (syncedAtMs.size > MOST_ACCOUNTS) syncedAtMs.delete(syncedAtMs.keys().next().value as string);
      return JSON.stringify({ id: resyncedId(payload.did, atMs), deleted: true });
    }
    const sinceMs = syncedAtMs.get(payload.did) ?? 0;
    const writtenMs = parseDateMs(payload.record?.createdAt);
    const isNew = atMs - sinceMs > SENT_AGAIN_WITHIN_MS || (writtenMs > sinceMs && writtenMs <= atMs);
    if (isNew || payload.operation !== 'create') return frame;
    return JSON.stringify({ $type: 'message', payload: { ...payload, operation: 'update' } });
  }
}
