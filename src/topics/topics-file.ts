import { createHash } from 'node:crypto';
import { messageOf } from '../errors.js';
import { readSmallFile } from '../formats/files/small-file.js';
import { type AlertRule, DEFAULT_ALERT_RULES, parseAlertRules, webhookNames } from './alert-rules.js';
import { factOf } from './facts.js';
import { quoteFreeText } from './free-text.js';
import { TopicMatcher } from './matcher.js';
import { parseQuery, type Query } from './query.js';
import { ALL_POSTS, LABELS, type Label, type Override } from './topic.js';
import type { TopicDefinition } from './topic-index.js';
import { plainYaml, YamlValue } from './yaml-value.js';

const VERSION = 1;
const MAX_TOPICS = 50_000;
const MAX_NAME_LENGTH = 100;
const OVERRIDE_SCORES: Record<string, number> = { positive: 0.7, neutral: 0, negative: -0.7 };

/** A post and the label that it should get: towards `topic`, which it must match, or else as a whole. */
export interface Example {
  text: string;
  label: Label;
  topic?: string;
  line: number;
}

/** An aspect that the user named, for one topic or, without `topic`, for all. */
export interface NamedAspect {
  name: string;
  words: string[];
  topic?: string;
}

export interface TopicsFile {
  /** In the file's order. The built-in topic of all posts is not among them. */
  names: string[];
  /** By name. A topic's own accounts are already left out of its query. */
  queries: ReadonlyMap<string, Query>;
  matcher: TopicMatcher;
  overrides: Override[];
  aspects: NamedAspect[];
  examples: Example[];
  alerts: readonly AlertRule[];
  /** The same for files that differ only in blank lines, lines of comment and line ends. */
  digest: string;
}

type Sections = Partial<Record<'overrides' | 'aspects' | 'examples', YamlValue>>;

function readOverride(phrase: string, value: YamlValue, topic?: string): Override {
  const text = value.text().toLowerCase();
  const score = Object.hasOwn(OVERRIDE_SCORES, text) ? OVERRIDE_SCORES[text] : Number(text);
  if (Math.abs(score) <= 1) return { phrase, score, topic };
  return value.fail(`"${phrase}" must be positive, neutral, negative or a number from -1 to 1, not "${text}"`);
}

function readList(value: YamlValue): string[] {
  const items = value.isText ? value.text().split(',') : value.items().map((item) => item.text());
  return items.map((item) => item.trim()).filter(Boolean);
}

function readAspect(name: string, value: YamlValue, topic?: string): NamedAspect {
  return { name, words: readList(value), topic };
}

function withoutAccounts(query: Query, accounts: YamlValue | undefined): Query {
  if (!accounts) return query;
  // Two spaces are what is left of " @" between accounts that have no comma.
  const names = readList(accounts).flatMap((item) => item.split(/\s{2,}|\s+(?=@)/));
  const operands = names.map((name) => accounts.within(() => factOf('from', name)));
  return { kind: 'and', operands: [query, { kind: 'not', operand: { kind: 'or', operands } }] };
}

function readExample(value: YamlValue, topic?: string): Example {
  const { text, label } = value.fields('text', 'label');
  if (!text || !label) return value.fail('an example needs "text" and "label"');
  const expected = LABELS.find((name) => name === label.text().toLowerCase());
  return {
    text: text.text(),
    label: expected ?? label.fail(`the label must be one of ${LABELS.join(', ')}`),
    topic,
    line: value.line,
  };
}

function readName(value: YamlValue, taken: Map<string, YamlValue>): string {
  const name = value.text();
  const folded = name.toLowerCase();
  if (folded === ALL_POSTS) value.fail(`"${ALL_POSTS}" is the built-in topic of all posts; choose another name`);
  if (name.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name))
    value.fail(`a name must be one line of at most ${MAX_NAME_LENGTH} characters`);
  if (taken.has(folded)) value.fail(`the topic "${name}" is already defined on line ${taken.get(folded)?.line}`);
  taken.set(folded, value);
  return name;
}

