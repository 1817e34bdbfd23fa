import { readFileSync } from "node:fs";
import { combinations } from "../../src/experiments/axes.js";
import { parseScenario } from "../../src/scenario/read.js";
import type { Scenario, Setting } from "../../src/scenario/scenario.js";
import { withSettings } from "../../src/scenario/settings.js";
import { parseVary } from "../../src/scenario/vary.js";
import { solve } from "../../src/simulate/exact.js";
import type { Figure } from "../../src/stats/figure.js";

export function reference(name: string, ...set: string[]) {
  return parseScenario(readFileSync(new URL(`../reference/${name}.yaml`, import.meta.url), "utf8"), { set });
}

/** Twins, small enough to solve in a moment: with today's values the fight is even by symmetry. */
export const TWINS = `
system: becmi
sides:
  red:
    - { name: Red, hp: 6, ac: 5, thac0: 15, attacks: [1d4], policy: [attack] }
  blue:
    - { name: Blue, hp: 6, ac: 5, thac0: 15, attacks: [1d4], policy: [attack] }
`;

export function twins(...set: string[]) {
  return parseScenario(TWINS, { set });
}

export function vary(scenario: Scenario, ...typed: string[]) {
  return typed.map((text) => parseVary(text, scenario));
}

export async function exact(scenario: Scenario, metric: string, settings: readonly Setting[] = []) {
  return (await solve(withSettings(scenario, settings))).metrics[metric].value as number;
}

/** The exact metric at every combination. */
export async function exactGrid(scenario: Scenario, metric: string, axes: ReturnType<typeof vary>) {
  const grid: { values: unknown[]; value: number }[] = [];
  for (const settings of combinations(axes)) {
    grid.push({ values: settings.map(({ value }) => value), value: await exact(scenario, metric, settings) });
  }
  return grid;
}

/** How many standard errors a figure lies from the truth. */
export function errorsFrom(truth: number, { value, low, high }: Figure) {
  return Math.abs((value as number) - truth) / (((high as number) - (low as number)) / 2 / 1.96 || 1e-9);
}
