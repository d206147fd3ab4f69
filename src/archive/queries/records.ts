import type { ScoredRecord } from '../../task/scored-record.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { Snapshot } from '../snapshot.js';
import { RECORD_TYPES } from '../store/columns.js';
import { segmentsWith } from '../store/manifest.js';
import { joined, type Sql, sql, trusted } from '../store/sql.js';

/** DuckDB's memory holds the JSON of so many of the longest posts. */
const RECORDS_AT_ONCE = 100;

const writtenOf = ([name, type]: [string, string]): string =>
  type === 'TIMESTAMP' ? `strftime(${name}, '%Y-%m-%dT%H:%M:%S.%gZ')` : name;

/** Some columns of a row as JSON, with nulls for the fields that it lacks. */
export function jsonOf(names: readonly string[]): Sql {
  const columns = Object.entries(RECORD_TYPES).filter(([name]) => names.includes(name));
  return sql`to_json({${joined(columns.map((column) => trusted(`${column[0]}: ${writtenOf(column)}`)))}})`;
}

export const RECORD_JSON = jsonOf(Object.keys(RECORD_TYPES));

function withoutNulls(record: object): Record<string, unknown> {
  const kept: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(record)) {
    if (value === null && !name.endsWith('score')) continue;
    if (Array.isArray(value)) kept[name] = typeof value[0] === 'object' ? value.map(withoutNulls) : value;
    else kept[name] = value && typeof value === 'object' && name !== 'fields' ? withoutNulls(value) : value;
  }
  return kept;
}

export const recordOf = (json: string): ScoredRecord => withoutNulls(JSON.parse(json)) as unknown as ScoredRecord;

/** In the order given. Only the groups of rows that hold them are decoded. */
export async function recordsAt(
  snapshot: Snapshot,
  places: readonly { serial: number }[],
  topic = ALL_POSTS,
): Promise<ScoredRecord[]> {
  const serials = places.map(({ serial }) => serial).sort((a, b) => a - b);
  const bySerial = new Map<number, string>();
  for (let at = 0; at < serials.length; at += RECORDS_AT_ONCE) {
    const lot = serials.slice(at, at + RECORDS_AT_ONCE);
    const posts = snapshot.posts(segmentsWith(snapshot.manifest.segments, lot), [topic]);
    // The first test skips groups. The second is made during the scan, and so spares the other rows' texts.
    const isWanted = sql`serial IN (${joined(lot)}) AND list_position([${joined(lot)}]::BIGINT[], serial) > 0`;
    const rows = await snapshot.rows<{ serial: number; json: string }>(
      sql`SELECT serial, ${RECORD_JSON} AS json FROM ${snapshot.shown(sql`(FROM ${posts} WHERE ${isWanted})`)}`,
    );
    for (const { serial, json } of rows) bySerial.set(serial, json);
  }
  return places.map(({ serial }) => recordOf(bySerial.get(serial) as string));
}
