import type { NamedAspect } from '../../topics/topics-file.js';
import { PhraseTable } from './phrase-table.js';

/** The aspects that a topics file names. An aspect's name is one of its words. */
export class OwnAspects {
  private readonly listed = new Map<string | undefined, [string, NamedAspect][]>();
  private readonly tables = new Map<string | undefined, PhraseTable<NamedAspect>>();

  constructor(aspects: readonly NamedAspect[]) {
    for (const aspect of aspects) {
      const entries = this.listed.get(aspect.topic) ?? [];
      this.listed.set(aspect.topic, entries);
      for (const word of [...aspect.words, aspect.name]) entries.push([word, aspect]);
    }
  }

  /** The tables that apply to a post: its topics' own, then the one for all topics. */
  tablesFor(targets: readonly { topic: string }[]): PhraseTable<NamedAspect>[] {
    if (this.listed.size === 0) return [];
    return [...targets.map(({ topic }) => topic), undefined].flatMap((topic) => {
      const entries = this.listed.get(topic);
      if (entries && !this.tables.has(topic)) this.tables.set(topic, new PhraseTable(entries, true));
      return this.tables.get(topic) ?? [];
    });
  }
}
