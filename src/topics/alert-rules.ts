import { durationMs, MINUTE_MS } from '../duration.js';
import { InputError } from '../errors.js';
import type { RuleSpec } from './spec.js';
import { ALL_POSTS } from './topic.js';

interface RuleBase {
  name: string;
  /** The named webhooks that its alerts go to, beside those that their topics name. */
  notify: readonly string[];
  notifyByTopic?: ReadonlyMap<string, readonly string[]>;
}

interface TopicRuleBase extends RuleBase {
  /** Undefined for every watched topic, or for all posts where none is watched. */
  topics: readonly string[] | undefined;
  windowMinutes: number;
}

export type DropRule = TopicRuleBase & { kind: 'drop'; minAuthors: number; points: number };
export type SpikeRule = TopicRuleBase & { kind: 'spike'; minAuthors: number; factor: number };
export type ThresholdRule = TopicRuleBase & { kind: 'threshold'; minAuthors: number; netBelow: number | undefined };
export type TrendRule = DropRule | SpikeRule | ThresholdRule;
export type BadDayRule = TopicRuleBase & { kind: 'bad_day'; minAuthors: number; factor: number };
export type AudienceRule = TopicRuleBase & { kind: 'audience'; minFollowers: number; minEngagement: number };
export type TopicRule = TrendRule | BadDayRule | AudienceRule;
/** With no `afterMs`, the silence allowed follows the feed's own pace. */
export type DeadFeedRule = RuleBase & { kind: 'dead_feed'; afterMs: number | undefined };
export type BrokenFeedRule = RuleBase & { kind: 'broken_feed'; lostShare: number };
export type FeedRule = DeadFeedRule | BrokenFeedRule;
export type AlertRule = TopicRule | FeedRule;

/** The least that an `audience` rule may ask for. Summaries keep no smaller post. */
export const LEAST_FOLLOWERS = 1000;
export const LEAST_ENGAGEMENT = 100;
export const WEBHOOK_NAME = /^[a-z\d][\w-]{0,39}$/i;

const KEYS: Record<AlertRule['kind'], string[]> = {
  drop: ['topics', 'window', 'min_authors', 'points'],
  spike: ['topics', 'window', 'min_authors', 'factor'],
  threshold: ['topics', 'window', 'min_authors', 'net_below'],
  bad_day: ['topics', 'min_authors', 'factor'],
  audience: ['topics', 'window', 'min_followers', 'min_engagement'],
  dead_feed: ['after'],
  broken_feed: ['lost_share'],
};
/** What holds where a rule leaves a key out, as a rule would write it. */
export const RULE_DEFAULTS: Record<AlertRule['kind'], Record<string, string | number | undefined>> = {
  drop: { window: '1h', min_authors: 15, points: 20 },
  spike: { window: '15m', min_authors: 30, factor: 3 },
  threshold: { window: '15m', min_authors: 15 },
  bad_day: { min_authors: 30, factor: 2 },
  audience: { window: '1h', min_followers: 500_000, min_engagement: 5000 },
  dead_feed: {},
  broken_feed: { lost_share: 0.5 },
};
const COMMON_KEYS = ['kind', 'name', 'enabled', 'notify'];
const MOST_RULES = 200;
const LONGEST_NAME = 100;
const OFF = /^(false|no|off|none)$/i;

/** Reads a `notify`: one name, or a list. It never quotes a wrong one, which may be a secret URL. */
export function webhookNames(value: unknown, fail: (problem: string) => never): string[] {
  const names = [value ?? []].flat().flatMap((item) => String(item).trim().toLowerCase().split(/ *, */));
  if (names.every((name) => WEBHOOK_NAME.test(name))) return names;
  return fail('"notify" takes the names of webhooks, as given in MOODWIRE_WEBHOOK="name=URL", and never a URL');
}

/** What is wrong with one rule of a list. The first has `position` 1. */
export class RuleError extends InputError {
  constructor(
    readonly position: number,
    problem: string,
  ) {
    super(problem);
  }
}

