import { messageOf } from '../errors.js';
import { readSmallFile } from '../formats/files/small-file.js';
import { listedRules, parseAlertRules, RuleError } from './alert-rules.js';
import { checkAspects, checkOverrides, checkTopic, fieldsOfTopic } from './check-topic.js';
import { compileTopics, type Topics } from './compile-topics.js';
import { quoteFreeText } from './free-text.js';
import type { RuleSpec, TopicSpec, TopicsSpec } from './spec.js';
import { LABELS, type Label } from './topic.js';
import { plainYaml, YamlValue } from './yaml-value.js';

export type { NamedAspect } from './compile-topics.js';

const VERSION = 1;
export const MAX_TOPICS = 50_000;

/** A post and the label that it should get: towards `topic`, which it must match, or else as a whole. */
export interface Example {
  text: string;
  label: Label;
  topic?: string;
  line: number;
}

/** Only a file has examples. */
export type TopicsFile = Topics & { examples?: Example[] };

function checkExample(value: YamlValue, topic?: string): Example {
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

function checkAlerts(section: YamlValue, topics: TopicSpec[]): RuleSpec[] {
  try {
    const rules = listedRules(section.plain());
    const names = topics.map(({ name }) => name);
    parseAlertRules(rules, names);
    return rules;
  } catch (error) {
    if (!(error instanceof RuleError)) return section.fail(messageOf(error));
    return section.items()[error.position - 1].fail(`alert rule ${error.position}: ${error.message}`);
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

function claim(taken: Map<string, YamlValue>, what: string, value: YamlValue | undefined): void {
  if (!value) return;
  const key = `${what} ${value.text().toLowerCase()}`;
  if (taken.has(key)) value.fail(`the ${what} "${value.text()}" is already defined on line ${taken.get(key)?.line}`);
  taken.set(key, value);
}

export const parseTopicsYaml = (source: string, fileName: string): YamlValue =>
  YamlValue.parse(quoteFreeText(plainYaml(source), fileName), fileName);

/** Throws an InputError with the file, the line and the cause of the first fault. */
export function checkTopicsFile(root: YamlValue): { spec: TopicsSpec; examples: Example[] } {
  if (!root.isEmpty && !root.isMapping)
    root.fail('the file needs a "topics:" line, with "- name: NAME" below it for each');
  // A newer file may have newer keys, so its version is the first thing to report.
  checkVersion(root.entries().find(([key]) => key === 'version')?.[1]);
  const file = root.fields('version', 'topics', 'overrides', 'aspects', 'examples', 'alerts', 'workspace');
  if (Object.keys(file).length === 0) root.fail('the file is empty; it needs a "topics:" list');
  const items = file.topics?.items() ?? [];
  if (items.length > MAX_TOPICS) items[MAX_TOPICS].fail(`a file may hold at most ${MAX_TOPICS} topics`);

  const examples = file.examples?.items().map((item) => checkExample(item)) ?? [];
  const taken = new Map<string, YamlValue>();
  const topics = items.map((item) => {
    const [topic, fields] = [checkTopic(item), fieldsOfTopic(item)];
    claim(taken, 'topic', fields.name);
    claim(taken, 'id', fields.id);
    for (const example of fields.examples?.items() ?? []) examples.push(checkExample(example, topic.name));
    return topic;
  });
  const overrides = file.overrides ? checkOverrides(file.overrides) : {};
  const aspects = file.aspects ? checkAspects(file.aspects) : {};
  const alerts = file.alerts ? checkAlerts(file.alerts, topics) : [];
  return { spec: { topics, overrides, aspects, alerts }, examples };
}

/** Outside a workspace nothing is stored, so a topic's name serves as its id. */
export function topicsFileIn(root: YamlValue): TopicsFile {
  const { spec, examples } = checkTopicsFile(root);
  return { ...compileTopics({ ...spec, topics: spec.topics.map((topic) => ({ ...topic, id: undefined })) }), examples };
}

export const parseTopicsFile = (source: string, fileName: string): TopicsFile =>
  topicsFileIn(parseTopicsYaml(source, fileName));

const sourceOf = (path: string): string => readSmallFile(path, `the topics file ${path}`);

export const loadTopicsFile = (path: string): TopicsFile => parseTopicsFile(sourceOf(path), path);

export const loadTopicsSpec = (path: string): TopicsSpec => checkTopicsFile(parseTopicsYaml(sourceOf(path), path)).spec;
