import type { MetricInfo } from "../metrics/metric.js";
import { type FightPlan, planFight } from "../metrics/plan.js";
import type { Scenario } from "../scenario/scenario.js";
import { systemOf } from "../systems/registry.js";

const KEPT_PLANS = 8;

/** Only the latest few: a sweep holds thousands of scenarios, and a plan is far larger than its scenario. */
const recent = new Map<Scenario, FightPlan>();

export function planOf(scenario: Scenario): FightPlan {
  const plan = recent.get(scenario) ?? planFight(systemOf(scenario), scenario);
  recent.delete(scenario);
  recent.set(scenario, plan);
  const [oldest] = recent.keys();
  if (recent.size > KEPT_PLANS) recent.delete(oldest);
  return plan;
}

/** Every metric that a run of this scenario gives, in the order in which it gives them. */
export function listMetrics(scenario: Scenario): MetricInfo[] {
  return planOf(scenario).metrics.map(({ top, bottom, per, quantile, sampledOnly, ...info }) => info);
}
