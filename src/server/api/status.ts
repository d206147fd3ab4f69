import { latestId, newestMinute } from '../../archive/queries/posts.js';
import { MINUTE_MS } from '../../duration.js';
import { isoMinute } from '../../panes/iso-minute.js';
import type { ProcessorStatus } from '../../runtime/monitor.js';
import type { Present } from '../present.js';
import type { Past, Status } from './answers.js';
import { defaultWindow, WHOLE_HISTORY, windowsOf } from './periods.js';
import type { Scope } from './scope.js';

/** More than a healthy processor has in hand at any moment. */
const CATCHING_UP_LAG = 2000;
const DEMO_BEHIND_MS = 2 * MINUTE_MS;
const DEMO_ID = /^demo-[a-z]+-\d{13}$/;
const MOST_GAPS = 100;

/** What the process does with its archive. */
export type Keeping = Pick<Status, 'archive' | 'archive_fault' | 'backfill'> & { lag: number };

export async function pastIn(scope: Scope): Promise<Past> {
  const { span, snapshot } = scope;
  const { covered } = snapshot.history;
  const newest = span && (await newestMinute(snapshot, span));
  return {
    start: span ? isoMinute(span.from) : null,
    end: span ? isoMinute(span.to) : null,
    newest_at: newest ? isoMinute(newest) : null,
    gaps: covered
      .slice(1)
      .map(({ from }, at) => ({ start: isoMinute(covered[at].to), end: isoMinute(from) }))
      .slice(-MOST_GAPS),
    windows: windowsOf(scope),
    default_window: await defaultWindow(scope),
    // The demo feed may come through Kafka from another process. Then only its posts' ids give it away.
    demo: DEMO_ID.test((await latestId(snapshot)) ?? ''),
  };
}

/** For a process with no archive. */
export function noPast(published: string[]): Past {
  const windows = windowsOf({ windows: published, span: undefined });
  return { start: null, end: null, newest_at: null, gaps: [], windows, default_window: WHOLE_HISTORY, demo: false };
}

/** The demo feed is never silent, and makes its history only as fast as it is read, so no lag shows what is to come. */
export const isFillingIn = ({ newest_at }: Past): boolean =>
  newest_at !== null && Date.now() - Date.parse(newest_at) > DEMO_BEHIND_MS;

export function stateOf(
  processor: ProcessorStatus,
  archiveLag: number,
  hasPosts: boolean,
  { firing }: Present,
  isBehind: boolean,
): Pick<Status, 'state' | 'waiting_for' | 'lag'> {
  const lag = [...processor.lag.values()].reduce((sum, records) => sum + records, archiveLag);
  let state: Status['state'] = hasPosts ? 'live' : 'empty';
  const kinds = [...firing.values()].map(({ kind }) => kind);
  if (hasPosts && kinds.includes('dead_feed')) state = 'silent';
  if (kinds.includes('broken_feed')) state = 'broken';
  if (isBehind || lag > CATCHING_UP_LAG) state = 'catching_up';
  if (!processor.isReady) state = 'waiting';
  return { state, waiting_for: processor.isReady ? null : (processor.waitingFor ?? null), lag };
}
