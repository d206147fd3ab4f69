// A search as a test in SQL. Its words go to the matcher of the topics, and the rest is asked of the columns.
import { parseSearch, type Query } from '../../topics/query.js';
import type { ResultFact } from '../../topics/result-facts.js';
import type { Snapshot } from '../snapshot.js';
import { allOf, anyOf, numberSet, type Sql, sql, trusted } from '../store/sql.js';
import { hasTerm } from '../store/tallies.js';
import { forEachCopy } from './copies.js';
import { hasField } from './dimensions.js';
import type { Texts } from './matches.js';
import { matchesIn, sharedMatches } from './shared-matches.js';

/** A question mark in a link asks nothing. */
const IS_QUESTION = sql`regexp_matches(regexp_replace(text, 'https?://\\S+', '', 'g'), '[?？؟¿]')`;

function factsIn(query: Query): ResultFact[] {
  if (query.kind === 'fact') return query.result ? [query.result] : [];
  if (query.kind === 'term') return [];
  return query.kind === 'not' ? factsIn(query.operand) : query.operands.flatMap(factsIn);
}

const isWording = (query: Query): boolean => factsIn(query).length === 0;

export const asksOfLabels = (q: string): boolean => factsIn(parseSearch(q)).some(({ of }) => of === 'label');

async function testOf(snapshot: Snapshot, fact: ResultFact): Promise<Sql> {
  switch (fact.of) {
    case 'label':
      return sql`side = ${fact.value}`;
    case 'emotion':
      return sql`emotion = ${fact.value}`;
    case 'aspect':
      return hasTerm('aspect', fact.value);
    case 'field':
      return hasField(snapshot, fact.name, fact.value);
    case 'question':
      return IS_QUESTION;
    default:
      return sql`${trusted(fact.of)} ${trusted(fact.comparison)} ${fact.value}`;
  }
}

/** Whether a post can pass only if it matches one of the parts that are wording. */
function needsWording(query: Query): boolean {
  if (isWording(query)) return true;
  if (query.kind === 'and') return query.operands.some(needsWording);
  return query.kind === 'or' && query.operands.every(needsWording);
}

const among = (serials: readonly number[]): Sql => sql`serial IN ${numberSet(serials)}`;

export interface Finding {
  test: Sql;
  /** No post passes that is not among them. */
  serials?: readonly number[] | undefined;
}

async function search(snapshot: Snapshot, texts: Texts, q: string, isShared: boolean): Promise<Finding> {
  const whole = parseSearch(q);
  const tests = new Map<ResultFact, Sql>();
  for (const fact of factsIn(whole)) tests.set(fact, await testOf(snapshot, fact));
  const wordings: Query[] = [];
  /** Gives a function, as the words are all sought afterwards, in one pass. */
  const plan = (query: Query): ((serials: number[][]) => Sql) => {
    if (isWording(query)) {
      const place = wordings.push(query) - 1;
      return (serials) => among(serials[place]);
    }
    if (query.kind === 'fact') return () => sql`((${tests.get(query.result as ResultFact) as Sql}) IS TRUE)`;
    if (query.kind === 'not') {
      const operand = plan(query.operand);
      return (serials) => sql`(NOT ${operand(serials)})`;
    }
    const { kind, operands } = query as Query & { kind: 'and' | 'or' };
    const words = operands.filter(isWording);
    const parts = [
      ...operands.filter((one) => !isWording(one)),
      ...(words.length > 0 ? [{ kind, operands: words }] : []),
    ].map(plan);
    return (serials) => (kind === 'and' ? allOf : anyOf)(parts.map((part) => part(serials)));
  };
  const test = plan(whole);
  const found = await (isShared ? sharedMatches : matchesIn)(snapshot, texts, wordings);
  return { test: test(found), serials: needsWording(whole) ? ([] as number[]).concat(...found) : undefined };
}

/** One question selects the same posts for several figures. With `isShared`, other questions are likely to as well. */
export const searched = (snapshot: Snapshot, texts: Texts, q: string, isShared: boolean): Promise<Finding> =>
  snapshot.once(['q', q, texts.rows(texts.segments).statement()], () => search(snapshot, texts, q, isShared));

export const copied = (snapshot: Snapshot, texts: Texts, text: string): Promise<Finding> =>
  snapshot.once(['copies', text, texts.rows(texts.segments).statement()], async () => {
    const serials: number[] = [];
    await forEachCopy(snapshot, texts, [text], ({ serial }) => serials.push(serial));
    return { test: among(serials), serials };
  });
