import { MINUTE_MS } from '../../duration.js';
import { parseDateMs } from '../../formats/parts/dates.js';
import { POST_COLLECTION } from '../../formats/shapes/bluesky.js';
import { doublingBackoffMs, type Feed, isLasting, type SourceLog } from './live-source.js';
import { Resyncs } from './resyncs.js';
import { openWebSocket } from './transports.js';

/** Servers' clocks differ a little. The ledger drops the repeats. */
const REWIND_MS = 5000;
const GAP_MS = 5 * MINUTE_MS;

function serverTimeMs(frame: string): number {
  try {
    const json = JSON.parse(frame);
    return parseDateMs(json.time_us ?? json.payload.witnessedAt ?? json.payload.time);
  } catch {
    return Number.NaN;
  }
}

/** Jetstream, in the format that the URL's path asks for. The cursor is a time, which any server understands. */
export function blueskyFeed(address: string, log: SourceLog): Feed {
  let resumedFromMs = Number.NaN;
  let newestMs = 0;
  const resyncs = new Resyncs();
  return {
    name: 'bluesky',
    stallMs: MINUTE_MS,
    adviceOn: (failure) => (isLasting(failure) ? 'check --bluesky-url' : undefined),
    backoffMs: doublingBackoffMs,
    mended: (frame) => resyncs.mended(frame),

    async locate(cursor) {
      const url = new URL(address);
      if (url.pathname === '/') url.pathname = '/subscribe';
      const isNewer = url.pathname.includes('/xrpc/');
      // Each format has its own name for the filter, and the newer one refuses the older name.
      url.searchParams.set(isNewer ? 'collections' : 'wantedCollections', POST_COLLECTION);
      resumedFromMs = Number(cursor) / 1000;
      newestMs = resumedFromMs || 0;
      if (resumedFromMs > 0) url.searchParams.set('cursor', String((resumedFromMs - REWIND_MS) * 1000));
      return (queue) => openWebSocket(queue, url, { protocol: isNewer ? 'xrpc.v1.json' : undefined });
    },

    cursorAfter(frames) {
      const isDated = (frame: string): boolean => serverTimeMs(frame) > 0;
      const [first, last] = [frames.find(isDated), frames.findLast(isDated)];
      if (!first || !last) return undefined;
      const missedMs = serverTimeMs(first) - resumedFromMs;
      if (missedMs > GAP_MS)
        log.warn({ source: 'bluesky', missedMs }, 'the feed resumed later than its cursor, so posts may be missing');
      resumedFromMs = Number.NaN;
      newestMs = Math.max(newestMs, serverTimeMs(last));
      return String(newestMs * 1000);
    },
  };
}