/** One entry of `alerts:`. */
class Entry {
  readonly kind: AlertRule['kind'];

  constructor(
    private readonly fields: RuleSpec,
    private readonly position: number,
  ) {
    const kind = this.text('kind')?.toLowerCase().replace(/[ -]/g, '_') ?? '';
    if (!Object.hasOwn(KEYS, kind)) this.fail(`"kind" must be one of ${Object.keys(KEYS).join(', ')}`);
    this.kind = kind as AlertRule['kind'];
    const known = [...COMMON_KEYS, ...KEYS[this.kind]];
    const unknown = Object.keys(this.fields).find((key) => !known.includes(key));
    if (unknown !== undefined) this.fail(`a ${kind} rule has no "${unknown}"; it takes ${known.join(', ')}`);
  }

  get isEnabled(): boolean {
    const value = this.text('enabled') ?? 'true';
    return /^(true|yes|on)$/i.test(value) || (OFF.test(value) ? false : this.fail('"enabled" must be true or false'));
  }

  rule(topicNames: ReadonlySet<string>): AlertRule {
    const { kind } = this;
    const name = this.text('name') || kind;
    if (name.length > LONGEST_NAME) this.fail(`"name" must have at most ${LONGEST_NAME} characters`);
    const notify = webhookNames(this.fields.notify, (problem) => this.fail(problem));
    if (kind === 'dead_feed') return { kind, name, notify, afterMs: this.duration('after', '5s', '7d') };
    if (kind === 'broken_feed') return { kind, name, notify, lostShare: this.number('lost_share', 0.01, 0.99) };
    const windowMs = this.duration('window', '1m', '6h') ?? 24 * 60 * MINUTE_MS;
    const scope = { name, notify, topics: this.topics(topicNames), windowMinutes: Math.ceil(windowMs / MINUTE_MS) };
    if (kind === 'audience') {
      const minFollowers = this.number('min_followers', LEAST_FOLLOWERS, 1e12);
      return { kind, ...scope, minFollowers, minEngagement: this.number('min_engagement', LEAST_ENGAGEMENT, 1e12) };
    }
    const base = { ...scope, minAuthors: this.number('min_authors', 2, 1e9) };
    if (kind === 'drop') return { kind, ...base, points: this.number('points', 1, 200) };
    if (kind !== 'threshold') return { kind, ...base, factor: this.number('factor', 1.1, 1000) };
    if (this.fields.net_below !== undefined) return { kind, ...base, netBelow: this.number('net_below', -1, 1) };
    if (this.fields.min_authors === undefined) this.fail('give "net_below", "min_authors" or both');
    return { kind, ...base, netBelow: undefined };
  }

  fail(problem: string): never {
    throw new RuleError(this.position, problem);
  }

  private text(key: string, usual?: unknown): string | undefined {
    const value = this.fields[key] === undefined ? usual : this.fields[key];
    if (value === undefined) return undefined;
    return typeof value === 'object' ? this.fail(`"${key}" needs one value`) : String(value).trim();
  }

  private number(key: string, least: number, most: number): number {
    const text = this.text(key, RULE_DEFAULTS[this.kind][key]);
    const value = text ? Number(text) : Number.NaN;
    return value >= least && value <= most ? value : this.fail(`"${key}" must be a number from ${least} to ${most}`);
  }

  private duration(key: string, least: string, most: string): number | undefined {
    const text = this.text(key, RULE_DEFAULTS[this.kind][key]);
    if (text === undefined) return undefined;
    const refuse = (): never => this.fail(`"${key}" must be a duration from ${least} to ${most}, such as 15m`);
    try {
      const value = durationMs(text);
      return value >= durationMs(least) && value <= durationMs(most) ? value : refuse();
    } catch {
      return refuse();
    }
  }

  private topics(known: ReadonlySet<string>): string[] | undefined {
    const names = this.fields.topics;
    if (names === undefined) return undefined;
    if (names.length === 0) this.fail('"topics" is empty; leave it out to cover every topic');
    const unknown = names.find((name) => name !== ALL_POSTS && !known.has(name));
    return unknown === undefined ? names : this.fail(`no topic is named "${unknown}"`);
  }
}

