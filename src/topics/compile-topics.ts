import { createHash } from 'node:crypto';
import { type AlertRule, isFeedRule, parseAlertRules } from './alert-rules.js';
import { writtenBy } from './facts.js';
import { TopicMatcher } from './matcher.js';
import { parseQuery, type Query } from './query.js';
import type { TopicSpec, TopicsSpec } from './spec.js';
import type { Override } from './topic.js';

/** An aspect that the user named, for one topic or, without `topic`, for all. */
export interface NamedAspect {
  name: string;
  words: string[];
  topic?: string;
}

export interface WatchedTopic {
  id: string;
  name: string;
  group: string | undefined;
  /** Its own, in lower case and without the `@`. */
  accounts?: string[] | undefined;
  /** A digest of its query, own accounts, overrides and aspects. */
  definition: string;
}

/** Topics that are ready for use. Everything here but `names` knows a topic by its id. */
export interface Topics {
  /** In the order of their definition. The built-in topic of all posts is not among them. */
  ids: string[];
  names: string[];
  byId: ReadonlyMap<string, WatchedTopic>;
  /** By id, the names under which what is left of retired topics is published. */
  retired?: ReadonlyMap<string, string>;
  /** A topic's own accounts are already left out of its query. */
  queries: ReadonlyMap<string, Query>;
  matcher: TopicMatcher;
  overrides: Override[];
  aspects: NamedAspect[];
  alerts: readonly AlertRule[];
  /** A digest of the overrides and aspects that hold for every topic. */
  sharedDigest: string;
}

export type TopicNaming = Pick<Topics, 'byId' | 'retired'> | undefined;

export const nameOf = (topics: TopicNaming, id: string): string =>
  topics?.byId.get(id)?.name ?? topics?.retired?.get(id) ?? id;

type Scope = Pick<TopicSpec, 'overrides' | 'aspects'>;

export const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);

const overridesOf = ({ overrides = {} }: Scope, topic?: string): Override[] =>
  Object.entries(overrides).map(([phrase, score]) => ({ phrase, score, topic }));

const aspectsOf = ({ aspects = {} }: Scope, topic?: string): NamedAspect[] =>
  Object.entries(aspects).map(([name, words]) => ({ name, words, topic }));

export function queryOf({ query, own_accounts: accounts }: TopicSpec): Query {
  if (!accounts) return parseQuery(query);
  const own: Query = { kind: 'or', operands: accounts.map(writtenBy) };
  return { kind: 'and', operands: [parseQuery(query), { kind: 'not', operand: own }] };
}

/** Archives store it, so its form must not change. */
export const definitionOf = (topic: TopicSpec, query = queryOf(topic)): string =>
  digestOf([query, ...overridesOf(topic), ...aspectsOf(topic)]);

export function rulesOf({ topics, alerts }: TopicsSpec): AlertRule[] {
  const ids = topics.map(({ id, name }) => id ?? name);
  const idsByName = new Map(topics.map(({ name }, at) => [name, ids[at]]));
  const notifyByTopic = new Map(topics.flatMap(({ notify }, at) => (notify ? [[ids[at], notify]] : [])));
  return parseAlertRules(alerts, [...idsByName.keys()]).map((named) => {
    const rule = notifyByTopic.size > 0 ? { ...named, notifyByTopic } : named;
    return isFeedRule(rule) ? rule : { ...rule, topics: rule.topics?.map((name) => idsByName.get(name) ?? name) };
  });
}

/** A topic with no id has its name for one. */
export function compileTopics(spec: TopicsSpec): Topics {
  const groups = new Map<string | undefined, string | undefined>();
  for (const { group } of spec.topics.toReversed()) groups.set(group?.toLowerCase(), group);
  const ids = spec.topics.map(({ id, name }) => id ?? name);
  const queries = spec.topics.map(queryOf);
  const watched = spec.topics.map((topic, at): WatchedTopic => {
    const group = groups.get(topic.group?.toLowerCase());
    const accounts = topic.own_accounts?.map((account) => account.replace(/^@/, '').toLowerCase());
    return { id: ids[at], name: topic.name, group, accounts, definition: definitionOf(topic, queries[at]) };
  });
  return {
    ids,
    names: watched.map(({ name }) => name),
    byId: new Map(watched.map((topic) => [topic.id, topic])),
    queries: new Map(ids.map((id, at) => [id, queries[at]])),
    matcher: new TopicMatcher(
      watched.map(({ id, group, accounts }, at) => ({ name: id, group, accounts, query: queries[at] })),
    ),
    overrides: [...overridesOf(spec), ...spec.topics.flatMap((topic, at) => overridesOf(topic, ids[at]))],
    aspects: [...aspectsOf(spec), ...spec.topics.flatMap((topic, at) => aspectsOf(topic, ids[at]))],
    alerts: rulesOf(spec),
    sharedDigest: digestOf([spec.overrides, spec.aspects]),
  };
}
