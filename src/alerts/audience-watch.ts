import { MINUTE_MS } from '../duration.js';
import { isoMinute } from '../panes/iso-minute.js';
import type { BigPost } from '../summaries/examples.js';
import { joined } from '../summaries/summary.js';
import type { SummaryTable } from '../summaries/summary-table.js';
import type { AudienceRule } from '../topics/alert-rules.js';
import { whole } from '../wording.js';
import { type AlertRecord, firingRecord, isOfRule, NO_FIGURES, resolvedRecord, withAuthor } from './alert-record.js';

/** In a storm, only a post with a larger audience than these fires one more. */
const MOST_FIRING = 3;
const MOST_REMEMBERED = 50;

type Firing = { record: AlertRecord; untilMinute: number; size: number };

export interface StoredAudiences {
  firing: Firing[];
  /** Posts that a rule has dealt with. Neither their minutes nor their reposts fire it again. */
  seen: { rule: string; minute: number; textKey: number }[];
}

/** How many times over it passes the rule. */
const sizeOf = ({ followers = 0, engagement = 0 }: BigPost, rule: AudienceRule): number =>
  Math.max(followers / rule.minFollowers, engagement / rule.minEngagement);

/** One topic under its rules for a single negative post with a large audience. */
export class AudienceWatch {
  private rules: readonly AudienceRule[] = [];

  constructor(
    private readonly topic: string,
    private readonly summaries: SummaryTable,
    private readonly alerts: AlertRecord[],
    private readonly state: StoredAudiences = { firing: [], seen: [] },
  ) {}

  get isFiring(): boolean {
    return this.state.firing.length > 0;
  }

  stored(): StoredAudiences | undefined {
    return this.state.seen.length > 0 ? this.state : undefined;
  }

  setRules(rules: readonly AudienceRule[], minute: number): void {
    this.rules = rules;
    const isGone = (record: AlertRecord): boolean => !rules.some((rule) => isOfRule(record, rule));
    this.resolve(({ record }) => isGone(record), minute, 'its rule was removed');
  }

  /** Looks at a minute, however late its posts came, and says whether it held a new one. */
  judge(minute: number, nowMinute: number): boolean {
    if (this.rules.length === 0 || !this.summaries.hasBigPosts(minute, this.topic)) return false;
    const posts = joined(this.summaries.minute(minute, this.topic), (summary) => summary?.bigPosts);
    return this.rules.filter((rule) => this.judgeBy(rule, posts, minute, nowMinute)).length > 0;
  }

  expire(nowMinute: number): void {
    if (this.isFiring) this.resolve(({ untilMinute }) => untilMinute <= nowMinute, nowMinute, 'its window has passed');
  }

  private judgeBy(rule: AudienceRule, posts: BigPost[], minute: number, nowMinute: number): boolean {
    const { state } = this;
    const seen = state.seen.filter((other) => other.rule === rule.name);
    const [post] = posts
      .filter(({ textKey }) => !seen.some((other) => other.minute === minute || other.textKey === textKey))
      .sort((a, b) => sizeOf(b, rule) - sizeOf(a, rule));
    const size = post ? sizeOf(post, rule) : 0;
    if (size < 1) return false;
    state.seen = [...state.seen.slice(1 - MOST_REMEMBERED), { rule: rule.name, minute, textKey: post.textKey }];
    const firing = state.firing.filter(({ record }) => record.rule === rule.name);
    if (firing.length >= MOST_FIRING && firing.some((other) => other.size >= size)) return true;
    const record = this.describe(rule, post, minute);
    state.firing.push({ record, untilMinute: nowMinute + rule.windowMinutes, size });
    this.alerts.push(withAuthor(record, post));
    return true;
  }

  private describe(rule: AudienceRule, post: BigPost, minute: number): AlertRecord {
    const audience = [
      post.followers ? `${whole(post.followers)} followers` : '',
      post.engagement ? `${whole(post.engagement)} likes, reposts and replies` : '',
    ].filter(Boolean);
    return firingRecord(rule, this.topic, isoMinute(minute + 1), {
      started_at: isoMinute(minute),
      fired_at: isoMinute(minute + 1),
      message: `${this.topic}: a negative post has a large audience: ${audience.join(' and ')}.`,
      figures: { ...NO_FIGURES, minutes: 1, posts: 1, authors: post.author ? 1 : null, net: -1 },
      example_ids: [post.id],
      post: { id: post.id, followers: post.followers, engagement: post.engagement },
    });
  }

  private resolve(isOver: (firing: Firing) => boolean, minute: number, outcome: string): void {
    const { firing } = this.state;
    this.state.firing = firing.filter((one) => !isOver(one));
    for (const { record } of firing.filter(isOver))
      this.alerts.push(resolvedRecord(record, minute * MINUTE_MS, outcome));
  }
}
