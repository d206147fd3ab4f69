// What the archive knows of its own extent: which minutes it has data for, and which topics.
import { ALL_POSTS } from '../topics/topic.js';
import type { Span } from './store/manifest.js';
import { Naming } from './store/topic-names.js';

export const COVERED = 'covered';
export const TOPICS = 'topics';

/** How much of a period the archive has data for. */
export type Coverage = 'full' | 'partial' | 'none';

export interface KnownTopic {
  name: string;
  /** Absent for a topic that is known only from the posts. */
  definition?: string;
  /** Its posts of earlier minutes may be missing. */
  knownFrom?: number;
  /** While its past is still to be worked out: the name under which that is kept, if any, and from when it is known. */
  past?: { renamedFrom?: string; knownFrom?: number };
  /** No longer in the topics file. */
  isDropped?: boolean;
}

type State = ReadonlyMap<string, string | null>;

export const coveredIn = (state: State): Span[] => JSON.parse(state.get(COVERED) ?? '[]');
export const topicsIn = (state: State): KnownTopic[] => JSON.parse(state.get(TOPICS) ?? '[]');

/** By their old names, the topics that are still to be renamed. */
export const newNamesOf = (topics: readonly KnownTopic[]): Map<string, string> =>
  new Map(topics.flatMap(({ name, past }) => (past?.renamedFrom ? [[past.renamedFrom, name]] : [])));

/** In order, with those that touch made one. */
export function united(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else result.push({ from, to });
  }
  return result;
}

export class History {
  readonly naming = new Naming();
  readonly covered: readonly Span[];
  private readonly topics: Map<string, KnownTopic>;

  constructor(state: State) {
    this.covered = coveredIn(state);
    this.topics = new Map(topicsIn(state).map((topic) => [topic.name, topic]));
  }

  /** From the first minute to the last. Undefined before the first post. */
  get span(): Span | undefined {
    const { covered } = this;
    return covered.length > 0 ? { from: covered[0].from, to: covered[covered.length - 1].to } : undefined;
  }

  /** Without the built-in one. */
  get topicNames(): string[] {
    return [...this.topics.values()].filter(({ isDropped }) => !isDropped).map(({ name }) => name);
  }

  coverage({ from, to }: Span, topic = ALL_POSTS): Coverage {
    const known = Math.max(from, this.topics.get(topic)?.knownFrom ?? from);
    const minutes = this.covered.reduce(
      (sum, span) => sum + Math.max(0, Math.min(to, span.to) - Math.max(known, span.from)),
      0,
    );
    if (minutes === 0) return 'none';
    return minutes === to - from ? 'full' : 'partial';
  }
}
