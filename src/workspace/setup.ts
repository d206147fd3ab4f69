// The kinds of entry that a topics file can hold, which are compiled together.

import { InputError } from '../errors.js';
import { listedRules, parseAlertRules } from '../topics/alert-rules.js';
import { checkList, checkScore, checkTopic } from '../topics/check-topic.js';
import { compileTopics, type Topics } from '../topics/compile-topics.js';
import type { RuleSpec, TopicSpec, TopicsSpec } from '../topics/spec.js';
import { ALL_POSTS } from '../topics/topic.js';
import { MAX_TOPICS } from '../topics/topics-file.js';
import { YamlValue } from '../topics/yaml-value.js';
import type { Entry, Kind } from './change.js';
import type { Decisions } from './decisions.js';

/** The value's `id` is the one that the topics file gives it, which it may have gained after its real one. */
export const TOPIC: Kind<TopicSpec> = { name: 'topic', check: (value) => checkTopic(YamlValue.of(value, 'a topic')) };

export const ASPECT: Kind<{ name: string; words: string[] }> = {
  name: 'aspect',
  check(value) {
    const item = YamlValue.of(value, 'an aspect');
    const { name, words } = item.fields('name', 'words');
    return { name: name?.text() ?? item.fail('an aspect needs a "name"'), words: words ? checkList(words) : [] };
  },
};

export const OVERRIDE: Kind<{ phrase: string; score: number }> = {
  name: 'override',
  check(value) {
    const item = YamlValue.of(value, 'an override');
    const { phrase, score } = item.fields('phrase', 'score');
    if (!phrase || !score) return item.fail('an override needs "phrase" and "score"');
    return { phrase: phrase.text(), score: checkScore(phrase.text(), score) };
  },
};

/** Its `topics` are ids. */
export const RULE: Kind<RuleSpec> = {
  name: 'rule',
  check(value) {
    const [rule] = listedRules([YamlValue.of(value, 'a rule').plain()]);
    parseAlertRules([rule], rule.topics ?? []);
    return rule;
  },
};

/** By the name of a kind, the ids of the topics file's entries in the file's order. */
export const ORDER: Kind<string[]> = { name: 'order', check: (value) => [value].flat().map(String) };

export const SETUP_KINDS = [TOPIC, ASPECT, OVERRIDE, RULE, ORDER].map(({ name }) => name);

/** The file's entries come first. */
export function inOrder<Value>(decisions: Decisions, kind: Kind<Value>): Entry<Value>[] {
  const places = new Map(decisions.get(ORDER, kind.name)?.map((id, place) => [id, place]));
  const placeOf = ({ id }: Entry): number => places.get(id) ?? places.size;
  return decisions.entries(kind).sort((one, other) => placeOf(one) - placeOf(other));
}

/** What is in force, as a topics file would say it. A rule whose topics are all retired rests with them. */
export function specOf(decisions: Decisions): TopicsSpec {
  const valuesOf = <Value>(kind: Kind<Value>): Value[] => inOrder(decisions, kind).map(({ value }) => value);
  const nameOf = (id: string): string | never[] => (id === ALL_POSTS ? id : (decisions.get(TOPIC, id)?.name ?? []));
  return {
    topics: inOrder(decisions, TOPIC).map(({ id, value: { id: _, ...topic } }) => ({ id, ...topic })),
    overrides: Object.fromEntries(valuesOf(OVERRIDE).map(({ phrase, score }) => [phrase, score])),
    aspects: Object.fromEntries(valuesOf(ASPECT).map(({ name, words }) => [name, words])),
    alerts: valuesOf(RULE)
      .map((rule) => (rule.topics ? { ...rule, topics: rule.topics.flatMap(nameOf) } : rule))
      .filter(({ topics }) => topics?.length !== 0),
  };
}

function checkDistinct<Value>(decisions: Decisions, kind: Kind<Value>, nameOf: (value: Value) => string): void {
  const taken = new Map<string, Entry>();
  for (const entry of decisions.entries(kind)) {
    const name = nameOf(entry.value);
    const other = taken.get(name.toLowerCase());
    const pages = [entry, other].filter((each) => each?.source === 'page').length;
    // A file may have two spellings of a phrase, but only an import can bring a second topic of one name.
    if (other && (pages > 0 || kind.name === TOPIC.name))
      throw new InputError(
        `the ${kind.name} "${name}" would be defined twice${pages === 1 ? ': in the topics file, and on the page' : ''}`,
      );
    taken.set(name.toLowerCase(), entry);
  }
}

/** Throws unless the entries, each sound by itself, also go together. */
export function checkSetup(decisions: Decisions): void {
  checkDistinct(decisions, TOPIC, ({ name }) => name);
  checkDistinct(decisions, ASPECT, ({ name }) => name);
  checkDistinct(decisions, OVERRIDE, ({ phrase }) => phrase);
  const ruled = decisions.entries(RULE).flatMap(({ value }) => value.topics ?? []);
  const unknown = ruled.find((id) => id !== ALL_POSTS && !decisions.entry(TOPIC, id));
  if (unknown !== undefined) throw new InputError(`no topic has the id "${unknown}"`);
  const { topics, alerts } = specOf(decisions);
  if (topics.length > MAX_TOPICS) throw new InputError(`a workspace may hold at most ${MAX_TOPICS} topics`);
  const names = topics.map(({ name }) => name);
  parseAlertRules(alerts, names);
}

export function compileSetup(decisions: Decisions): Topics {
  const topics = compileTopics(specOf(decisions));
  const taken = new Set(topics.names);
  const retired = new Map<string, string>();
  for (const { id, value } of decisions.withRetired(TOPIC)) {
    if (topics.byId.has(id)) continue;
    retired.set(id, taken.has(value.name) ? `${value.name} (retired ${id})` : value.name);
    taken.add(value.name);
  }
  return { ...topics, retired };
}
