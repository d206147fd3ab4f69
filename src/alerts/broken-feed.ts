import { MINUTE_MS } from '../duration.js';
import { isoTime } from '../formats/iso-time.js';
import type { FeedOutcomes } from '../panes/checkpoint.js';
import type { Clock } from '../panes/clock.js';
import { sum } from '../summaries/summary.js';
import type { BrokenFeedRule } from '../topics/alert-rules.js';
import { ALL_POSTS } from '../topics/topic.js';
import { whole } from '../wording.js';
import { type AlertRecord, firingRecord, NO_FIGURES, resolvedRecord } from './alert-record.js';

const LEAST_TRIAL_MS = 10_000;
const LEAST_RECORDS = 10;
/** How many standard errors past the rule's share the lost records must be. */
const LEAST_ERRORS = 3;
const NAMED_REASONS = 3;

/** One rule's look at the records since its last verdict. It lasts until they show the feed to be sound or broken. */
export interface FeedTrial {
  rule: string;
  before: FeedOutcomes;
  /** When its first record was seen. */
  sinceMs?: number;
  firing?: AlertRecord;
}

/** Gives each rule's trial, and adds what changed to `alerts`. */
export function judgeLosses(
  rules: readonly BrokenFeedRule[],
  trials: readonly FeedTrial[] | undefined,
  { clock, nowMs }: { clock: Clock; nowMs: number },
  alerts: AlertRecord[],
): FeedTrial[] {
  for (const { rule, firing } of trials ?? []) {
    if (firing && !rules.some(({ name }) => name === rule))
      alerts.push(resolvedRecord(firing, nowMs, 'its rule was removed'));
  }
  const { outcomes } = clock;
  return rules.map((rule) => {
    const before = trials ? outcomes : { counted: 0, lost: {} };
    const trial = trials?.find((other) => other.rule === rule.name) ?? { rule: rule.name, before };
    // A command that reads a file says itself what it could not read.
    if (clock.isLive) return advance(rule, trial, outcomes, nowMs, alerts);
    return { ...trial, before: outcomes, sinceMs: undefined };
  });
}

function advance(
  rule: BrokenFeedRule,
  trial: FeedTrial,
  outcomes: FeedOutcomes,
  nowMs: number,
  alerts: AlertRecord[],
): FeedTrial {
  const reasons = Object.entries(outcomes.lost)
    .map(([reason, count]) => ({ reason, count: count - (trial.before.lost[reason] ?? 0) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  const lost = sum(reasons.map(({ count }) => count));
  const counted = outcomes.counted - trial.before.counted;
  const records = counted + lost;
  if (records === 0) return trial;
  if (trial.sinceMs === undefined) return { ...trial, sinceMs: nowMs };
  if (records < LEAST_RECORDS || nowMs - trial.sinceMs < LEAST_TRIAL_MS) return trial;
  const allowed = rule.lostShare * records;
  if (lost > allowed && lost - allowed < LEAST_ERRORS * Math.sqrt(allowed * (1 - rule.lostShare))) return trial;

  let { firing } = trial;
  const minutes = Math.floor((nowMs - (firing ? Date.parse(firing.started_at) : trial.sinceMs)) / MINUTE_MS);
  const figures = { ...NO_FIGURES, minutes, posts: counted, expected_posts: records };
  if (!firing && lost > allowed) {
    const named = reasons.slice(0, NAMED_REASONS).map(({ reason, count }) => `${reason} (${whole(count)})`);
    firing = firingRecord(rule, ALL_POSTS, isoTime(trial.sinceMs), {
      started_at: isoTime(trial.sinceMs),
      fired_at: isoTime(nowMs),
      message: `${whole(lost)} of the feed's last ${whole(records)} records were rejected or excluded: ${named.join(', ')}.`,
      figures,
      reasons: Object.fromEntries(reasons.map(({ reason, count }) => [reason, count])),
    });
    alerts.push(firing);
  } else if (firing && lost <= allowed / 2) {
    const outcome = `${whole(counted)} of the last ${whole(records)} records were counted`;
    alerts.push(resolvedRecord(firing, nowMs, outcome, figures));
    firing = undefined;
  }
  return { rule: rule.name, before: outcomes, firing };
}
