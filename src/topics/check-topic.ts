import { webhookNames } from './alert-rules.js';
import { factOf } from './facts.js';
import { parseQuery } from './query.js';
import { type AspectsSpec, OVERRIDE_SCORES, type OverridesSpec, type TopicSpec } from './spec.js';
import { ALL_POSTS } from './topic.js';
import type { YamlValue } from './yaml-value.js';

const MAX_NAME_LENGTH = 100;
const KEYS = ['id', 'name', 'query', 'group', 'own_accounts', 'notify', 'overrides', 'aspects', 'examples'] as const;

export function checkScore(phrase: string, value: YamlValue): number {
  const text = value.text().toLowerCase();
  const score = Object.hasOwn(OVERRIDE_SCORES, text) ? OVERRIDE_SCORES[text] : Number(text);
  if (Math.abs(score) <= 1) return score;
  return value.fail(`"${phrase}" must be positive, neutral, negative or a number from -1 to 1, not "${text}"`);
}

export function checkList(value: YamlValue): string[] {
  const items = value.isText ? value.text().split(',') : value.items().map((item) => item.text());
  return items.map((item) => item.trim()).filter(Boolean);
}

export const checkOverrides = (section: YamlValue): OverridesSpec =>
  Object.fromEntries(section.entries().map(([phrase, value]) => [phrase, checkScore(phrase, value)]));

export const checkAspects = (section: YamlValue): AspectsSpec =>
  Object.fromEntries(section.entries().map(([name, value]) => [name, checkList(value)]));

function checkAccounts(accounts: YamlValue): string[] {
  // Two spaces are what is left of " @" between accounts that have no comma.
  const names = checkList(accounts).flatMap((item) => item.split(/\s{2,}|\s+(?=@)/));
  for (const name of names) accounts.within(() => factOf('from', name));
  return names.map((name) => name.replace(/^@/, ''));
}

export function checkLine(value: YamlValue, what: string): string {
  const text = value.text();
  if (text.length <= MAX_NAME_LENGTH && !/\p{Cc}/u.test(text)) return text;
  return value.fail(`${what} must be one line of at most ${MAX_NAME_LENGTH} characters`);
}

function checkName(value: YamlValue, what: 'name' | 'id'): string {
  const name = checkLine(value, what === 'id' ? 'an id' : 'a name');
  if (name.toLowerCase() !== ALL_POSTS) return name;
  return value.fail(`"${ALL_POSTS}" is the built-in topic of all posts; choose another ${what}`);
}

export const fieldsOfTopic = (item: YamlValue): Partial<Record<(typeof KEYS)[number], YamlValue>> =>
  item.isText ? { name: item } : item.fields(...KEYS);

/** Throws an InputError with the cause of the first fault. */
export function checkTopic(item: YamlValue): TopicSpec {
  const fields = fieldsOfTopic(item);
  const { id, group, own_accounts: accounts, notify, overrides, aspects } = fields;
  const name = checkName(fields.name ?? item.fail('a topic needs a "name"'), 'name');
  if (!fields.query && / (?:AND|OR|NOT) /.test(name))
    item.fail(`the name "${name}" looks like a query; give the topic both a "name" and a "query"`);
  const query = fields.query?.text() ?? `"${name}"`;
  (fields.query ?? item).within(() => parseQuery(query), `in the query of "${name}", `);
  return {
    id: id && checkName(id, 'id'),
    name,
    query,
    group: group && !group.isEmpty ? checkLine(group, 'a group') : undefined,
    own_accounts: accounts && checkAccounts(accounts),
    notify: notify && webhookNames(notify.plain(), (problem) => notify.fail(problem)),
    overrides: overrides && checkOverrides(overrides),
    aspects: aspects && checkAspects(aspects),
  };
}
