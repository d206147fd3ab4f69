// Which recipes made the results of each part of the archive.
import type { Stretch, Totals } from './manifest.js';
import type { Session } from './session.js';
import { type Sql, sql } from './sql.js';

export const madeOf = ({ made, from, to }: Totals): Stretch[] => made ?? [{ recipe: '', from, to }];

/** The stretches of rows with `made_by` and `minute`, as JSON. Posts that are in no total take up no minutes. */
export const stretchesJson = (rows: Sql): Sql =>
  sql`(SELECT coalesce(to_json(list(stretch ORDER BY stretch)), '[]') FROM (
    SELECT {recipe: coalesce(made_by, ''), 'from': coalesce(min(minute), 0), 'to': coalesce(max(minute) + 1, 0)} AS stretch
    FROM ${rows} GROUP BY made_by))`;

export async function stretchesIn(session: Session, rows: Sql): Promise<Stretch[]> {
  return JSON.parse((await session.rows<{ made: string }>(sql`SELECT ${stretchesJson(rows)} AS made`))[0].made);
}

/** Those of one kind are made one. Any that takes up no minutes gives way. */
export function joinedStretches(stretches: readonly Stretch[]): Stretch[] {
  const byKind = new Map<string, Stretch>();
  for (const stretch of stretches) {
    const kind = `${stretch.recipe} ${stretch.isUnmatched}`;
    const known = byKind.get(kind);
    if (!known || known.from === known.to) byKind.set(kind, { ...stretch });
    else if (stretch.from < stretch.to)
      Object.assign(known, { from: Math.min(known.from, stretch.from), to: Math.max(known.to, stretch.to) });
  }
  return [...byKind.values()];
}
