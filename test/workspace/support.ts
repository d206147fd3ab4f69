import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { checkTopicsFile, parseTopicsYaml } from '../../src/topics/topics-file.js';
import { openEmbeddedWorkspace } from '../../src/workspace/open-workspace.js';
import { type EarlierTopic, provision } from '../../src/workspace/provision.js';
import type { Workspace } from '../../src/workspace/workspace.js';

export const silent = pino({ enabled: false });

/** It is closed after the test. With no folder, it is in memory. */
export async function openWorkspace(folder?: string) {
  const workspace = await openEmbeddedWorkspace(folder, silent);
  onTestFinished(() => workspace.close());
  return workspace;
}

export const specIn = (source: string) => checkTopicsFile(parseTopicsYaml(source, 'topics.yaml')).spec;

/** A topics file of these queries by name. `name=id` also gives the id. */
export const fileOf = (queries: Record<string, string>) =>
  JSON.stringify({
    topics: Object.entries(queries).map(([key, query]) => ({ name: key.split('=')[0], id: key.split('=')[1], query })),
  });

/** Gives the ids of the topics that are then in force, by name. */
export async function provide(workspace: Workspace, source: string, earlier?: EarlierTopic[]) {
  await workspace.change('a test', () => provision(workspace, specIn(source), earlier));
  return Object.fromEntries([...(workspace.topics?.byId.values() ?? [])].map(({ id, name }) => [name, id]));
}
