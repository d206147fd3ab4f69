// The minutes that files cover. Each file speaks for itself, so it makes no odds which are run together, or in what order.
import { DAY_MINUTES, minuteOf } from '../duration.js';
import type { Row } from '../formats/read-files.js';
import { isFuture } from '../task/counter.js';
import { united } from './history.js';
import type { Span } from './store/manifest.js';

/** The key of what all the files that were run cover. */
export const FILED = 'filed';
/** With no clock to vouch for it, a longer silence is taken for missing data. */
export const LONGEST_SILENCE_MINUTES = 7 * DAY_MINUTES;
/** In a file of few posts, a silence may also be so many times the usual one. */
const SPARSE = { times: 20, mostMinutes: 366 * DAY_MINUTES };
const MOST_MARGIN_MINUTES = DAY_MINUTES / 2;

/** Monday's export ends a little before Tuesday's begins. They join if the gap is like the silences within them. */
export interface FileSpan extends Span {
  before: number;
  after: number;
}

export function joinedFileSpans(spans: readonly FileSpan[]): FileSpan[] {
  const result: FileSpan[] = [];
  for (const span of spans.toSorted((a, b) => a.from - a.before - (b.from - b.before))) {
    const last = result.at(-1);
    if (!last || span.from - span.before > last.to + last.after) result.push(span);
    else {
      const [from, to] = [Math.min(last.from, span.from), Math.max(last.to, span.to)];
      const after = Math.max(last.to + last.after, span.to + span.after) - to;
      result[result.length - 1] = { from, to, before: from - (last.from - last.before), after };
    }
  }
  return result;
}

function spansOf(minutes: ReadonlySet<number>): FileSpan[] {
  const busy = [...minutes].sort((a, b) => a - b).map((from) => ({ from, to: from + 1 }));
  const silences = busy.slice(1).map(({ from }, at) => from - busy[at].to);
  silences.sort((a, b) => a - b);
  const usual = silences[(silences.length - 1) >> 1] ?? 0;
  const longest = Math.max(LONGEST_SILENCE_MINUTES, Math.min(SPARSE.times * usual, SPARSE.mostMinutes));
  const margin = Math.min(MOST_MARGIN_MINUTES, silences.findLast((silence) => silence <= longest) ?? 0);
  return united(busy, longest).map((span) => ({ ...span, before: margin, after: margin }));
}

/** Passes rows on, and at their end tells what their files cover. */
export async function* withFileSpans(
  batches: AsyncIterable<Row[]>,
  onEnd: (spans: FileSpan[]) => void,
): AsyncGenerator<Row[]> {
  const files = new Map<string, Set<number>>();
  for await (const rows of batches) {
    const nowMs = Date.now();
    for (const row of rows) {
      const atMs = row.kind === 'post' ? row.post.createdAtMs : undefined;
      if (atMs === undefined || isFuture(atMs, nowMs)) continue;
      if (!files.get(row.file)?.add(minuteOf(atMs))) files.set(row.file, new Set([minuteOf(atMs)]));
    }
    yield rows;
  }
  onEnd(joinedFileSpans([...files.values()].flatMap(spansOf)));
}
