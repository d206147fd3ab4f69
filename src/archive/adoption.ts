import type { Archive } from './archive.js';
import { knowing, TOPICS, topicsIn } from './known-topics.js';
import { RECIPE, RECIPE_PREFIX } from './provenance.js';
import type { Rescorer } from './rescore.js';
import type { StateChanges } from './store/journal.js';

/** Results that were under way at a change still name the recipes before it. */
const SPARE_RECIPES = 4;

/** An analyzer that was never told of topics must not take away those that the archive has. */
export const isBlind = ({ history }: Archive, { topics }: Pick<Rescorer, 'topics'>): boolean =>
  !topics && history.topicNames.length > 0;

/** The changes of state by which an archive takes on an analyzer's topics and recipe. */
export function adoption(archive: Archive, analyzer: Pick<Rescorer, 'topics' | 'recipe'>): StateChanges {
  const { state, history } = archive;
  const { topics, recipe } = analyzer;
  const wanted: StateChanges = new Map([[RECIPE_PREFIX + recipe.digest, JSON.stringify(recipe)]]);
  if (isBlind(archive, analyzer)) wanted.set(RECIPE, null);
  else
    wanted.set(RECIPE, recipe.digest).set(TOPICS, JSON.stringify(knowing(topics, topicsIn(state), history.span?.to)));
  const unused = [...state.keys()].filter(
    (key) =>
      key.startsWith(RECIPE_PREFIX) && !wanted.has(key) && !history.provenance.needs(key.slice(RECIPE_PREFIX.length)),
  );
  for (const key of unused.slice(0, -SPARE_RECIPES)) wanted.set(key, null);
  return new Map([...wanted].filter(([key, value]) => (state.get(key) ?? null) !== value));
}
