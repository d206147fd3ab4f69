import type { Change, Edit, Entry, Kind, KindName, Revision } from './change.js';

/** The fold of a workspace's log. It is pure, knows no kind, and takes a change at the cost of its edits. */
export class Decisions {
  revision = 0;
  private readonly kinds = new Map<string, { revision: number; entries: Map<string, Entry> }>();

  /** A retired one too. */
  entry<Value>({ name }: KindName<Value>, id: string): Entry<Value> | undefined {
    return this.kinds.get(name)?.entries.get(id) as Entry<Value> | undefined;
  }

  get<Value>(kind: Kind<Value>, id: string): Value | undefined {
    const entry = this.entry(kind, id);
    return entry?.retired ? undefined : entry?.value;
  }

  /** Those in force, in the order in which they were first made. */
  entries<Value>(kind: Kind<Value>): Entry<Value>[] {
    return this.withRetired(kind).filter(({ retired }) => !retired);
  }

  withRetired<Value>({ name }: Kind<Value>): Entry<Value>[] {
    return [...(this.kinds.get(name)?.entries.values() ?? [])] as Entry<Value>[];
  }

  everything(): Entry[] {
    return [...this.kinds.values()].flatMap(({ entries }) => [...entries.values()]);
  }

  has(kinds: readonly string[]): boolean {
    return kinds.some((name) => this.kinds.get(name)?.entries.size);
  }

  /** The last revision that changed an entry of these kinds. */
  revisionOf(kinds: readonly string[]): number {
    return Math.max(0, ...kinds.map((name) => this.kinds.get(name)?.revision ?? 0));
  }

  /** A copy of these kinds as the edits would leave them. */
  trying(kinds: readonly string[], edits: readonly Edit[]): Decisions {
    const trial = new Decisions();
    for (const name of kinds) trial.kinds.set(name, { revision: 0, entries: new Map(this.kinds.get(name)?.entries) });
    for (const edit of edits) trial.set({ by: '', at: '', ...edit, revision: 0 });
    return trial;
  }

  /** Takes the log's next change. Undefined, with nothing done, for one that has lost a race. */
  apply({ by, at, base, reads, edits }: Change): Revision | undefined {
    const previous = edits.map(({ kind, id }) => this.entry({ name: kind }, id));
    if (this.revisionOf(reads) > base || previous.some((entry) => entry && entry.revision > base)) return undefined;
    const revision = ++this.revision;
    const entries = edits.map((edit): Entry => ({ by, at, ...edit, revision }));
    for (const entry of entries) this.set(entry);
    return { revision, by, at, entries, previous };
  }

  private set(entry: Entry): void {
    const entries = this.kinds.get(entry.kind)?.entries ?? new Map<string, Entry>();
    this.kinds.set(entry.kind, { revision: entry.revision, entries: entries.set(entry.id, entry) });
  }
}
