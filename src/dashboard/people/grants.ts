import type { ListedGrant, ShownWorkspace } from '../../server/api/workspace-answers.js';
import type { Write } from '../source.js';
import { capitalized } from '../wording.js';

export const nameOf = ({ name, email }: Pick<ListedGrant, 'name' | 'email'>): string => email ?? name ?? '';

/** With no body, it revokes. It is refused if the entry is no longer as it was seen. */
export const changeOf = ({ id, email, revision }: ListedGrant, body?: object): Write => ({
  method: body ? 'PATCH' : 'DELETE',
  path: `workspace/${email ? 'people' : 'keys'}/${id}`,
  body,
  ifMatch: String(revision),
});

export function describe({ role, topics, groups, email }: ListedGrant, workspace: ShownWorkspace): string {
  const topicName = (id: string): string =>
    workspace.topics.find((topic) => topic.id === id)?.name ?? 'a retired topic';
  const parts = [...(groups ?? []).map((group) => `the group ${group}`), ...(topics ?? []).map(topicName)];
  return `${capitalized(role)} of ${parts.join(', ') || 'all topics'} · ${email ? 'single sign-on' : 'personal link'}`;
}
