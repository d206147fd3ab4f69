// What the caller may change. The server decides; this only keeps the page from offering what it would refuse.
import type { Status } from '../../server/api/answers.js';
import type { EntryFacts, ListName, ShownEdit } from '../../server/api/workspace-answers.js';
import { isWithin } from '../../topics/narrower.js';
import { parseQuery } from '../../topics/query.js';

/** Whether they may change what holds beyond their own topics. */
export const mayEditShared = ({ can_edit, caller }: Status): boolean => can_edit && !caller.limited;

/** Whether they have the whole group, as they must to retire one of its topics. */
export const hasGroup = ({ caller }: Status, group: unknown): boolean =>
  typeof group === 'string' && caller.groups.includes(group.toLowerCase());

/** Someone with only some topics cannot take back a topic's making, name, group or narrowing. */
export function mayUndo(status: Status, { kind, before, after }: ShownEdit): boolean {
  if (kind !== 'topic' || !status.caller.limited) return status.can_edit;
  if (!status.can_edit || !before || before.retired) return false;
  const isSame = (key: string): boolean => before[key] === after[key];
  const isNoWider = isSame('query') || isWithin(parseQuery(String(before.query)), parseQuery(String(after.query)));
  return isSame('name') && isSame('group') && isNoWider;
}

/** Why the entry cannot be changed here, or with no entry, why none can be added. */
export function whyReadOnly(status: Status, list: ListName, entry?: EntryFacts): string | undefined {
  if (entry?.source === 'file') return 'This comes from the topics file, and can be changed only there.';
  if (!status.can_edit) return 'You can look at this, but not change it.';
  const isOwn = list === 'rules' || (list === 'topics' ? entry && !entry.retired : !entry);
  return mayEditShared(status) || isOwn ? undefined : 'Only those who edit all topics can change this.';
}
