import type { Topics } from '../topics/compile-topics.js';

export const TOPICS = 'topics';

export interface KnownTopic {
  /** Where it is not the name. */
  id?: string;
  name: string;
  group?: string;
  accounts?: string[] | undefined;
  /** Absent for a topic that is known only from the posts. */
  definition?: string;
  /** Among posts of an unknown recipe, its own of earlier minutes may be missing. */
  knownFrom?: number;
  /** No longer watched. */
  isDropped?: boolean;
}

type State = ReadonlyMap<string, string | null>;

export const topicsIn = (state: State): KnownTopic[] => JSON.parse(state.get(TOPICS) ?? '[]');

export const idOf = ({ id, name }: KnownTopic): string => id ?? name;

/** What an archive that knew `known`, and has posts up to `endMinute`, is to know once these topics are watched. */
export function knowing(
  topics: Topics | undefined,
  known: readonly KnownTopic[] = [],
  endMinute?: number,
): KnownTopic[] {
  const earlier = new Map(known.filter(({ isDropped }) => !isDropped).map((topic) => [idOf(topic), topic]));
  const watched = [...(topics?.byId.values() ?? [])].map(({ id, name, group, accounts, definition }): KnownTopic => {
    const knownFrom = earlier.has(id) ? earlier.get(id)?.knownFrom : endMinute;
    return { id: id === name ? undefined : id, name, group, accounts, definition, knownFrom };
  });
  const dropped = known.filter((topic) => !topics?.byId.has(idOf(topic)));
  return [...watched, ...dropped.map(({ id, name, definition }) => ({ id, name, definition, isDropped: true }))];
}

/** By id. A dropped topic gives way to one that has taken its name. */
export function namesOf(known: readonly KnownTopic[]): Map<string, string> {
  const taken = new Set(known.filter(({ isDropped }) => !isDropped).map(({ name }) => name));
  return new Map(
    known.map((topic) => {
      let { name } = topic;
      while (topic.isDropped && taken.has(name)) name += ' (retired)';
      taken.add(name);
      return [idOf(topic), name];
    }),
  );
}
