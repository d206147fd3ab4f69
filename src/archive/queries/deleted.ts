import { type AlertRecord, withoutDeleted } from '../../alerts/alert-record.js';
import { namesAccount } from '../../formats/parts/links.js';
import type { Snapshot } from '../snapshot.js';
import { keyOf } from '../store/columns.js';
import { sql } from '../store/sql.js';
import { tracesIn } from '../store/traces.js';

export async function deletedAmong(snapshot: Snapshot, ids: readonly string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const files = snapshot.manifest.traces?.filter(({ isDeleted }) => isDeleted) ?? [];
  const asked = sql`(SELECT id, ${keyOf(sql`id`)} AS id_key FROM (SELECT unnest(from_json(${JSON.stringify(ids)}::VARCHAR, '["VARCHAR"]')) AS id))`;
  const rows = await snapshot.rows<{ id: string }>(sql`SELECT id FROM ${asked}
    SEMI JOIN (FROM ${tracesIn(snapshot.folder, files)} WHERE fate = 'deleted') USING (id_key)`);
  return new Set(rows.map(({ id }) => id));
}

/** An alert may outlive its posts. */
export async function asTheyStand<T extends AlertRecord>(snapshot: Snapshot, alerts: readonly T[]): Promise<T[]> {
  const telling = alerts.flatMap(({ post, example_ids }) => example_ids.filter(namesAccount).concat(post?.id ?? []));
  const deleted = await deletedAmong(snapshot, telling);
  return alerts.map((alert) => withoutDeleted(alert, deleted));
}
