import type { Query } from './query.js';

/** Keeps two huge queries from holding up the process. */
const MOST_STEPS = 200_000;

/** The same query, with NOT only before terms. */
function pushedDown(query: Query, isNegated = false): Query {
  if (query.kind === 'not') return pushedDown(query.operand, !isNegated);
  if (query.kind !== 'and' && query.kind !== 'or') return isNegated ? { kind: 'not', operand: query } : query;
  const kind = (query.kind === 'and') === isNegated ? 'or' : 'and';
  return { kind, operands: query.operands.map((operand) => pushedDown(operand, isNegated)) };
}

/** True only where their forms prove that `query` matches no post that `bound` does not. */
export function isWithin(query: Query, bound: Query): boolean {
  let steps = 0;
  const implies = (one: Query, other: Query): boolean => {
    if (steps++ > MOST_STEPS) return false;
    if (one.kind === 'or') return one.operands.every((operand) => implies(operand, other));
    if (other.kind === 'and') return other.operands.every((operand) => implies(one, operand));
    if (one.kind === other.kind && JSON.stringify(one) === JSON.stringify(other)) return true;
    if (other.kind === 'or' && other.operands.some((operand) => implies(one, operand))) return true;
    return (one.kind === 'and' || one.kind === 'near') && one.operands.some((operand) => implies(operand, other));
  };
  const [one, other] = [pushedDown(query), pushedDown(bound)];
  return JSON.stringify(one) === JSON.stringify(other) || implies(one, other);
}
