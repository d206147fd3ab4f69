/** A logistic model's answer. `weights` has one for each value, then the bias. */
export function probability(weights: ArrayLike<number>, values: ArrayLike<number>): number {
  let sum = weights[values.length];
  for (let i = 0; i < values.length; i++) sum += weights[i] * values[i];
  return 1 / (1 + Math.exp(-sum));
}

const part = (seen: number, expected: number): number => (seen > 0 ? seen * Math.log(seen / expected) : 0);

/** Dunning's -2 log λ for `hits` in `size` against the same elsewhere; 0 unless the first share is the higher. */
export function likelihoodRatio(hits: number, size: number, otherHits: number, otherSize: number): number {
  if (hits * otherSize <= otherHits * size) return 0;
  const share = (hits + otherHits) / (size + otherSize);
  const within = (held: number, all: number): number => part(held, all * share) + part(all - held, all * (1 - share));
  return 2 * (within(hits, size) + within(otherHits, otherSize));
}
