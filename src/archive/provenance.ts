// Which of the archive's results were made as they would be now.
import type { Recipe } from '../analysis/recipe.js';
import { ALL_POSTS } from '../topics/topic.js';
import { overlaps, type Span, type Stretch } from './store/manifest.js';
import type { Contents } from './store/store.js';
import { madeOf } from './store/stretches.js';

/** The digest of the recipe that results are brought up to. */
export const RECIPE = 'recipe';
/** With its digest, the key of a recipe. */
export const RECIPE_PREFIX = 'recipe|';
/** After a digest: the posts that match a topic have been brought up to that recipe, and the others have not. */
export const MATCHED_ONLY = '~';

/** Results that another recipe made are `updating` while their posts are kept, and `earlier` for good once those go. */
export type Results = 'current' | 'updating' | 'earlier';

/** A recipe, to look topics up in. What is not known of it is undefined. */
export interface Making {
  matching?: number;
  whole?: string;
  topics?: Map<string, { query: string; results: string }>;
}

export class Provenance {
  readonly kept: Stretch[];
  readonly gone: Stretch[];
  /** In an archive that has been told of no recipe, that of its latest posts. */
  readonly current: string;
  readonly isTold: boolean;
  private readonly stored: Map<string, string | undefined>;
  private readonly parsed = new Map<string, Making>();

  constructor(state: ReadonlyMap<string, string>, { manifest, made }: Pick<Contents, 'manifest' | 'made'>) {
    this.kept = [...manifest.segments.flatMap(madeOf), ...made];
    this.gone = manifest.outlived.flatMap(madeOf);
    this.isTold = state.has(RECIPE);
    const all = [...this.gone, ...this.kept];
    this.current = state.get(RECIPE) ?? all.toSorted((one, other) => one.to - other.to).at(-1)?.recipe ?? '';
    const digests = [this.current, ...all.map(({ recipe }) => recipe.replace(MATCHED_ONLY, ''))];
    this.stored = new Map(digests.map((digest) => [digest, state.get(RECIPE_PREFIX + digest)]));
  }

  /** Whether any post that is kept has results of another recipe. */
  get isStale(): boolean {
    return this.kept.some(({ recipe }) => recipe !== this.current);
  }

  /** Whether anything still names the recipe. */
  needs(digest: string): boolean {
    return this.stored.has(digest);
  }

  making(recipe: string): Making {
    let making = this.parsed.get(recipe);
    if (!making) {
      const { matching, whole, topics }: Partial<Recipe> = JSON.parse(
        this.stored.get(recipe.replace(MATCHED_ONLY, '')) ?? '{}',
      );
      making = {
        matching,
        whole: recipe.endsWith(MATCHED_ONLY) ? undefined : whole,
        topics: topics && new Map(topics.map(([id, query, results]) => [id, { query, results }])),
      };
      this.parsed.set(recipe, making);
    }
    return making;
  }

  results(span: Span, id: string): Results {
    const isStale = (stretch: Stretch): boolean => overlaps(stretch, span) && !this.isCurrent(stretch, id);
    if (this.kept.some(isStale)) return 'updating';
    return this.gone.some(isStale) ? 'earlier' : 'current';
  }

  /** Where the topic's query has not been put to the posts. `knownFrom` speaks for recipes that are not known. */
  unsearched(id: string, knownFrom = Number.NEGATIVE_INFINITY): Span[] {
    if (id === ALL_POSTS) return [];
    const wanted = this.making(this.current).topics?.get(id)?.query;
    return [...this.gone, ...this.kept].flatMap(({ recipe, from, to }) => {
      const { topics } = this.making(recipe);
      if (!topics) return from < knownFrom ? { from, to: Math.min(to, knownFrom) } : [];
      const query = topics.get(id)?.query;
      return query && query === (wanted ?? query) ? [] : { from, to };
    });
  }

  private isCurrent({ recipe, isUnmatched }: Stretch, id: string): boolean {
    if (recipe === this.current) return true;
    const digestIn = ({ whole, topics }: Making): string | undefined =>
      id === ALL_POSTS ? whole : topics?.get(id)?.[isUnmatched ? 'query' : 'results'];
    const digest = digestIn(this.making(recipe));
    return digest !== undefined && digest === digestIn(this.making(this.current));
  }
}
