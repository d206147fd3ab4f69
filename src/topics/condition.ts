/** A query with each term replaced by its number. */
export type Condition = number | { kind: 'not'; operand: Condition } | { kind: 'and' | 'or'; operands: Condition[] };

export interface NumberedTopic {
  order: number;
  name: string;
  condition: Condition;
  group: string | undefined;
  accounts: readonly string[];
  names: Set<number>;
  /** The last post that it was tested on. */
  testedPost: number;
}

export function holds(condition: Condition, isFound: (term: number) => boolean): boolean {
  if (typeof condition === 'number') return isFound(condition);
  if (condition.kind === 'not') return !holds(condition.operand, isFound);
  const decisive = condition.kind === 'or';
  for (const operand of condition.operands) if (holds(operand, isFound) === decisive) return decisive;
  return !decisive;
}

/**
 * Terms of which every matching post holds at least one, or nothing if there are none such, as for `NOT spam`.
 * Under AND it takes the side that other topics use least, so that a word they all share wakes none of them.
 */
export function triggersOf(condition: Condition, uses: readonly number[]): number[] | undefined {
  if (typeof condition === 'number') return [condition];
  if (condition.kind === 'not') return undefined;
  const sides = condition.operands.map((operand) => triggersOf(operand, uses)).filter((side) => side !== undefined);
  if (condition.kind === 'or') return sides.length === condition.operands.length ? sides.flat() : undefined;
  const mostUses = (side: number[]): number => side.reduce((most, term) => Math.max(most, uses[term]), 0);
  return sides.sort((left, right) => mostUses(left) - mostUses(right))[0];
}
