import { MINUTE_MS, minuteOf } from '../duration.js';
import { isoTime } from '../formats/iso-time.js';
import type { Clock } from '../panes/clock.js';
import type { PaneTable } from '../panes/pane-table.js';
import type { DeadFeedRule } from '../topics/alert-rules.js';
import { ALL_POSTS } from '../topics/topic.js';
import { type AlertRecord, firingRecord, isOfRule, NO_FIGURES, resolvedRecord } from './alert-record.js';

/** A silence means something once it would usually have brought so many posts. */
const MISSED_POSTS = 30;
const PACE_MINUTES = 60;
export const LEAST_SILENCE_MS = 5 * MINUTE_MS;
export const MOST_SILENCE_MS = 6 * 60 * MINUTE_MS;

export interface Silence {
  record: AlertRecord;
  /** How many posts had ever been counted. Only one more ends it. Version 1 had none. */
  counted?: number;
}

/** Gives the silences that are now firing, and adds what changed to `alerts`. */
export function judgeSilence(
  rules: readonly DeadFeedRule[],
  silences: readonly Silence[],
  { clock, panes, nowMs }: { clock: Clock; panes: PaneTable; nowMs: number },
  alerts: AlertRecord[],
): Silence[] {
  const { quietSinceMs, newestMs } = clock;
  const { counted } = clock.outcomes;
  const firing = silences.filter(({ record, counted: countedBefore = 0 }) => {
    const hasRule = rules.some((rule) => isOfRule(record, rule));
    if (hasRule && counted <= countedBefore) return true;
    const minutes = Math.floor((nowMs - Date.parse(record.started_at)) / MINUTE_MS);
    const outcome = hasRule ? `input is back after ${minutes} min` : 'its rule was removed';
    alerts.push(resolvedRecord(record, nowMs, outcome, { ...record.figures, minutes, expected_posts: null }));
    return false;
  });
  if (quietSinceMs === null || !clock.isLive) return firing;
  for (const rule of rules) {
    if (firing.some(({ record }) => record.rule === rule.name)) continue;
    if (nowMs - quietSinceMs < (rule.afterMs ?? LEAST_SILENCE_MS)) continue;
    const endMinute = minuteOf(newestMs ?? nowMs) + 1;
    const postsPerMs = panes.total(ALL_POSTS, endMinute - PACE_MINUTES, endMinute).posts / (PACE_MINUTES * MINUTE_MS);
    if (nowMs - quietSinceMs < (rule.afterMs ?? Math.min(MOST_SILENCE_MS, MISSED_POSTS / postsPerMs))) continue;
    const record = silenceRecord(rule, quietSinceMs, nowMs, postsPerMs);
    firing.push({ record, counted });
    alerts.push(record);
  }
  return firing;
}

function silenceRecord(rule: DeadFeedRule, sinceMs: number, nowMs: number, postsPerMs: number): AlertRecord {
  const minutes = Math.floor((nowMs - sinceMs) / MINUTE_MS);
  const length = minutes > 0 ? `${minutes} min` : `${Math.floor((nowMs - sinceMs) / 1000)} s`;
  const expected = Math.round(postsPerMs * (nowMs - sinceMs));
  return firingRecord(rule, ALL_POSTS, isoTime(sinceMs), {
    started_at: isoTime(sinceMs),
    fired_at: isoTime(nowMs),
    message: `The feed has brought nothing for ${length} that could be counted. Check its source.`,
    figures: { ...NO_FIGURES, minutes, expected_posts: expected },
  });
}
