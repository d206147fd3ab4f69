// What the archive knows of its own extent: which minutes it has data for, which topics, and what made their results.
import { ALL_POSTS } from '../topics/topic.js';
import type { Sight } from '../workspace/sight.js';
import { idOf, type KnownTopic, namesOf, topicsIn } from './known-topics.js';
import { Provenance, type Results } from './provenance.js';
import type { Span } from './store/manifest.js';
import type { Contents } from './store/store.js';
import { Naming } from './store/topic-names.js';

export const COVERED = 'covered';

/** How much of a period the archive has data for. */
export type Coverage = 'full' | 'partial' | 'none';

type State = ReadonlyMap<string, string | null>;

export const coveredIn = (state: State): Span[] => JSON.parse(state.get(COVERED) ?? '[]');

/** In order, with those that touch, or are no further apart than `gapMinutes`, made one. */
export function united(spans: readonly Span[], gapMinutes = 0): Span[] {
  const result: Span[] = [];
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.to + gapMinutes) last.to = Math.max(last.to, to);
    else result.push({ from, to });
  }
  return result;
}

const minutesShared = (spans: readonly Span[], { from, to }: Span): number =>
  spans.reduce((sum, span) => sum + Math.max(0, Math.min(to, span.to) - Math.max(from, span.from)), 0);

/** It is asked about topics by their names. */
export class History {
  readonly covered: readonly Span[];
  readonly provenance: Provenance;
  /** By id. */
  readonly names: ReadonlyMap<string, string>;
  readonly naming: Naming;
  private readonly watched: Map<string, KnownTopic>;
  private readonly unsearched = new Map<string, Span[]>();

  /** With a `sight`, it is that of a limited archive. */
  constructor(
    state: ReadonlyMap<string, string>,
    contents: Contents,
    readonly sight?: Sight,
  ) {
    const known = topicsIn(state);
    this.covered = coveredIn(state);
    this.provenance = new Provenance(state, contents);
    this.names = namesOf(known);
    this.naming = new Naming([...this.names].filter(([id, name]) => id !== name));
    this.watched = new Map(known.filter(({ isDropped }) => !isDropped).map((topic) => [topic.name, topic]));
  }

  /** From the first minute to the last. Undefined before the first post. */
  get span(): Span | undefined {
    const { covered } = this;
    return covered.length > 0 ? { from: covered[0].from, to: covered[covered.length - 1].to } : undefined;
  }

  /** Without the built-in one. */
  get topicNames(): string[] {
    return [...this.watched.keys()];
  }

  groupOf(topic: string): string | undefined {
    return this.watched.get(topic)?.group;
  }

  /** Its own, in lower case and without the `@`. */
  accountsOf(topic: string): readonly string[] {
    return this.watched.get(topic)?.accounts ?? [];
  }

  idOf(topic: string): string {
    return idOf(this.watched.get(topic) ?? { name: topic });
  }

  coverage(span: Span, topic = ALL_POSTS): Coverage {
    const minutes = this.minutesCovered(span, topic);
    if (minutes === 0) return 'none';
    return minutes === span.to - span.from ? 'full' : 'partial';
  }

  minutesCovered(span: Span, topic = ALL_POSTS): number {
    let unsearched = this.unsearched.get(topic);
    if (!unsearched) {
      unsearched = united(this.provenance.unsearched(this.idOf(topic), this.watched.get(topic)?.knownFrom));
      this.unsearched.set(topic, unsearched);
    }
    return unsearched.reduce(
      (left, { from, to }) =>
        left - minutesShared(this.covered, { from: Math.max(from, span.from), to: Math.min(to, span.to) }),
      minutesShared(this.covered, span),
    );
  }

  /** Figures may be compared only where this is `current` for both. */
  results(span: Span, topic = ALL_POSTS): Results {
    return this.provenance.results(span, this.idOf(topic));
  }

  isMixed(spans: readonly Span[], topic?: string): boolean {
    return spans.some((span) => this.results(span, topic) !== 'current');
  }
}
