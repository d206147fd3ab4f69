/** Posts as the rules weigh them: an author has one vote a minute, shared among that minute's posts. */
export interface Votes {
  positive: number;
  neutral: number;
  negative: number;
  /** How many voted. In a very busy minute the votes are a sample, and add up to fewer. */
  voices: number;
}

export const noVotes = (): Votes => ({ positive: 0, neutral: 0, negative: 0, voices: 0 });
export const sizeOf = (votes: Votes): number => votes.positive + votes.neutral + votes.negative;
export const netOf = (votes: Votes): number => (votes.positive - votes.negative) / sizeOf(votes);

export function addVotes(into: Votes, votes: Votes, weight = 1): void {
  into.positive += weight * votes.positive;
  into.neutral += weight * votes.neutral;
  into.negative += weight * votes.negative;
  into.voices += weight * votes.voices;
}

// A surprise is a log-likelihood ratio: chance alone goes that far less than once in e^surprise tries. A z-score
// would not do, as it takes a handful of posts on a rare side for a marvel.

/** A crisis adds complaints more than it takes away praise, so a negative vote weighs twice a positive one. */
const gloomOf = (votes: Votes): number => (2 * votes.negative - votes.positive) / sizeOf(votes);

/** That the recent votes would be so much gloomier than the baseline's, if both came from one mix. */
export function surpriseOfGloom(recent: Votes, baseline: Votes): number {
  if (gloomOf(recent) <= gloomOf(baseline)) return 0;
  const total = sizeOf(recent) + sizeOf(baseline) + 1.5;
  const share = (side: keyof Votes): number => (recent[side] + baseline[side] + 0.5) / total;
  const surprise = (votes: Votes): number =>
    sizeOf(votes) * divergence(gloomOf(votes), share('positive'), share('neutral'), share('negative'));
  return surprise(recent) + surprise(baseline);
}

/** That a Poisson count with this mean would be so high. */
export function surpriseOfCount(count: number, expected: number): number {
  return count * Math.log(count / expected) - (count - expected);
}

/** The standard error of the net. */
export function netError(votes: Votes): number {
  const size = sizeOf(votes);
  return Math.sqrt(((votes.positive + votes.negative + 1) / (size + 1) - netOf(votes) ** 2) / size);
}

/** Cramér's rate for the mean of draws of -1, 0 and 2 with these chances. The best tilt is found by bisection. */
function divergence(mean: number, positive: number, neutral: number, negative: number): number {
  let [low, tilt, high] = [1e-4, 1, 1e4];
  for (let step = 0; step < 20; step++) {
    if ((2 - mean) * negative * tilt * tilt - mean * neutral - ((1 + mean) * positive) / tilt < 0) low = tilt;
    else high = tilt;
    tilt = Math.sqrt(low * high);
  }
  return mean * Math.log(tilt) - Math.log(positive / tilt + neutral + negative * tilt * tilt);
}
