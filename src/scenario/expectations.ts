import { foldKeyword } from "../diagnostics/names.js";
import { attempt } from "../diagnostics/problem.js";
import { Words } from "../diagnostics/words.js";
import type { Complain } from "../kernel/contract.js";
import type { MetricInfo } from "../metrics/metric.js";
import { findMetric } from "../metrics/names.js";
import type { Expectation } from "./scenario.js";
import type { Subject } from "./subject.js";

/** A metric that a baseline guards, with the tolerance that its file gives it, if any. */
export interface Guarded extends MetricInfo {
  readonly tolerance?: number;
}

/** The metrics that a baseline guards: those that the file chooses, or else all. Of two mentions, the later counts. */
export function guardedMetrics(
  { baseline }: Subject,
  metrics: readonly MetricInfo[],
  complain: Complain = () => {},
): readonly Guarded[] {
  if (baseline === undefined) return metrics;
  if (baseline.length === 0)
    complain(["baseline"], "list at least one metric, or leave `baseline` out to guard them all.");
  const tolerances = new Map<MetricInfo, number | undefined>();
  for (const [index, item] of baseline.entries()) {
    const { metric: typed, tolerance } = typeof item === "string" ? { metric: item, tolerance: undefined } : item;
    const family = metrics.filter((metric) => metric.family === foldKeyword(typed));
    const named =
      family.length > 0 ? family : (attempt(() => [findMetric(typed, metrics)], ["baseline", index], complain) ?? []);
    if (tolerance !== undefined && tolerance < 0)
      complain(["baseline", index, "tolerance"], "a tolerance cannot be below 0.");
    if (tolerance !== undefined && tolerance >= 1 && named.some(({ unit }) => unit === "share")) {
      complain(["baseline", index, "tolerance"], `${typed} is a share, from 0 to 1. For two points, write 2%.`);
    }
    for (const metric of named) tolerances.set(metric, tolerance);
  }
  return metrics
    .filter((metric) => tolerances.has(metric))
    .map((metric) => ({ ...metric, tolerance: tolerances.get(metric) }));
}

/** Checks `expect` and `baseline`, and gives the expectations with each metric under its own name. */
export function checkExpectations(subject: Subject, metrics: readonly MetricInfo[], complain: Complain): Expectation[] {
  const expectations = subject.expect;
  guardedMetrics(subject, metrics, complain);
  const byName = new Words(expectations.length > 0 ? metrics.map((metric) => [metric.name, metric]) : []);
  return expectations.map((expectation, index) => {
    const { metric: typed, min, max } = expectation;
    const path = ["expect", index];
    const metric = byName.find(typed) ?? attempt(() => findMetric(typed, metrics), [...path, "metric"], complain);
    if (min === undefined && max === undefined) complain(path, "an expectation needs `min`, `max` or both.");
    if (min !== undefined && max !== undefined && min > max) {
      complain([...path, "min"], `min (${min}) is above max (${max}), so nothing could meet it.`);
    }
    for (const [end, value] of Object.entries({ min, max })) {
      if (metric?.unit !== "share" || value === undefined || (value >= 0 && value <= 1)) continue;
      complain([...path, end], `${metric.name} is a share, from 0 to 1. For a percentage, write its sign: 45%.`);
    }
    return { ...expectation, metric: metric?.name ?? typed };
  });
}
