import { TOPIC } from './setup.js';
import type { Sight } from './sight.js';
import type { Workspace } from './workspace.js';

/** What the watched topics were once called, unless a topic has that name now. The last to bear a name keeps it. */
export function formerNames({ history, topics }: Workspace, sight?: Sight): { from: string; to: string }[] {
  const seen = new Map([...(topics?.byId ?? [])].filter(([id]) => sight?.has(id) ?? true));
  const newNames = new Map<string, string>();
  for (const entry of history.flatMap(({ previous }) => previous)) {
    const topic = entry?.kind === TOPIC.name && seen.get(entry.id);
    if (topic) newNames.set((entry.value as { name: string }).name, topic.name);
  }
  for (const { name } of seen.values()) newNames.delete(name);
  return [...newNames].map(([from, to]) => ({ from, to }));
}
