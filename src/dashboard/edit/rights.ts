// What the caller may change. The server decides; this only keeps the page from offering what it would refuse.
import type { Status } from '../../server/api/answers.js';
import type { EntryFacts, ListName } from '../../server/api/workspace-answers.js';

/** Whether they may change what holds beyond their own topics. */
export const mayEditShared = ({ can_edit, caller }: Status): boolean => can_edit && !caller.limited;

/** Why the entry cannot be changed here, or with no entry, why none can be added. */
export function whyReadOnly(status: Status, list: ListName, entry?: EntryFacts): string | undefined {
  if (entry?.source === 'file') return 'This comes from the topics file, and can be changed only there.';
  if (!status.can_edit) return 'You can look at this, but not change it.';
  const isOwn = list === 'rules' || (list === 'topics' ? entry && !entry.retired : list === 'overrides' && !entry);
  return mayEditShared(status) || isOwn ? undefined : 'Only those who edit all topics can change this.';
}
