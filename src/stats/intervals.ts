import { type Figure, type KnownFigure, UNDEFINED } from "./figure.js";

// Only exactly rounded operations are used here (no ** on doubles), so that every engine gives the same last bit.

/**
 * Sums over trials of a top x and a bottom y, whose figure is Σx / Σy.
 * A mean is the case in which y is the same in every trial.
 */
export interface RatioSums {
  readonly trials: number;
  readonly x: bigint;
  readonly y: bigint;
  readonly xx: bigint;
  readonly xy: bigint;
  readonly yy: bigint;
  /** The trials in which y was not 0. */
  readonly informative: number;
}

/** Sums of products between two ratios, a and b, measured on the same trials. */
export interface CrossSums {
  readonly xaxb: bigint;
  readonly xayb: bigint;
  readonly yaxb: bigint;
  readonly yayb: bigint;
}

/** With fewer informative trials than this, the variance seen between them says little about the true one. */
export const FEW_TRIALS = 30;

/** Wilson's score interval, pinned to exactly 0 and 1 when nothing or everything happened. */
export function wilson(successes: number, trials: number, z: number): KnownFigure {
  const value = successes / trials;
  const spread = (z * z) / trials;
  const centre = (value + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * value * (1 - value) + (spread * spread) / 4) / (1 + spread);
  return { value, low: successes === 0 ? 0 : centre - half, high: successes === trials ? 1 : centre + half };
}

/** Σ (xa − Ra·ya)(xb − Rb·yb), times Σya·Σyb so that it stays a whole number and nothing cancels in rounding. */
function residuals(a: RatioSums, b: RatioSums, cross: CrossSums): bigint {
  return cross.xaxb * a.y * b.y - cross.xayb * a.y * b.x - cross.yaxb * a.x * b.y + cross.yayb * a.x * b.x;
}

function ownResiduals(sums: RatioSums): bigint {
  return residuals(sums, sums, { xaxb: sums.xx, xayb: sums.xy, yaxb: sums.xy, yayb: sums.yy });
}

function besselCorrection(trials: number): number {
  return trials / (trials - 1);
}

/** By the delta method, with the trial as the unit. For a mean this is the usual s² / n. */
function varianceOf(sums: RatioSums): number {
  return (Number(ownResiduals(sums)) / Number(sums.y ** 4n)) * besselCorrection(sums.trials);
}

/**
 * A share. Where each trial gives one yes or no, this is Wilson's interval. Where it gives several that hang together,
 * it is Wilson's on the number of independent tries that would have the delta method's variance: the same interval
 * for a common event, and one that stays honest and inside 0..1 for a rare one.
 */
export function shareFigure(sums: RatioSums, z: number): Figure {
  if (sums.y === 0n) return UNDEFINED;
  const x = Number(sums.x);
  const y = Number(sums.y);
  if (sums.yy === sums.y) return wilson(x, y, z);
  const value = x / y;
  const variance = sums.informative >= FEW_TRIALS ? varianceOf(sums) : 0;
  const tries = variance > 0 ? (value * (1 - value)) / variance : sums.informative;
  const { low, high } = wilson(value * tries, tries, z);
  return { value, low, high };
}

/**
 * A mean of amounts that are 0 or more, as a score interval with the variance in proportion to the mean. That is
 * value ± z·s/√n for a common amount, and leans upwards for a rare one. One never seen gets an unseen event's bound.
 */
export function meanFigure(sums: RatioSums, z: number): Figure {
  if (sums.y === 0n) return UNDEFINED;
  if (sums.x === 0n) return wilson(0, sums.informative, z);
  const value = Number(sums.x) / Number(sums.y);
  // Where only a few of the trials count, those can agree by luck: they are taken to vary by as much as their mean.
  const isThin = sums.trials === 1 || sums.informative < Math.min(FEW_TRIALS, sums.trials);
  const spread =
    z * z * Math.max(isThin ? (value * value) / sums.informative : 0, sums.trials > 1 ? varianceOf(sums) : 0);
  const lean = spread / (2 * value);
  const half = Math.sqrt(spread + lean * lean);
  return { value, low: value + lean - half, high: value + lean + half };
}

/**
 * b − a, from the differences between them in two or more trials. It is exactly 0 if no trial differed. Otherwise the
 * interval has Wilson's extra term, which matters only when very few did: four trials out of four prove nothing.
 */
export function pairedDifference(a: RatioSums, b: RatioSums, cross: CrossSums, z: number): Figure {
  if (a.y === 0n || b.y === 0n) return UNDEFINED;
  const scale = a.y * b.y;
  const value = Number(b.x * a.y - a.x * b.y) / Number(scale);
  const spread = ownResiduals(a) * b.y ** 4n + ownResiduals(b) * a.y ** 4n - 2n * residuals(a, b, cross) * scale ** 2n;
  const variance = (Number(spread) / Number(scale ** 4n)) * besselCorrection(a.trials);
  const fewDiffered = spread > 0n || value !== 0 ? z / (2 * Math.min(a.informative, b.informative)) : 0;
  const half = z * Math.sqrt(variance + fewDiffered * fewDiffered);
  return { value, low: value - half, high: value + half };
}