export const DEFAULT_ALERT_RULES: readonly AlertRule[] = [
  'drop',
  'spike',
  'bad_day',
  'audience',
  'dead_feed',
  'broken_feed',
].map((kind) => new Entry({ kind }, 0).rule(new Set()));

export const isFeedKind = (kind: string): boolean => kind === 'dead_feed' || kind === 'broken_feed';
export const isFeedRule = (rule: AlertRule): rule is FeedRule => isFeedKind(rule.kind);

export function destinationsOf({ notify, notifyByTopic }: AlertRule, topic: string): string[] | undefined {
  const names = [...new Set([...notify, ...(notifyByTopic?.get(topic) ?? [])])];
  return names.length > 0 ? names : undefined;
}

/** Whether a rule may look at this topic's posts. It is quick, and may say yes for a watched topic that has none. */
export function mayHaveRules(topic: string, file?: { ids: readonly string[]; alerts: readonly AlertRule[] }): boolean {
  const covers = (rule: AlertRule): boolean =>
    !isFeedRule(rule) && (topic !== ALL_POSTS || (rule.topics?.includes(topic) ?? !file?.ids.length));
  return (file?.alerts ?? DEFAULT_ALERT_RULES).some(covers);
}

export function coveredTopics(rule: AlertRule, watched: readonly string[]): readonly string[] {
  if (isFeedRule(rule)) return [ALL_POSTS];
  return rule.topics ?? (watched.length > 0 ? watched : [ALL_POSTS]);
}

/** The `alerts:` of a topics file as a list, in which `off` is every default rule turned off. */
export function listedRules(section: unknown): RuleSpec[] {
  const listed = section === '' ? [] : (section ?? []);
  if (typeof listed !== 'object' && OFF.test(String(listed)))
    return DEFAULT_ALERT_RULES.map(({ kind }) => ({ kind, enabled: false }));
  if (!Array.isArray(listed))
    throw new InputError('"alerts" must be off, or a list of rules that start with "- kind:"');
  if (listed.length > MOST_RULES) throw new InputError(`"alerts" has more than ${MOST_RULES} rules`);
  return listed.map((value) => {
    const rule = typeof value === 'object' ? { ...value } : { kind: value };
    return rule.topics === undefined ? rule : { ...rule, topics: [rule.topics ?? []].flat().map(String) };
  });
}

/** Reads the `alerts:` of a topics file. A listed rule replaces the default of its kind for the topics that it covers. */
export function parseAlertRules(section: unknown, topicNames: readonly string[]): AlertRule[] {
  const known = new Set(topicNames);
  const replaced = new Set<string>();
  const taken = new Set<string>();
  const rules = listedRules(section).flatMap((value, index) => {
    const entry = new Entry(value, index + 1);
    const rule = entry.rule(known);
    const { isEnabled } = entry;
    for (const topic of new Set(coveredTopics(rule, topicNames))) {
      replaced.add(`${rule.kind}/${topic}`);
      if (!isEnabled) continue;
      const id = JSON.stringify([rule.name, topic]);
      if (taken.has(id)) entry.fail(`"${topic}" already has a rule named "${rule.name}"; give this one its own "name"`);
      taken.add(id);
    }
    if (rule.name !== rule.kind && Object.hasOwn(KEYS, rule.name)) entry.fail(`"${rule.name}" names another kind`);
    return isEnabled ? [rule] : [];
  });
  for (const rule of DEFAULT_ALERT_RULES) {
    const covered = coveredTopics(rule, topicNames);
    const topics = covered.filter((topic) => !replaced.has(`${rule.kind}/${topic}`));
    if (topics.length === covered.length) rules.push(rule);
    else if (topics.length > 0 && !isFeedRule(rule)) rules.push({ ...rule, topics });
  }
  return rules;
}
