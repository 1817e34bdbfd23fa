import type { KnownFigure } from "./figure.js";

/** How much weight lies on each whole number from 0: counts of trials, or probabilities. */
export type Histogram = ArrayLike<number>;

export function totalOf(histogram: Histogram): number {
  let total = 0;
  for (let value = 0; value < histogram.length; value++) total += histogram[value];
  return total;
}

/** The least value by which this much weight has been seen. The slack forgives rounding in 0.1 * n and in probabilities. */
function valueAtWeight(histogram: Histogram, weight: number): number {
  let [seen, last] = [0, 0];
  for (let value = 0; value < histogram.length; value++) {
    if (histogram[value] === 0) continue;
    seen += histogram[value];
    last = value;
    if (seen >= weight * (1 - 1e-13)) break;
  }
  return last;
}

/** The least value that has at least this share at or below it. It never falls between two values. */
export function quantileOf(histogram: Histogram, share: number): number {
  return valueAtWeight(histogram, share * totalOf(histogram));
}

/** A sampled quantile, between the order statistics that lie z standard errors of its rank away. */
export function quantileFigure(histogram: Histogram, share: number, z: number): KnownFigure {
  const trials = totalOf(histogram);
  const rank = share * trials;
  const half = z * Math.sqrt(rank * (1 - share));
  return {
    value: valueAtWeight(histogram, rank),
    low: valueAtWeight(histogram, Math.floor(rank - half)),
    high: valueAtWeight(histogram, Math.ceil(rank + half) + 1),
  };
}