function readAlerts(section: YamlValue | undefined, names: string[]): readonly AlertRule[] {
  if (!section) return DEFAULT_ALERT_RULES;
  try {
    return parseAlertRules(section.plain(), names);
  } catch (error) {
    const position = /^alert rule (\d+):/.exec(messageOf(error))?.[1];
    return (position ? section.items()[Number(position) - 1] : section).fail(messageOf(error));
  }
}

function checkVersion(version: YamlValue | undefined): void {
  if (!version || Number(version.text()) === VERSION) return;
  const isNewer = Number(version.text()) > VERSION;
  version.fail(
    isNewer
      ? `version ${version.text()} needs a newer moodwire; this one reads version ${VERSION}`
      : `the version must be ${VERSION}`,
  );
}

function digestOf(source: string): string {
  const lines = source.split('\n').map((line) => line.trimEnd());
  const meant = lines.filter((line) => line !== '' && !line.trimStart().startsWith('# '));
  return createHash('sha256').update(meant.join('\n')).digest('hex').slice(0, 16);
}

/** Throws an InputError with the file, the line and the cause of the first fault. */
export function parseTopicsFile(source: string, fileName: string): TopicsFile {
  const root = YamlValue.parse(quoteFreeText(plainYaml(source), fileName), fileName);
  if (!root.isEmpty && !root.isMapping)
    root.fail('the file needs a "topics:" line, with "- name: NAME" below it for each');
  // A newer file may have newer keys, so its version is the first thing to report.
  checkVersion(root.entries().find(([key]) => key === 'version')?.[1]);
  const file = root.fields('version', 'topics', 'overrides', 'aspects', 'examples', 'alerts');
  if (Object.keys(file).length === 0) root.fail('the file is empty; it needs a "topics:" list');
  const items = file.topics?.items() ?? [];
  if (items.length > MAX_TOPICS) items[MAX_TOPICS].fail(`a file may hold at most ${MAX_TOPICS} topics`);

  const scopes: [Sections, string | undefined][] = [[file, undefined]];
  const taken = new Map<string, YamlValue>();
  const notifyByTopic = new Map<string, string[]>();
  const definitions = items.map((item): TopicDefinition & { query: Query } => {
    const fields = item.isText
      ? { name: item }
      : item.fields('name', 'query', 'own_accounts', 'notify', 'overrides', 'aspects', 'examples');
    const name = readName(fields.name ?? item.fail('a topic needs a "name"'), taken);
    if (!fields.query && / (?:AND|OR|NOT) /.test(name))
      item.fail(`the name "${name}" looks like a query; give the topic both a "name" and a "query"`);
    const query = fields.query?.text() ?? `"${name}"`;
    scopes.push([fields, name]);
    const { notify } = fields;
    if (notify)
      notifyByTopic.set(
        name,
        webhookNames(notify.plain(), (problem) => notify.fail(problem)),
      );
    const parsed = (fields.query ?? item).within(() => parseQuery(query), `in the query of "${name}", `);
    return { name, query: withoutAccounts(parsed, fields.own_accounts) };
  });
  const names = definitions.map(({ name }) => name);
  return {
    names,
    queries: new Map(definitions.map(({ name, query }) => [name, query])),
    matcher: new TopicMatcher(definitions),
    overrides: scopes.flatMap(
      ([{ overrides }, topic]) => overrides?.entries().map((entry) => readOverride(...entry, topic)) ?? [],
    ),
    aspects: scopes.flatMap(
      ([{ aspects }, topic]) => aspects?.entries().map((entry) => readAspect(...entry, topic)) ?? [],
    ),
    examples: scopes.flatMap(
      ([{ examples }, topic]) => examples?.items().map((item) => readExample(item, topic)) ?? [],
    ),
    alerts: readAlerts(file.alerts, names).map((rule) => (notifyByTopic.size > 0 ? { ...rule, notifyByTopic } : rule)),
    digest: digestOf(source),
  };
}

export function loadTopicsFile(path: string): TopicsFile {
  return parseTopicsFile(readSmallFile(path, `the topics file ${path}`), path);
}
