import { createHash } from 'node:crypto';
import type { TopicsFile } from '../topics/topics-file.js';
import { type KnownTopic, topicsIn } from './history.js';

/** Set once the archive has been told its topics. */
export const WAS_PLANNED = 'knows its topics';

/** By name, a digest of all that is a topic's own but its name. */
function definitionsOf(file: TopicsFile | undefined): Map<string, string> {
  const parts = new Map([...(file?.queries ?? [])].map(([name, query]) => [name, [query] as unknown[]]));
  for (const { topic, ...own } of [...(file?.overrides ?? []), ...(file?.aspects ?? [])])
    parts.get(topic ?? '')?.push(own);
  const digestOf = (own: unknown[]): string =>
    createHash('sha256')
      .update(JSON.stringify(own, (_, value) => (value instanceof Set ? [...value] : value)))
      .digest('hex')
      .slice(0, 16);
  return new Map([...parts].map(([name, own]) => [name, digestOf(own)]));
}

/**
 * What the archive is to know of its topics under this file. `nowMinute` is undefined for an archive that has
 * no past. The first time, a topic that only the posts have named is taken to be the one of the same name.
 */
export function plannedTopics(
  state: ReadonlyMap<string, string>,
  file: TopicsFile | undefined,
  nowMinute: number | undefined,
): KnownTopic[] {
  const [known, definitions] = [topicsIn(state), definitionsOf(file)];
  const assumed = (definition: string): string | undefined => (state.has(WAS_PLANNED) ? undefined : definition);
  const current = new Map(known.filter(({ isDropped }) => !isDropped).map((topic) => [topic.name, topic]));
  const leaving = new Map(
    [...current.values()]
      .filter(({ name, past }) => !definitions.has(name) && !past)
      .map((topic) => [topic.definition, topic]),
  );
  const watched = [...definitions].map(([name, definition]): KnownTopic => {
    const same = current.get(name);
    if (nowMinute === undefined) return { name, definition };
    if (same && (same.definition ?? assumed(definition)) === definition) return { ...same, definition };
    const renamed = same ? undefined : leaving.get(definition);
    if (renamed) leaving.delete(definition);
    return {
      name,
      definition,
      knownFrom: nowMinute,
      past: { renamedFrom: renamed?.name, knownFrom: renamed?.knownFrom },
    };
  });
  return [
    ...watched,
    ...known.filter(({ name }) => !definitions.has(name)).map(({ name }) => ({ name, isDropped: true })),
  ];
}
