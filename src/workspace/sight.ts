import { digestOf, type TopicNaming } from '../topics/compile-topics.js';

/** The topics that a limited person may see. The built-in topic of all posts is never among them. */
export class Sight {
  /** In the order of their definition, as are `names`. */
  readonly ids: readonly string[];
  readonly names: readonly string[];
  /** The same for those who see the same. */
  readonly key: string;
  /** Those that were given whole, in lower case. */
  readonly groups: ReadonlySet<string>;
  private readonly idSet: Set<string>;

  /** A retired topic is in nobody's. */
  constructor({ topics = [], groups = [] }: { topics?: string[]; groups?: string[] }, watched: TopicNaming) {
    this.groups = new Set(groups.map((group) => group.toLowerCase()));
    const given = new Set(topics);
    const seen = [...(watched?.byId.values() ?? [])].filter(({ id, group }) => given.has(id) || this.hasGroup(group));
    this.ids = seen.map(({ id }) => id);
    this.names = seen.map(({ name }) => name);
    this.idSet = new Set(this.ids);
    this.key = digestOf([this.ids, this.names, [...this.groups]]);
  }

  has(id: string): boolean {
    return this.idSet.has(id);
  }

  /** For a record of `polarity`, `timeline` or `alerts`. */
  shows({ topic, topic_id }: { topic: string; topic_id?: string | undefined }): boolean {
    return this.has(topic_id ?? topic);
  }

  /** Whether the whole group was given, with the topics that join it later. */
  hasGroup(group: string | undefined): boolean {
    return group !== undefined && this.groups.has(group.toLowerCase());
  }
}
