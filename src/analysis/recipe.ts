import { digestOf, type Topics } from '../topics/compile-topics.js';
import { MATCHING_VERSION } from '../topics/term-trie.js';

/** Raise it with any change of code by which one model gives a post other results. */
const READING_VERSION = 2;

/** A topic's id, the digest of its query, and the digest of all that its results depend on. */
export type TopicRecipe = [id: string, query: string, results: string];

/** All that results depend on, besides their post. Archives store it. */
export interface Recipe {
  /** What results give as their `made_by`. */
  digest: string;
  matching: number;
  /** The digest of all that the verdict on a whole post depends on. */
  whole: string;
  topics: TopicRecipe[];
}

/** Names and order are no part of it. `aspects` says how those are found, where that is not the usual way. */
export function recipeOf(modelDigest: string, topics?: Topics, aspects?: string | false): Recipe {
  const overrides = topics?.overrides.filter(({ topic }) => topic === undefined) ?? [];
  const whole = digestOf([MATCHING_VERSION, READING_VERSION, modelDigest, overrides]);
  const watched = [...(topics?.byId.values() ?? [])]
    .map((topic) => ({ ...topic, query: digestOf(topics?.queries.get(topic.id)) }))
    .sort((one, other) => (one.id < other.id ? -1 : 1));
  const groups = new Map<string | undefined, string[]>();
  for (const { group, query } of watched) if (group && !groups.get(group)?.push(query)) groups.set(group, [query]);
  const rivals = new Map([...groups].map(([group, queries]) => [group, digestOf(queries)]));
  const own = watched.map(
    ({ id, query, definition, group, accounts }): TopicRecipe => [
      id,
      query,
      digestOf([whole, topics?.sharedDigest, definition, accounts, rivals.get(group), aspects]),
    ],
  );
  return { digest: digestOf([whole, own]), matching: MATCHING_VERSION, whole, topics: own };
}
