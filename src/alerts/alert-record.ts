import { namesAccount } from '../formats/parts/links.js';
import type { BigPost } from '../summaries/examples.js';
import { type Highlights, NO_HIGHLIGHTS } from '../summaries/highlights.js';
import type { TermRise } from '../terms/rising.js';
import { type AlertRule, destinationsOf } from '../topics/alert-rules.js';
import type { TopicNaming } from '../topics/compile-topics.js';
import { oneLine } from '../wording.js';

/** Null where the rule has no such figure. */
export interface AlertFigures {
  /** How many minutes were judged, or for a feed, how many it has been at fault. */
  minutes: number;
  posts: number;
  authors: number | null;
  net: number | null;
  baseline_net: number | null;
  /** How many posts the baseline would bring in as many minutes. */
  expected_posts: number | null;
}

export const NO_FIGURES = { minutes: 0, posts: 0, authors: null, net: null, baseline_net: null, expected_posts: null };

/** A record of `alerts`. An alert has two, with one id: firing, then resolved. It holds no post text. */
export interface AlertRecord extends Omit<Highlights, 'authors'> {
  id: string;
  /** The rule's name, which is its kind unless the topics file names it. */
  rule: string;
  kind: AlertRule['kind'];
  topic: string;
  /** Where the topic's id is not its name. */
  topic_id?: string;
  status: 'firing' | 'resolved';
  /** The start of the minutes that showed the change; for a feed, when its fault began. */
  started_at: string;
  /** Event time, like `resolved_at`: the end of the minute that decided it. A feed's times are wall time. */
  fired_at: string;
  resolved_at: string | null;
  /** One line for a person. It may quote words from posts. */
  message: string;
  /** As of `fired_at`, or in the resolved record, of `resolved_at`. */
  figures: AlertFigures;
  example_ids: string[];
  /** Terms that rose against the day before, the most surprising first. The counts are estimates; `q` finds the posts. */
  rising?: (TermRise & { q: string })[];
  /** The size of the largest group of copies of one text, where there is one. */
  copies?: number;
  /** The post that fired an `audience` rule. Only the firing record has its author and link. */
  post?: Omit<BigPost, 'textKey'>;
  /** For a `broken_feed`: how many records were rejected or excluded, by reason. */
  reasons?: Record<string, number>;
  /** The named webhooks that it goes to. */
  notify?: string[];
}

/** The post that a large share of an alert's posts point to. It is looked up for each use, and never kept. */
export interface Origin extends Record<'author' | 'text' | 'url', string | null> {
  id: string;
  posts: number;
  share: number;
}

type Details = Pick<AlertRecord, 'started_at' | 'fired_at' | 'message' | 'figures'> & Partial<AlertRecord>;

/** `idTime` tells it from the rule's other alerts on this topic. */
export function firingRecord(rule: AlertRule, topic: string, idTime: string, details: Details): AlertRecord {
  const { drivers, hashtags, aspects } = NO_HIGHLIGHTS;
  const { started_at, fired_at, message, figures, ...more } = details;
  return {
    id: `${topic}|${rule.name}|${idTime}`,
    rule: rule.name,
    kind: rule.kind,
    topic,
    status: 'firing',
    started_at,
    fired_at,
    resolved_at: null,
    message: oneLine(message),
    figures,
    drivers,
    hashtags,
    aspects,
    example_ids: [],
    ...more,
    notify: destinationsOf(rule, topic),
  };
}

/** For a record that is kept, and so may outlive its post. */
export function withoutAuthor<T extends AlertRecord & { firing_message?: string }>(record: T): T {
  if (!record.post) return record;
  const { author, url, ...post } = record.post;
  if (!author && !url) return record;
  const anonymous = (text: string): string =>
    text.replace(/(?<=: a negative post) by .*(?= has a large audience: )/s, '');
  const { message, firing_message } = record;
  return { ...record, post, message: anonymous(message), firing_message: firing_message && anonymous(firing_message) };
}

/** With no author or link of the posts that are deleted. Where that cannot be told, any post may be. */
export function withoutDeleted<T extends AlertRecord>(record: T, deleted?: ReadonlySet<string>): T {
  const isDeleted = (id: string): boolean => deleted?.has(id) ?? true;
  const stays = (id: string): boolean => !(namesAccount(id) && isDeleted(id));
  const { post, ...rest } = record.post && isDeleted(record.post.id) ? withoutAuthor(record) : record;
  return { ...rest, example_ids: rest.example_ids.filter(stays), ...(post && stays(post.id) && { post }) } as T;
}

/** The other way round from `withoutAuthor`, for as long as the post stands. */
export function withAuthor<T extends AlertRecord & { firing_message?: string }>(
  record: T,
  { author, url }: Pick<BigPost, 'author' | 'url'>,
): T {
  const by = author ? ` by ${oneLine(author)}` : '';
  const named = (text: string): string => text.replace(/(?<=: a negative post)(?= has a large audience: )/, () => by);
  const { message, firing_message } = record;
  const post = { ...record.post, author, url };
  return { ...record, post, message: named(message), firing_message: firing_message && named(firing_message) };
}

/** It keeps the highlights, since in a compacted Kafka topic it takes the place of the firing record. */
export function resolvedRecord(
  firing: AlertRecord,
  atMs: number,
  outcome: string,
  figures = firing.figures,
): AlertRecord {
  const message = `${firing.topic}: ${firing.rule} alert resolved, as ${outcome}.`;
  return { ...withoutAuthor(firing), status: 'resolved', resolved_at: new Date(atMs).toISOString(), message, figures };
}

/** The rules know a topic by its id, and a record gives its name: the latest, for one that was published earlier. */
export function namedAlert<T extends AlertRecord>(record: T, topics: TopicNaming): T {
  const id = record.topic_id ?? record.topic;
  return renamedAlert(record, topics?.byId.get(id)?.name ?? topics?.retired?.get(id));
}

/** Without a name, it keeps the one that it has. */
export function renamedAlert<T extends AlertRecord>(record: T, topic = record.topic): T {
  if (topic === record.topic) return record;
  const id = record.topic_id ?? record.topic;
  const message = topic + record.message.slice(record.topic.replace(/\s+/g, ' ').length);
  return { ...record, topic, topic_id: topic === id ? undefined : id, message };
}

export const isOfRule = (record: AlertRecord, rule: AlertRule): boolean =>
  rule.name === record.rule && rule.kind === record.kind;
