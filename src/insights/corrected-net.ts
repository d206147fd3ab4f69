import { Z_95 } from '../panes/counts.js';

/** With fewer, an interval would cover nearly everything. */
export const LEAST_REVIEWS = 10;

/** One post that was drawn at random and labelled by a person. */
export interface RandomReview {
  /** The person's label: 1, 0 or -1. */
  sign: number;
  /** The model's, likewise. */
  modelSign: number;
}

export interface Interval {
  value: number;
  low: number;
  high: number;
}

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

/** Wilson's 95% interval of a share. */
export function wilsonInterval(share: number, count: number): [number, number] {
  const weight = Z_95 ** 2 / count;
  const centre = share + weight / 2;
  const reach = Math.sqrt(weight * share * (1 - share) + weight ** 2 / 4);
  return [Math.max(0, (centre - reach) / (1 + weight)), Math.min(1, (centre + reach) / (1 + weight))];
}

export function accuracyOf(reviews: readonly RandomReview[]): Interval {
  const value = mean(reviews.map(({ sign, modelSign }) => Number(sign === modelSign)));
  const [low, high] = wilsonInterval(value, reviews.length);
  return { value, low, high };
}

/** How far the model can be leaned on, from 0 to 1: the slope of people's labels on the model's. */
function trustOf(reviews: readonly RandomReview[]): number {
  const centre = mean(reviews.map(({ modelSign }) => modelSign));
  const spread = mean(reviews.map(({ modelSign }) => (modelSign - centre) ** 2));
  const slope = spread === 0 ? 0 : mean(reviews.map(({ sign, modelSign }) => sign * (modelSign - centre))) / spread;
  return Math.min(1, Math.max(0, slope));
}

/**
 * The net that a person would get by labelling all of a period's `posts`, with its 95% interval: the model's net,
 * moved by its mean error on the reviews (prediction-powered inference).
 */
export function correctedNet(reviews: readonly RandomReview[], modelNet: number, posts: number): Interval {
  const count = reviews.length;
  const trust = trustOf(reviews);
  const errors = reviews.map(({ sign, modelSign }) => sign - trust * modelSign);
  const bias = mean(errors);
  // One imagined miss keeps reviews that all agree from looking certain.
  const variance = (1 + errors.reduce((sum, error) => sum + (error - bias) ** 2, 0)) / (count - 2);
  // The first correction of the normal quantile towards Student's.
  const quantile = Z_95 + (Z_95 ** 3 + Z_95) / (4 * (count - 2));
  const margin = quantile * Math.sqrt((variance / count) * Math.max(0, 1 - count / posts));
  const value = trust * modelNet + bias;
  const [low, middle, high] = [value - margin, value, value + margin].map((net) => Math.min(1, Math.max(-1, net)));
  return { value: middle, low, high };
}
