import { basename } from 'node:path';
import { InputError } from '../../errors.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { Entry, Kind } from '../../workspace/change.js';
import type { Decisions } from '../../workspace/decisions.js';
import { MODEL, MODEL_ID, type ModelChoice } from '../../workspace/model.js';
import { NOTE } from '../../workspace/note.js';
import { ASPECT, inOrder, OVERRIDE, RULE, TOPIC } from '../../workspace/setup.js';
import type { Sight } from '../../workspace/sight.js';
import { renamedIn, type SavedView, VIEW } from '../../workspace/view.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isReadable, isSeen } from '../access/own-entries.js';
import { wholeNumber } from './parameters.js';
import { CHANGES_A_PAGE } from './workspace-answers.js';

const MOST_EDITS_SHOWN = 100;

/** The kinds that the API lists and edits, each under its name in a path. */
export const COLLECTIONS: Record<string, Kind<unknown>> = {
  topics: TOPIC,
  aspects: ASPECT,
  overrides: OVERRIDE,
  rules: RULE,
  views: VIEW,
  notes: NOTE,
};

export const isEditable = ({ kind }: Entry): boolean => Object.values(COLLECTIONS).some(({ name }) => name === kind);

/** A view keeps its topics by their ids, so that it outlasts a new name. */
export function storedKeys(
  kind: Kind<unknown>,
  keys: Record<string, unknown>,
  decisions: Decisions,
  sight?: Sight,
): Record<string, unknown> {
  if (kind !== VIEW || typeof keys.address !== 'string') return keys;
  const idOf = (name: string): string => {
    const topic = decisions.entries(TOPIC).find((entry) => entry.value.name === name && isSeen(entry, sight));
    if (!topic && name !== ALL_POSTS) throw new InputError(`No topic is called "${name}".`);
    return topic?.id ?? name;
  };
  return { ...keys, address: renamedIn(keys.address, idOf) };
}

function shown(decisions: Decisions, { kind, id, value, source, retired, revision, by, at }: Entry): object {
  const nameOf = (topic: string): string => decisions.entry(TOPIC, topic)?.value.name ?? topic;
  const named = kind === VIEW.name ? { address: renamedIn((value as SavedView).address, nameOf) } : undefined;
  // A model's path tells of the server's disk.
  const keys = kind === MODEL.name ? { name: basename((value as ModelChoice).name) } : undefined;
  const blanks = kind === TOPIC.name ? { group: null } : undefined;
  return { ...blanks, ...(value as object), ...keys, ...named, id, source, retired, revision, by, at };
}

export const shownEntry = (decisions: Decisions, kind: Kind<unknown>, id: string): object =>
  shown(decisions, decisions.entry(kind, id) as Entry);

export function workspaceOf(
  { view, revision, topics }: Workspace,
  modelFault: string | undefined,
  sight?: Sight,
): object {
  const model = view.get(MODEL, MODEL_ID);
  // "Airlines" and "airlines" are one group, which is spelt as in the figures.
  const groupOf = ({ kind, id }: Entry): object | undefined => {
    const group = kind === TOPIC.name && topics?.byId.get(id)?.group;
    return group ? { group } : undefined;
  };
  const lists = (entriesOf: (kind: Kind<unknown>) => Entry[]): object =>
    Object.fromEntries(
      Object.entries(COLLECTIONS).map(([name, kind]) => [
        name,
        entriesOf(kind)
          .filter((entry) => isReadable(entry, sight))
          .map((entry) => ({ ...shown(view, entry), ...groupOf(entry) })),
      ]),
    );
  return {
    revision,
    model: model ? basename(model.name) : null,
    model_digest: model?.digest || null,
    model_fault: modelFault ?? null,
    ...lists((kind) => inOrder(view, kind)),
    retired: lists((kind) => view.withRetired(kind).filter(({ retired }) => retired)),
  };
}

export const OF_HISTORY = { before: wholeNumber('Only those before this revision.') };

/** Newest first. */
export function changesOf({ history, view }: Workspace, beforeRevision: number, sight?: Sight): object[] {
  const isListed = (entry: Entry, before = entry): boolean =>
    (isEditable(entry) || entry.kind === MODEL.name) && isSeen(entry, sight) && isSeen(before, sight);
  const changes = history.filter(
    ({ revision, entries, previous }) =>
      revision < beforeRevision && entries.some((entry, place) => isListed(entry, previous[place])),
  );
  return changes
    .slice(-CHANGES_A_PAGE)
    .reverse()
    .map(({ revision, by, at, entries, previous }) => {
      const places = [...entries.keys()].filter((place) => isListed(entries[place], previous[place]));
      const edits = places.slice(0, MOST_EDITS_SHOWN).map((place) => {
        const before = previous[place];
        return {
          kind: entries[place].kind,
          before: before ? shown(view, before) : null,
          after: shown(view, entries[place]),
        };
      });
      return { revision, by, at, edits, more_edits: places.length - edits.length };
    });
}
