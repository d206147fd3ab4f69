// Where the words come from that are suggested for a query.

import type { Snapshot } from '../../../archive/snapshot.js';
import { type Sql, sql } from '../../../archive/store/sql.js';
import { strangersAmong } from '../../../insights/strangers.js';
import { TermIndex } from '../../../insights/term-index.js';
import type { Query } from '../../../topics/query.js';
import { CLEAR_SURPRISE, termsApart } from '../contrast.js';
import { distinct, inTurns, type SampledPost } from '../sample.js';

const MOST = { marked: 6, strangers: 6, spellings: 12, companions: 30, names: 20 };
const SHORTEST_NAME = 4;

/** What sets the posts that were marked irrelevant apart; then, with no marks needed, what looks like another subject. */
export async function noiseIn(sample: readonly SampledPost[], marked: readonly SampledPost[]): Promise<string[]> {
  const markedSerials = new Set(marked.map(({ serial }) => serial));
  const unmarked = distinct(sample.filter(({ serial }) => !markedSerials.has(serial)));
  const index = new TermIndex(1);
  await inTurns(unmarked, ({ text, lang }, place) => index.add(place, text, lang ?? undefined));
  const learnt =
    marked.length > 0 ? await termsApart(marked, unmarked, MOST.marked, { leastSurprise: CLEAR_SURPRISE }) : [];
  return [...learnt, ...strangersAmong(index.terms(), unmarked.length).slice(0, MOST.strangers)];
}

/** The words that go with the matching posts. */
export const companionsOf = (sample: readonly SampledPost[], others: readonly SampledPost[]): Promise<string[]> =>
  termsApart(distinct(sample), distinct(others), MOST.companions);

/** In lower case. */
export function termsIn(query: Query, withExcluded = false): string[] {
  if (query.kind === 'term') return [query.text.toLowerCase()];
  if (query.kind === 'not') return withExcluded ? termsIn(query.operand, true) : [];
  return query.kind === 'fact' ? [] : query.operands.flatMap((operand) => termsIn(operand, withExcluded));
}

/** The commonest hashtags and handles that hold one of the query's words, and words that start with one. */
export async function spellingsOf(snapshot: Snapshot, rows: Sql, query: Query): Promise<string[]> {
  const names = termsIn(query).map((text) => text.replace(/[^\p{L}\p{N}]/gu, ''));
  const name = names
    .filter(({ length }) => length >= SHORTEST_NAME)
    .slice(0, MOST.names)
    .join('|');
  if (!name) return [];
  const pattern = `(?:^|[^\\pL\\pN_/.@#])((?:[#@][\\pL\\pN_]*)?(?:${name})[\\pL\\pN_]*)`;
  const found = await snapshot.rows<{ term: string }>(
    sql`SELECT term FROM (SELECT unnest(regexp_extract_all(lower(text), ${pattern}, 1)) AS term
      FROM ${rows} WHERE regexp_matches(text, ${`(?i)${name}`}))
      WHERE length(term) <= 50 GROUP BY term ORDER BY count(*) DESC, term LIMIT ${MOST.spellings}`,
  );
  return found.map(({ term }) => term);
}
