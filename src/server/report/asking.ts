import { stringify } from 'node:querystring';
import { forEachMatch } from '../../archive/queries/matches.js';
import { type Filter, verdictsIn } from '../../archive/queries/selection.js';
import type { Span } from '../../archive/store/manifest.js';
import { numberSet, type Sql, sql } from '../../archive/store/sql.js';
import { InputError } from '../../errors.js';
import { isoMinute } from '../../panes/iso-minute.js';
import type { Answers } from '../api/answers.js';
import { answerIn, QUESTIONS, type Question } from '../api/questions.js';
import type { Scope } from '../api/scope.js';
import { totalsOf } from '../api/totals.js';
import type { Zone } from '../api/zone.js';
import type { PostList, Refused, Slice } from './contents.js';

type Parameters = Record<string, string | readonly string[]>;

/** What a report is gathered from. Every question and list that takes it is narrowed by the report's filters. */
export interface ReportScope extends Scope {
  filter: Filter;
  zone: Zone;
  /** Those two, as parameters. */
  slice: URLSearchParams;
  against: string | undefined;
  /** What its topics are broken down by. */
  by: string;
}

export const fromAndTo = ({ from, to }: Span): Record<keyof Span, string> => ({
  from: isoMinute(from),
  to: isoMinute(to),
});

export async function askWithin<Name extends Question>(
  scope: ReportScope,
  name: Name,
  asked: Parameters,
): Promise<Answers[Name]> {
  const query = new URLSearchParams(stringify(asked));
  const search = 'search' in QUESTIONS[name].takes ? 'search' : 'q';
  for (const [parameter, value] of scope.slice) query.append(parameter === 'q' ? search : parameter, value);
  return answerIn(scope, name, query);
}

/** A question that the API would refuse, as it does for too many posts, costs the report only that panel. */
export const asRefused = (error: unknown): Promise<Refused> | Refused =>
  error instanceof InputError ? { error: error.message } : Promise.reject(error);

/** A list for each query, all from one pass over `rows`, a select of posts. */
export async function queryLists(
  { snapshot }: Scope,
  rows: Sql,
  queries: readonly string[],
  limit: number,
  breadth?: { broad: boolean },
): Promise<PostList[]> {
  const found = queries.map((): number[] => []);
  await forEachMatch(snapshot, rows, queries, ({ serial }, place) => found[place].push(serial), breadth);
  const kept = found.map((serials) => serials.sort((a, b) => b - a).slice(0, limit));
  if (kept.flat().length === 0) return queries.map((query) => ['q', query, '', 0, []]);
  const posts = await snapshot.rows<{ serial: number; id: string }>(
    sql`SELECT serial, id FROM ${rows} WHERE serial IN ${numberSet(kept.flat())} ORDER BY created_at DESC, serial DESC`,
  );
  const idsOf = (serials: number[]): string[] =>
    posts.filter(({ serial }) => serials.includes(serial)).map(({ id }) => id);
  return queries.map((query, place) => ['q', query, '', found[place].length, idsOf(kept[place])]);
}

export const rowsIn = ({ snapshot, filter }: ReportScope, topic: string, span: Span): Promise<Sql> =>
  verdictsIn(snapshot, span, [topic], filter);

/** For a stretch that is no step of the timeline, and so needs figures of its own. */
export async function sliceWith(scope: ReportScope, topic: string, span: Span, lists: PostList[]): Promise<Slice> {
  const { from, to } = fromAndTo(span);
  const [figures] = await totalsOf(
    scope,
    { period: { ...span, window: null }, zone: scope.zone, filter: scope.filter },
    0,
    topic,
  );
  return { start: from, end: to, figures, lists };
}
