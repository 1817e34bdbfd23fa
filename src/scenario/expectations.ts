import type { Complain } from "../kernel/contract.js";
import { attempt } from "../kernel/priority-list.js";
import type { MetricInfo } from "../metrics/metric.js";
import { findMetric } from "../metrics/names.js";
import type { Expectation } from "./scenario.js";
import { Words } from "./words.js";

/** The expectations with each metric under its own name. */
export function checkExpectations(
  expectations: readonly Expectation[],
  metrics: readonly MetricInfo[],
  complain: Complain,
): Expectation[] {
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
