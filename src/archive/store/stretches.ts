// Which recipes made the results of each part of the archive.
import type { Stretch, Totals } from './manifest.js';
import type { Session } from './session.js';
import { type Sql, sql } from './sql.js';

export const madeOf = ({ made, from, to }: Totals): Stretch[] => made ?? [{ recipe: '', from, to }];

/** The stretches of rows with `made_by` and `minute`. Posts that are in no total take up no minutes. */
export const stretchesIn = (session: Session, rows: Sql): Promise<Stretch[]> =>
  session.rows(sql`SELECT coalesce(made_by, '') AS recipe, coalesce(min(minute), 0) AS "from", coalesce(max(minute) + 1, 0) AS "to"
    FROM ${rows} GROUP BY made_by ORDER BY ALL`);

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
