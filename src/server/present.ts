import { type AlertRecord, namedAlert } from '../alerts/alert-record.js';
import { type ListedAlert, mergedAlert } from '../archive/alerts.js';
import type { WindowRecord } from '../rollup/outputs.js';
import type { TopicNaming } from '../topics/compile-topics.js';
import { ALL_POSTS } from '../topics/topic.js';
import type { Sight } from '../workspace/sight.js';

const RESOLVED_ALERTS_KEPT = 500;

/** The latest records of `polarity` and `alerts`, which every process has, with an archive or without. */
export class Present {
  /** By window, then by topic. */
  readonly polarity = new Map<string, Map<string, WindowRecord>>();
  readonly firing = new Map<string, ListedAlert>();
  /** Goes up with every alert. */
  revision = 0;
  private readonly resolved = new Map<string, ListedAlert>();

  /** Without `watched`, the topics are those that the records name. */
  constructor(
    readonly watched?: () => readonly string[] | undefined,
    private readonly naming?: () => TopicNaming,
  ) {}

  /** A copy with only those topics. */
  within(sight: Sight): Present {
    const part = new Present(() => sight.names, this.naming);
    for (const [window, records] of this.polarity)
      part.polarity.set(window, new Map([...records].filter(([, record]) => sight.shows(record))));
    for (const alert of this.alerts())
      if (sight.shows(alert)) (alert.status === 'firing' ? part.firing : part.resolved).set(alert.id, alert);
    return part;
  }

  putPolarity(record: WindowRecord): void {
    const records = this.polarity.get(record.window) ?? new Map<string, WindowRecord>();
    this.polarity.set(record.window, records.set(record.topic, record));
  }

  /** With the record of all posts, its whole window goes. */
  withdraw({ window, topic }: WindowRecord): void {
    if (topic === ALL_POSTS) this.polarity.delete(window);
    else this.polarity.get(window)?.delete(topic);
  }

  putAlert(record: AlertRecord): void {
    const known = this.firing.get(record.id) ?? this.resolved.get(record.id);
    const alert = namedAlert(mergedAlert(known, record), this.naming?.());
    this.revision++;
    this.firing.delete(alert.id);
    (alert.status === 'firing' ? this.firing : this.resolved).set(alert.id, alert);
    const [oldestId] = this.resolved.keys();
    if (this.resolved.size > RESOLVED_ALERTS_KEPT) this.resolved.delete(oldestId);
  }

  renameAlerts(): void {
    this.revision++;
    for (const alerts of [this.firing, this.resolved])
      for (const [id, alert] of alerts) alerts.set(id, namedAlert(alert, this.naming?.()));
  }

  /** By the topics' names. */
  groups(): Map<string, string | undefined> {
    return new Map([...(this.naming?.()?.byId.values() ?? [])].map(({ name, group }) => [name, group]));
  }

  alerts(): ListedAlert[] {
    return [...this.firing.values(), ...this.resolved.values()];
  }

  /** Without the built-in one. */
  topics(): readonly string[] {
    const watched = this.watched?.();
    if (watched) return watched;
    const named = [...this.polarity.values()].flatMap((byTopic) => [...byTopic.keys()]);
    return [...new Set(named)].filter((topic) => topic !== ALL_POSTS);
  }
}
