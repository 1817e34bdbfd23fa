import type { MetricInfo } from "../metrics/metric.js";
import { bookOf } from "../scenario/plans.js";
import type { Scenario } from "../scenario/scenario.js";

export { planOf } from "../scenario/plans.js";

/** Every metric that a run of this scenario gives, in the order in which it gives them. */
export function listMetrics(scenario: Scenario): MetricInfo[] {
  return bookOf(scenario).metrics.map(({ top, bottom, per, quantile, sampledOnly, ...info }) => info);
}
