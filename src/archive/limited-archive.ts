// The one place where a limited person's topics are applied to the archive. Every snapshot reads through a `Naming`.
import type { Sight } from '../workspace/sight.js';
import type { ListedAlert } from './alerts.js';
import { Archive } from './archive.js';
import { History } from './history.js';
import { idOf, TOPICS, topicsIn } from './known-topics.js';
import { type Sql, sql, trusted } from './store/sql.js';
import { Naming } from './store/topic-names.js';

/** Before the names go on, it takes out other topics' totals and posts, and their parts of the posts that are left. */
class LimitedNaming extends Naming {
  private readonly ids: Sql;

  constructor(
    sight: Sight,
    private readonly names: Naming,
  ) {
    super();
    this.ids = sql`from_json(${JSON.stringify(sight.ids)}::VARCHAR, '["VARCHAR"]')`;
  }

  override idsOf(topic: string): string[] {
    return this.names.idsOf(topic);
  }

  override tallies(rows: Sql): Sql {
    return this.names.tallies(sql`(FROM ${rows} WHERE ${this.isOwn(sql`topic`)})`);
  }

  override posts(rows: Sql): Sql {
    const verdicts = (column: string): Sql =>
      sql`[item FOR item IN ${trusted(column)} IF ${this.isOwn(sql`item.topic`)}]`;
    const listing = (column: string): Sql =>
      sql`[struct_update(item, topics := [listed FOR listed IN item.topics IF ${this.isOwn(sql`listed`)}])
        FOR item IN ${trusted(column)} IF item.topics IS NULL OR list_has_any(item.topics, ${this.ids})]`;
    const [topics, reviewed] = [verdicts('topics'), verdicts('reviewed')];
    // A post that was marked irrelevant stays in sight, so that the review can be taken back.
    return this.names.posts(sql`(SELECT * REPLACE (${topics} AS topics,
        CASE WHEN len(${reviewed}) > 0 THEN ${reviewed} END AS reviewed,
        ${listing('drivers')} AS drivers, ${listing('aspects')} AS aspects)
      FROM (FROM ${rows} WHERE len(${topics}) > 0 OR len(${reviewed}) > 0))`);
  }

  private isOwn(id: Sql): Sql {
    return sql`list_contains(${this.ids}, ${id})`;
  }
}

/** An archive as if it held only some topics and their posts. It has no totals or tallies of all posts. */
export class LimitedArchive extends Archive {
  private own: { whole: History; history: History } | undefined;

  constructor(
    private readonly whole: Archive,
    private readonly sight: Sight,
  ) {
    super(whole.store);
    this.reviews = whole.reviews;
  }

  override get history(): History {
    const { whole, sight, state, store } = this;
    if (this.own?.whole !== whole.history) {
      const topics = JSON.stringify(topicsIn(state).filter((topic) => sight.has(idOf(topic))));
      this.own = {
        whole: whole.history,
        history: new History(new Map(state).set(TOPICS, topics), store.contents, sight),
      };
    }
    return this.own.history;
  }

  override alerts(): ListedAlert[] {
    return this.whole.alerts().filter((alert) => this.sight.shows(alert));
  }

  override refresh(): Promise<void> {
    return this.whole.refresh();
  }

  protected override limited(naming: Naming): Naming {
    return new LimitedNaming(this.sight, naming);
  }
}
