import { parseScenario } from "../../src/scenario/read.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import { summarise } from "../../src/simulate/results.js";
import { playJob } from "../../src/simulate/trials.js";

export function read(data: object) {
  return parseScenario(JSON.stringify({ system: "ide4", ...data }));
}

export function tallyOf(scenario: Scenario, count: number) {
  return playJob({ scenario, first: 1, count, curves: false });
}

export function play(scenario: Scenario, count: number) {
  const result = summarise(scenario, tallyOf(scenario, count));
  return { ...result, value: (metric: string) => result.metrics[metric].value ?? 0 };
}

export const TRAINED = {
  attributes: { gross_motor: 40, fine_motor: 40, endurance: 35 },
  skills: { melee: 15, ranged: 15 },
};
