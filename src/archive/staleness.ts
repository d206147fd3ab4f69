// What it takes to bring a segment's results up to the current recipe.
import { MATCHED_ONLY, type Provenance } from './provenance.js';
import type { Segment } from './store/manifest.js';
import { madeOf } from './store/stretches.js';

/** Which posts of one recipe must be scored again, and the recipe that all of them then have. */
export interface Step {
  from: string;
  to: string;
  /** Those that are about one of these topics, about any topic, or about none. */
  about: string[] | 'any' | 'none';
  /** And those that match one of these topics now. */
  sought: string[];
}

export interface StaleSegment {
  segment: Segment;
  steps: Step[];
}

/** Posts that match a topic come first, so it takes two steps where whole posts' verdicts are stale too. */
function stepFrom(from: string, provenance: Provenance): Step {
  const { current } = provenance;
  const [made, wanted] = [provenance.making(from), provenance.making(current)];
  const [earlier, topics] = [[...(made.topics ?? [])], [...(wanted.topics ?? [])]];
  const about = earlier.filter(([id, { results }]) => wanted.topics?.get(id)?.results !== results).map(([id]) => id);
  const sought = topics
    .filter(([id, { query }]) => made.topics?.get(id)?.query !== query || made.matching !== wanted.matching)
    .map(([id]) => id);
  if (made.whole === wanted.whole) return { from, to: current, about, sought };
  if (made.topics && about.length + sought.length === 0) return { from, to: current, about: 'none', sought };
  return { from, to: current + MATCHED_ONLY, about: made.whole || !made.topics ? 'any' : about, sought };
}

const isFirst = ({ about }: Step): boolean => about !== 'none';

/** One for each recipe, other than the current one, that kept posts have. */
export function stepsOf(provenance: Provenance): Step[] {
  const recipes = new Set(provenance.kept.map(({ recipe }) => recipe));
  recipes.delete(provenance.current);
  return [...recipes].map((recipe) => stepFrom(recipe, provenance));
}

/** In the order in which they are to be done: newest first, with the posts that match no topic last of all. */
export function staleSegments(segments: readonly Segment[], steps: readonly Step[]): StaleSegment[] {
  const stale = segments.flatMap((segment): StaleSegment | never[] => {
    const own = steps.filter(({ from }) => madeOf(segment).some(({ recipe }) => recipe === from));
    return own.length > 0 ? { segment, steps: own.some(isFirst) ? own.filter(isFirst) : own } : [];
  });
  const rank = ({ steps }: StaleSegment): number => Number(isFirst(steps[0]));
  return stale.sort((one, other) => rank(other) - rank(one) || other.segment.to - one.segment.to);
}
