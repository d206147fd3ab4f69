import { type EncodedEntry, type PaneRecord, stateIn, stateRecord } from '../panes/pane-records.js';

/** A topic's id, the digest of what makes its results, and if that has changed, the first minute that it alone made. */
type Making = [id: string, digest: string, sinceMinute?: number];

/** Panes are never counted again, so this remembers which of them an earlier definition or model made. */
export class Makings {
  private known: Map<string, Making> | undefined;
  private wanted: ReadonlyMap<string, string> | undefined;

  /** By topic, the digest of what makes its results from now on. */
  watch(digests: ReadonlyMap<string, string> | undefined): void {
    this.wanted = digests;
  }

  sinceMinute(topic: string): number | undefined {
    return this.known?.get(topic)?.[2];
  }

  /** Gives the topics whose windows now say something else. */
  restore(entry: EncodedEntry): string[] {
    const { topics } = stateIn<{ topics: Making[] }>(entry);
    const changed = topics.filter(([id, , since]) => since !== this.sinceMinute(id)).map(([id]) => id);
    this.known = new Map(topics.map((making) => [making[0], making]));
    return changed;
  }

  /** For the publisher. `endMinute` is the first that no post has reached, and undefined before any post. */
  adopt(endMinute: number | undefined): PaneRecord[] {
    const { known, wanted } = this;
    this.wanted = undefined;
    if (!wanted) return [];
    const topics = [...wanted].map(([id, digest]): Making => {
      const before = known?.get(id);
      if (before?.[1] === digest) return before;
      return known && endMinute !== undefined ? [id, digest, endMinute] : [id, digest];
    });
    if (known?.size === topics.length && topics.every((making) => known.get(making[0]) === making)) return [];
    this.known = new Map(topics.map((making) => [making[0], making]));
    return [stateRecord('makings', { topics })];
  }
}
