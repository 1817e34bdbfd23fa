import { InputError, NotationError } from "../diagnostics/problem.js";
import { sideNames } from "../kernel/contract.js";
import type { MetricInfo } from "../metrics/metric.js";
import { findMetric } from "../metrics/names.js";
import type { Scenario } from "../scenario/scenario.js";
import { isRoster, rosterMetrics, type Subject } from "../scenario/subject.js";
import { listMetrics } from "../simulate/plan.js";

/** What the result of each experiment on one scenario starts with. */
export interface Heading {
  readonly format: 1;
  readonly scenario: string;
  readonly system: string;
  readonly seed: number;
  /** Behind each figure. */
  readonly trials: number;
  readonly sides: readonly [string, string];
}

export function headingOf(scenario: Scenario, trials: number): Heading {
  const { name, system, seed } = scenario;
  return { format: 1, scenario: name, system, seed, trials, sides: sideNames(scenario) };
}

export function metricsOf(subject: Subject): MetricInfo[] {
  return isRoster(subject) ? rosterMetrics(subject) : listMetrics(subject);
}

/** The metric that an experiment is about: the one typed, or else the first side's win rate or a roster's spread. */
export function focusMetric(subject: Subject, typed: string | undefined): MetricInfo {
  try {
    return findMetric(
      typed ?? (isRoster(subject) ? "spread" : `win_rate.${subject.sides[0].name}`),
      metricsOf(subject),
    );
  } catch (error) {
    throw error instanceof NotationError ? new InputError(error.message) : error;
  }
}
