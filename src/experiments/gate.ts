import type { MetricInfo } from "../metrics/metric.js";
import type { Expectation } from "../scenario/scenario.js";
import { excludesZero, type Figure, type KnownFigure, UNDEFINED } from "../stats/figure.js";

/** Standard errors on either side of every interval that the gate judges. Luck goes past them once in 16,000 times. */
export const GATE_Z = 4;

const LEAST_TOLERANCE = 0.01;
const MEAN_TOLERANCE = 0.02;
/** A share whose interval is wider than this rests on a few dozen events at most, which the next run may well lack. */
const WIDEST_COMMON_SHARE = 0.5;
/** So that 0.51 - 0.5, which is 0.010000000000000009, is not beyond a tolerance of 0.01. */
const ROUNDING_DUST = 1e-12;

type Unit = MetricInfo["unit"];

/** More trials may settle what is undecided. */
export type Judgement = "pass" | "fail" | "undecided";

/** A figure with an interval of `GATE_Z` standard errors, and the number of trials behind it. */
export interface Sample<F extends Figure = Figure> {
  readonly figure: F;
  readonly trials: number;
}

export interface Drift {
  readonly judgement: Judgement;
  /** The present figure minus the baseline's. */
  readonly change: Figure;
  /** Null where no change can fail. */
  readonly tolerance: number | null;
}

export function judgeExpectation({ min = -Infinity, max = Infinity }: Expectation, found: Figure): Judgement {
  if (found.value === null || found.high < min || found.low > max) return "fail";
  return found.low >= min && found.high <= max ? "pass" : "undecided";
}

function toleranceOf(unit: Unit, baseline: number): number | null {
  if (unit === "quantile") return null;
  return unit === "share" ? LEAST_TOLERANCE : Math.max(LEAST_TOLERANCE, MEAN_TOLERANCE * Math.abs(baseline));
}

/** The width that a sample's interval would have after another number of trials. */
function widthAt({ figure, trials }: Sample<KnownFigure>, otherTrials: number): number {
  return (figure.high - figure.low) * Math.sqrt(trials / otherTrials);
}

/**
 * How far a sample's interval reaches down and up. A mean of rare events has no spread in a run that saw none, but
 * if nothing has changed, it spreads as much as in the other run: so a mean takes the larger of the two spreads.
 */
function reach(sample: Sample<KnownFigure>, other: Sample<KnownFigure>, unit: Unit): { down: number; up: number } {
  const { value, low, high } = sample.figure;
  const least = unit === "amount" ? widthAt(other, sample.trials) / 2 : 0;
  return { down: Math.max(value - low, least), up: Math.max(high - value, least) };
}

/**
 * Newcombe's interval for the difference of two independent runs, which keeps the lopsidedness of a rare event's.
 * Runs on one seed share trials and so differ by less than this allows, which errs on the side of no alarm.
 */
function changeBetween(before: Sample<KnownFigure>, now: Sample<KnownFigure>, unit: Unit): KnownFigure {
  const [old, fresh] = [reach(before, now, unit), reach(now, before, unit)];
  const value = now.figure.value - before.figure.value;
  return { value, low: value - Math.hypot(fresh.down, old.up), high: value + Math.hypot(fresh.up, old.down) };
}

/** A figure that has become undefined fails, unless what defined it was so rare that it may be missing by luck. */
function judgeVanished(before: Sample<KnownFigure>, trials: number, unit: Unit): Judgement {
  const rare = unit === "share" && widthAt(before, Math.min(trials, before.trials)) > WIDEST_COMMON_SHARE;
  return rare ? "undecided" : "fail";
}

/** `chosen` is a tolerance that the scenario sets in place of the usual. */
export function judgeDrift(before: Sample<KnownFigure>, now: Sample, unit: Unit, chosen?: number): Drift {
  const tolerance = chosen ?? toleranceOf(unit, before.figure.value);
  if (now.figure.value === null) {
    return { judgement: judgeVanished(before, now.trials, unit), change: UNDEFINED, tolerance };
  }
  const change = changeBetween(before, { figure: now.figure, trials: now.trials }, unit);
  if (tolerance === null || Math.abs(change.value) <= tolerance + ROUNDING_DUST) {
    return { judgement: "pass", change, tolerance };
  }
  return { judgement: excludesZero(change) ? "fail" : "undecided", change, tolerance };
}
