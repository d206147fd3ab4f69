import { definitionOf } from '../topics/compile-topics.js';
import type { TopicSpec, TopicsSpec } from '../topics/spec.js';
import { type Edit, type Kind, put, retire } from './change.js';
import type { Decisions } from './decisions.js';
import { ASPECT, ORDER, OVERRIDE, RULE, TOPIC } from './setup.js';

/** A topic that an archive knew before it had a workspace. Its name was its id. */
export interface EarlierTopic {
  id: string;
  definition?: string;
}

interface Candidate extends EarlierTopic {
  name: string;
  /** The id that the file gave it. */
  given?: string;
  isRetired?: boolean;
}

type Trait = (topic: Omit<Candidate, 'id'>) => string | undefined;

const byBoth: Trait = ({ name, definition }) => `${definition} ${name}`;
const byDefinition: Trait = ({ definition }) => definition;
const byName: Trait = ({ name }) => name.toLowerCase();
/** What a topic with no id is known by, the surest first. */
export const TRAITS = [byBoth, byDefinition, byName];

function freeId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  for (let count = 2; taken.has(id); count++) id = `${wanted.slice(0, 90)}-${count}`;
  taken.add(id);
  return id;
}

/** Each topic keeps its id by `id`, else by its definition, else by its name. Those in force go before retired ones. */
function idsOf(decisions: Decisions, topics: TopicSpec[], earlier: readonly EarlierTopic[]): string[] {
  const entries = decisions.withRetired(TOPIC).sort((one, other) => one.revision - other.revision);
  const byGivenId = new Map(entries.flatMap(({ id, value }) => [id, value.id ?? id].map((given) => [given, id])));
  const ids = topics.map(({ id }) => (id === undefined ? undefined : byGivenId.get(id)));
  const candidates = entries
    .filter(({ source }) => source === 'file')
    .map(({ id, value, retired }): Candidate => {
      return { id, name: value.name, given: value.id, definition: definitionOf(value), isRetired: retired };
    })
    .concat(earlier.filter(({ id }) => !decisions.entry(TOPIC, id)).map((topic) => ({ ...topic, name: topic.id })));
  const wanted = topics.map((topic) => ({ name: topic.name, definition: definitionOf(topic) }));
  const taken = new Set<string>();
  for (const [at, id] of ids.entries()) ids[at] = id === undefined || taken.has(id) ? undefined : freeId(id, taken);
  const match = (trait: Trait, among: Candidate[]): void => {
    const free = new Map(among.filter(({ id }) => !taken.has(id)).map((topic) => [trait(topic), topic]));
    for (const [at, topic] of wanted.entries()) {
      const found = free.get(trait(topic));
      // Two ids that both were written down are two topics.
      if (ids[at] === undefined && found && !taken.has(found.id) && !(found.given && topics[at].id))
        ids[at] = freeId(found.id, taken);
    }
  };
  const inForce = candidates.filter(({ isRetired }) => !isRetired);
  match(byBoth, candidates);
  for (const among of [inForce, candidates]) for (const trait of [byDefinition, byName]) match(trait, among);
  // An id is its topic's first name, which an older copy of the file still has.
  const firstNamed = candidates.map((topic) => ({ ...topic, name: topic.id }));
  match(byName, firstNamed);
  for (const { id } of [...entries, ...earlier]) taken.add(id);
  for (const [at, { id }] of topics.entries()) if (id) ids[at] ??= freeId(id, taken);
  return topics.map(({ name }, at) => ids[at] ?? freeId(name, taken));
}

function editsOf<Value>(decisions: Decisions, kind: Kind<Value>, values: Map<string, Value>): Edit[] {
  const isAsIs = ({ kind: name, id, value }: Edit): boolean => {
    const entry = decisions.entry({ name }, id);
    return entry?.source === 'file' && !entry.retired && JSON.stringify(entry.value) === JSON.stringify(value);
  };
  const gone = decisions.entries(kind).filter(({ id, source }) => source === 'file' && !values.has(id));
  const edits: Edit[] = [...values].map(([id, value]) => put(kind, id, value, 'file'));
  if (values.size > 0) edits.push(put(ORDER, kind.name, [...values.keys()], 'file'));
  return [...edits.filter((edit) => !isAsIs(edit)), ...gone.map(retire)];
}

/** The edits after which the workspace's entries from a file are this file's. None, if they are already. */
export function provision(decisions: Decisions, spec: TopicsSpec, earlier: readonly EarlierTopic[] = []): Edit[] {
  const ids = idsOf(decisions, spec.topics, earlier);
  const idsByName = new Map(spec.topics.map(({ name }, at) => [name, ids[at]]));
  const ruleIds = new Set<string>();
  const rules = spec.alerts.map((rule) => {
    const topics = rule.topics?.map((name) => idsByName.get(name) ?? name);
    return [freeId(String(rule.name || rule.kind), ruleIds), topics ? { ...rule, topics } : rule] as const;
  });
  const overrides = Object.entries(spec.overrides).map(([phrase, score]) => [phrase, { phrase, score }] as const);
  const aspects = Object.entries(spec.aspects).map(([name, words]) => [name, { name, words }] as const);
  return [
    ...editsOf(decisions, TOPIC, new Map(spec.topics.map((topic, at) => [ids[at], topic]))),
    ...editsOf(decisions, ASPECT, new Map(aspects)),
    ...editsOf(decisions, OVERRIDE, new Map(overrides)),
    ...editsOf(decisions, RULE, new Map(rules)),
  ];
}
