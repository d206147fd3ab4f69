import { useState } from 'preact/hooks';
import type { EntryValues, Listed, ListName, ShownWorkspace } from '../../server/api/workspace-answers.js';
import { useFeed } from '../source.js';
import type { View } from '../view.js';
import { dropWork, keepWork, unsavedWork } from './unsaved.js';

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
  /** The id of the topic that a new aspect or override is for, if the person chose. Empty for all. */
  reach?: string | undefined;
  change(changes: Partial<EntryValues[List]>): void;
  setReach(reach: string): void;
  /** Lays the changes over the entry as it is now. */
  rebase(): void;
  discard(): void;
}

export function useDraft<List extends ListName>(
  list: List,
  entry: Listed<List> | undefined,
  blank: EntryValues[List],
): Draft<List> {
  type Work = Pick<Draft<List>, 'base' | 'changes' | 'reach'>;
  const key = JSON.stringify([useFeed().status.caller.name, list, entry?.id ?? blank]);
  const [, redraw] = useState<object>();
  const current = (): Work => (unsavedWork(key) as Work | undefined) ?? { base: entry, changes: {} };
  const keep = (more: Partial<Work>): void => {
    keepWork(key, { ...current(), ...more });
    redraw({});
  };
  const { base, changes, reach } = current();
  return {
    list,
    entry,
    base,
    changes,
    values: { ...(base ?? blank), ...changes },
    change: (more) => keep({ changes: { ...current().changes, ...more } }),
    reach,
    setReach: (chosen) => keep({ reach: chosen }),
    rebase: () => keep({ base: entry }),
    discard() {
      dropWork(key);
      redraw({});
    },
  };
}
