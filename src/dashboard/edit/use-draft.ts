import { useState } from 'preact/hooks';
import type { EntryValues, Listed, ListName, ShownWorkspace } from '../../server/api/workspace-answers.js';
import type { View } from '../view.js';

export interface EditorProps<List extends ListName> {
  workspace: ShownWorkspace;
  /** Undefined for a new one. */
  entry: Listed<List> | undefined;
  view: View;
}

export interface Draft<List extends ListName> {
  list: List;
  /** As it is in the workspace now. */
  entry: Listed<List> | undefined;
  /** As it was when the person began to change it. */
  base: Listed<List> | undefined;
  /** A key that is undefined is to go. */
  changes: Partial<EntryValues[List]>;
  values: EntryValues[List];
  change(changes: Partial<EntryValues[List]>): void;
  /** Lays the changes over the entry as it is now. */
  rebase(): void;
  discard(): void;
}

/** Unsaved work outlasts a look at another page. */
const unsaved = new Map<string, unknown>();

export function useDraft<List extends ListName>(
  list: List,
  entry: Listed<List> | undefined,
  blank: EntryValues[List],
): Draft<List> {
  type Work = Pick<Draft<List>, 'base' | 'changes'>;
  const key = `${list} ${entry?.id ?? JSON.stringify(blank)}`;
  const [, redraw] = useState<Work>();
  const current = (): Work => (unsaved.get(key) as Work | undefined) ?? { base: entry, changes: {} };
  const keep = (work: Work | undefined): void => {
    if (work) unsaved.set(key, work);
    else unsaved.delete(key);
    redraw(work);
  };
  const { base, changes } = current();
  return {
    list,
    entry,
    base,
    changes,
    values: { ...(base ?? blank), ...changes },
    change: (more) => keep({ base, changes: { ...current().changes, ...more } }),
    rebase: () => keep({ base: entry, changes }),
    discard: () => keep(undefined),
  };
}
