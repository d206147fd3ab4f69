import { alertAsOf, type ListedAlert, mergedAlert } from '../../archive/alerts.js';
import type { Archive } from '../../archive/archive.js';
import type { History } from '../../archive/history.js';
import type { Snapshot } from '../../archive/snapshot.js';
import type { Span } from '../../archive/store/manifest.js';
import { minuteOf } from '../../duration.js';
import { RefusedError } from '../../errors.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { ReviewBook } from '../../workspace/review-book.js';
import type { Present } from '../present.js';

/** What a question is answered from. */
export interface Scope {
  snapshot: Snapshot;
  /** The history up to where windows end. Undefined before the first post. */
  span: Span | undefined;
  /** The watched topics, without the built-in one. */
  topics: readonly string[];
  /** The caller has only those, and no figures of all posts. */
  isLimited: boolean;
  /** The windows that the processor publishes. */
  windows: readonly string[];
  reviews?: ReviewBook | undefined;
  /** Those that are firing come first, then the newest. */
  alerts(): ListedAlert[];
}

/** A post dated a little ahead is counted, but moves no window into the future. */
export function spanOf({ span }: History): Span | undefined {
  return span && { from: span.from, to: Math.max(span.from + 1, Math.min(span.to, minuteOf(Date.now()) + 1)) };
}

export function alertsOf(archive: Archive | undefined, present: Present | undefined): ListedAlert[] {
  const byId = new Map<string, ListedAlert>();
  for (const alert of [...(archive?.alerts() ?? []), ...(present?.alerts() ?? [])])
    byId.set(alert.id, mergedAlert(byId.get(alert.id), alert));
  const isOver = ({ status }: ListedAlert): number => Number(status !== 'firing');
  return [...byId.values()]
    .map((alert) => alertAsOf(alert, archive && spanOf(archive.history)))
    .sort((a, b) => isOver(a) - isOver(b) || Date.parse(b.fired_at) - Date.parse(a.fired_at));
}

/** Runs `work` on one moment of the archive. */
export function inScope<T>(
  archive: Archive,
  work: (scope: Scope) => Promise<T>,
  present?: Present,
  signal?: AbortSignal,
): Promise<T> {
  return archive.read((snapshot) => {
    const topics = present?.watched?.() ?? [...new Set([...snapshot.history.topicNames, ...(present?.topics() ?? [])])];
    const windows = [...(present?.polarity.keys() ?? [])];
    const span = spanOf(snapshot.history);
    return work({
      snapshot,
      span,
      topics,
      isLimited: snapshot.history.sight !== undefined,
      windows,
      reviews: archive.reviews,
      alerts: () => alertsOf(archive, present),
    });
  }, signal);
}

/** Those that are named, each of which must be the caller's to see. */
export function topicsOf(
  { topics, isLimited }: Pick<Scope, 'topics' | 'isLimited'>,
  named: readonly string[],
): string[] {
  const known = isLimited ? topics : [ALL_POSTS, ...topics];
  return [
    ...new Set(
      named.map((name) => {
        const topic = known.includes(name) ? name : known.find((one) => one.toLowerCase() === name.toLowerCase());
        if (topic === undefined) throw new RefusedError('missing', `No topic is called "${name}".`);
        return topic;
      }),
    ),
  ];
}
