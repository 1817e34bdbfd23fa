import { type KnownFigure, Z_95 } from "./figure.js";

/** A value whose error is near enough normal. */
export interface Estimate {
  readonly value: number;
  readonly variance: number;
}

export function intervalOf({ value, variance }: Estimate, z: number): KnownFigure {
  const half = z * Math.sqrt(variance);
  return { value, low: value - half, high: value + half };
}

export function clamped({ value, low, high }: KnownFigure, least: number, most: number): KnownFigure {
  return { value, low: Math.max(least, low), high: Math.min(most, high) };
}

/** Standard errors at which so many claims together are wrong no more often than one is at `z`. */
export function jointZ(z: number, claims: number): number {
  return Math.sqrt(z * z + 2 * Math.log(Math.max(1, claims)));
}

/** `Math.max`, for a list too long to spread. */
export function highest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), Number.NEGATIVE_INFINITY);
}

/**
 * The largest of several estimates. Luck lifts it above the largest true value, so its lower end allows for all of
 * them at once. Its upper end need not: only the one that is truly largest must stay below it.
 */
export function largestOf(estimates: readonly Estimate[], z: number): KnownFigure {
  const wide = jointZ(z, estimates.length);
  return {
    value: highest(estimates.map(({ value }) => value)),
    low: highest(estimates.map((estimate) => intervalOf(estimate, wide).low)),
    high: highest(estimates.map((estimate) => intervalOf(estimate, z).high)),
  };
}

/** b − a, from one end of each interval to the other: safe whatever the two have in common. */
export function widestDifference(a: KnownFigure, b: KnownFigure): KnownFigure {
  return { value: b.value - a.value, low: b.low - a.high, high: b.high - a.low };
}

/**
 * The change in the largest of several estimates, given the paired change in each. It is no more than the change in
 * whichever is largest after, and no less than that in whichever was largest before.
 */
export function changeInLargest(
  before: readonly Estimate[],
  after: readonly Estimate[],
  changes: readonly Estimate[],
  z: number,
): KnownFigure {
  const [was, now] = [largestOf(before, z), largestOf(after, z)];
  const wide = jointZ(z, changes.length);
  const contenders = (estimates: readonly Estimate[], { low }: KnownFigure): KnownFigure[] =>
    changes.filter((_, index) => intervalOf(estimates[index], wide).high >= low).map((each) => intervalOf(each, z));
  const least = -highest(contenders(before, was).map(({ low }) => -low));
  return clamped(widestDifference(was, now), least + 0, highest(contenders(after, now).map(({ high }) => high)));
}

/** The mean of ten or more independent batches, with Student's 95% interval. `floor` is the least half-width. */
export function meanOfBatches(values: readonly number[], floor = 0): KnownFigure {
  const value = values.reduce((sum, each) => sum + each, 0) / values.length;
  const freedom = values.length - 1;
  const variance = values.reduce((sum, each) => sum + (each - value) * (each - value), 0) / freedom / values.length;
  // The first terms of t's expansion about the normal, which are within 0.2% from nine degrees of freedom.
  const t = Z_95 + 2.3723 / freedom + 2.8225 / (freedom * freedom);
  const half = Math.sqrt(t * t * variance + floor * floor);
  return { value, low: value - half, high: value + half };
}
