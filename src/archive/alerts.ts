import { type AlertRecord, type Origin, renamedAlert, resolvedRecord, withoutAuthor } from '../alerts/alert-record.js';
import { MINUTE_MS } from '../duration.js';
import type { Span } from './store/manifest.js';

export const ALERT_PREFIX = 'alert|';
export const SENT_PREFIX = 'sent|';
const MOST_RESOLVED = 10_000;
/** A run's posts reach the archive a little before its rules have judged them. */
const LAPSES_AFTER_MS = 60 * MINUTE_MS;

export type ListedAlert = AlertRecord & {
  /** A resolved record says how things ended, so what the firing one said is kept beside it. */
  firing_message?: string | undefined;
  /** For one that a run on files has left firing: how far that run got. */
  judged_until?: string | undefined;
  origin?: Origin;
};

/** What is known of an alert from two of its records, in whichever order they come. It may outlive a deleted post. */
export function mergedAlert(known: ListedAlert | undefined, given: ListedAlert): ListedAlert {
  const record = withoutAuthor(given);
  if (!known) return record;
  const [earlier, later] = (
    known.status === 'resolved' && record.status === 'firing' ? [record, known] : [known, record]
  ).map(withoutAuthor);
  if (later.status === 'firing')
    return { ...later, judged_until: [earlier.judged_until, later.judged_until].filter(Boolean).sort().at(-1) };
  const firing_message =
    earlier.status === 'firing' ? earlier.message : (earlier.firing_message ?? later.firing_message);
  // A resolved record leaves out the ids that name an account.
  const { post, example_ids } = earlier.example_ids.length > later.example_ids.length ? earlier : later;
  return { ...later, firing_message, example_ids, ...(post && { post }) };
}

/** One that a file left firing is over once the archive's history goes on past that file. */
export function alertAsOf(alert: ListedAlert, history: Span | undefined): ListedAlert {
  const untilMs = Date.parse(alert.judged_until ?? '');
  if (!history || !(history.to * MINUTE_MS > untilMs + LAPSES_AFTER_MS)) return alert;
  return { ...resolvedRecord(alert, untilMs, 'its input ended'), firing_message: alert.message };
}

/** The alerts of a state. Each is parsed once, as every overview asks for them all. */
export class KeptAlerts {
  private parsed = new Map<string, ListedAlert>();

  /** `names` are the topics' present ones, by id. */
  in(state: ReadonlyMap<string, string>, names: ReadonlyMap<string, string>): ListedAlert[] {
    const known = this.parsed;
    this.parsed = new Map();
    for (const [key, value] of state)
      if (key.startsWith(ALERT_PREFIX)) this.parsed.set(value, known.get(value) ?? withoutAuthor(JSON.parse(value)));
    return [...this.parsed.values()].map((alert) => renamedAlert(alert, names.get(alert.topic_id ?? alert.topic)));
  }
}

/** The keys of the oldest resolved alerts, beyond the most that are kept. */
export function surplusAlerts(alerts: readonly ListedAlert[]): string[] {
  const resolved = alerts.filter(({ status, judged_until }) => status === 'resolved' || judged_until);
  resolved.sort((a, b) => Date.parse(b.fired_at) - Date.parse(a.fired_at));
  return resolved.slice(MOST_RESOLVED).flatMap(({ id }) => [ALERT_PREFIX + id, SENT_PREFIX + id]);
}
