// The archive stores a topic by its id. Records come and go with its name, and the id beside it where the two differ.
import { joined, type Sql, sql, trusted } from './sql.js';

/** The columns whose items have a `topic` and an `id`, and those whose items list `topics`. */
const WITH_ID = ['topics', 'reviewed'].map(trusted);
const LISTING = ['drivers', 'aspects'].map(trusted);

function renamed(rename: (topic: Sql) => Sql, idOf: (topic: Sql) => Sql): [column: Sql, value: Sql][] {
  const own = sql`item.topic`;
  const each = (columns: Sql[], change: Sql): [Sql, Sql][] =>
    columns.map((column) => [column, sql`[struct_update(item, ${change}) FOR item IN ${column}]`]);
  return [
    ...each(WITH_ID, sql`topic := ${rename(own)}, id := ${idOf(own)}`),
    ...each(LISTING, sql`topics := [${rename(sql`listed`)} FOR listed IN item.topics]`),
  ];
}

const PLACES = sql`list_concat([{topic: v.topic, id: v.id} FOR v IN topics], [{topic: v.topic, id: v.id} FOR v IN reviewed])`;

/** Whether a record that has just been read names a topic by anything but its id. */
export const HAS_NAMES = sql`(len([v FOR v IN topics IF v.id IS NOT NULL]) > 0 OR len([v FOR v IN reviewed IF v.id IS NOT NULL]) > 0)`;

/** For an `UPDATE` of such records. */
export const SET_IDS = joined(
  renamed(
    (name) => sql`coalesce([place.id FOR place IN ${PLACES} IF place.topic = ${name}][1], ${name})`,
    () => sql`NULL::VARCHAR`,
  ).map(([column, value]) => sql`${column} = ${value}`),
);

/** Puts names on stored rows. It costs nothing for as long as every topic has its id for a name. */
export class Naming {
  private readonly cases: Sql[];

  /** By id, where the two differ. */
  constructor(private readonly renamings: readonly (readonly [id: string, name: string])[] = []) {
    this.cases = renamings.map(([id, name]) => sql`WHEN ${id} THEN ${name}`);
  }

  /** Any id that it may give this name. */
  idsOf(topic: string): string[] {
    return [topic, ...this.renamings.flatMap(([id, name]) => (name === topic ? id : []))];
  }

  /** For rows with a `topic`. */
  tallies(rows: Sql): Sql {
    return this.cases.length > 0 ? sql`(SELECT * REPLACE (${this.nameOf(sql`topic`)} AS topic) FROM ${rows})` : rows;
  }

  posts(rows: Sql): Sql {
    if (this.cases.length === 0) return rows;
    const columns = renamed(
      (id) => this.nameOf(id),
      (id) => sql`nullif(${id}, ${this.nameOf(id)})`,
    );
    return sql`(SELECT * REPLACE (${joined(columns.map(([column, value]) => sql`${value} AS ${column}`))}) FROM ${rows})`;
  }

  private nameOf(id: Sql): Sql {
    return sql`CASE ${id} ${joined(this.cases, ' ')} ELSE ${id} END`;
  }
}
