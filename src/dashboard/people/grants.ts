import type { ListedGrant, ShownWorkspace } from '../../server/api/workspace-answers.js';
import { capitalized } from '../wording.js';

export const nameOf = ({ name, email }: Pick<ListedGrant, 'name' | 'email'>): string => email ?? name ?? '';

export const listOf = ({ email }: Pick<ListedGrant, 'email'>): 'people' | 'keys' => (email ? 'people' : 'keys');

export function describe({ role, topics, groups, email }: ListedGrant, workspace: ShownWorkspace): string {
  const topicName = (id: string): string =>
    workspace.topics.find((topic) => topic.id === id)?.name ?? 'a retired topic';
  const parts = [...(groups ?? []).map((group) => `the group ${group}`), ...(topics ?? []).map(topicName)];
  return `${capitalized(role)} of ${parts.join(', ') || 'all topics'} · ${email ? 'single sign-on' : 'personal link'}`;
}
