// How the workspace's entries are named and told apart, in lists, conflicts and the history.

import type { ListName, ShownWorkspace } from '../../server/api/workspace-answers.js';
import { OVERRIDE_SCORES } from '../../topics/spec.js';
import { kindName } from '../alerts.js';
import { capitalized, signed, topicName } from '../wording.js';

type Values = Record<string, unknown>;

export const LISTS: Record<ListName, { title: string; noun: string; about: string }> = {
  topics: { title: 'Topics', noun: 'topic', about: 'What to watch. Topics of one group are rivals.' },
  aspects: { title: 'Aspects', noun: 'aspect', about: 'What people praise and blame, in your own words.' },
  overrides: {
    title: 'Overrides',
    noun: 'override',
    about: 'Words that mean something else to your audience. A highlighted word in a post leads here too.',
  },
  rules: {
    title: 'Alerts',
    noun: 'alert rule',
    about: 'A rule replaces the built-in one of its kind, for its topics.',
  },
};

export const READINGS = new Map(Object.entries(OVERRIDE_SCORES).map(([name, score]) => [score, name]));

export const readingName = (score: number): string => READINGS.get(score) ?? signed(score, 2);

export const kindOf = ({ kind }: Values): string => String(kind).toLowerCase().replace(/[ -]/g, '_');

export function titleOf(entry: object): string {
  const { name, phrase, text } = entry as Values;
  return String(name ?? phrase ?? text ?? kindName(kindOf(entry as Values)));
}

export const nameOfTopic = ({ topics, retired }: ShownWorkspace, id: string): string =>
  [...topics, ...retired.topics].find((topic) => topic.id === id)?.name ?? topicName(id);

const FACTS = ['id', 'source', 'retired', 'revision', 'by', 'at'];

export const valuesOf = (entry: object): Values =>
  Object.fromEntries(Object.entries(entry).filter(([key, value]) => !FACTS.includes(key) && value != null));

function inWords(key: string, value: unknown, workspace: ShownWorkspace): string {
  if (value === undefined) return '';
  if (key === 'topic') return nameOfTopic(workspace, String(value));
  if (key === 'score') return readingName(Number(value));
  if (Array.isArray(value))
    return value.map((item) => (key === 'topics' ? nameOfTopic(workspace, item) : item)).join(', ');
  if (typeof value !== 'object') return String(value);
  const parts = Object.entries(value as Values);
  return parts
    .map(([name, part]) => `${name}: ${inWords(key === 'overrides' ? 'score' : '', part, workspace)}`)
    .join('; ');
}

export interface Difference {
  what: string;
  before: string;
  after: string;
}

export function differencesOf(before: object, after: object, workspace: ShownWorkspace): Difference[] {
  const [was, is] = [valuesOf(before), valuesOf(after)];
  return Object.keys({ ...was, ...is })
    .map((key) => ({
      what: capitalized(key.replaceAll('_', ' ')),
      before: inWords(key, was[key], workspace),
      after: inWords(key, is[key], workspace),
    }))
    .filter(({ before, after }) => before !== after);
}
