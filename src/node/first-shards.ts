/** Reads the shards of release 0.1.0, whose plans lack what has been added since, and whose tallies never counted it. */

import { isMapping, isWithin, type Mapping, valueAt } from "../diagnostics/data.js";
import { FIRST_COUNTS } from "../experiments/first-counts.js";
import { FIRST_DEFAULTS } from "../experiments/first-defaults.js";
import type { SweepResult } from "../experiments/sweep.js";
import type { Combatant } from "../kernel/contract.js";
import type { RunResult } from "../metrics/result.js";
import type { Played } from "../records/record.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Figure } from "../stats/figure.js";
import { findSystem } from "../systems/registry.js";

function overDefaults(value: unknown, defaults: unknown): unknown {
  if (!isMapping(value) || !isMapping(defaults)) return value === undefined ? defaults : value;
  // The designer's own entry, whose name the game has since come to use.
  if (defaults.built_in) return { ...value, built_in: false };
  const keys = new Set([...Object.keys(value), ...Object.keys(defaults)]);
  return Object.fromEntries(
    [...keys].map((key) => [key, overDefaults(valueAt(value, [key]), valueAt(defaults, [key]))]),
  );
}

/** As that release chose: the class's preset; else `archer` for one whose first weapon only shoots; else `balanced`. */
function presetOf(written: Combatant, rules: Mapping): string {
  const entryOf = (catalogue: string, name: unknown): Mapping =>
    (valueAt(rules, [catalogue, String(name)]) ?? {}) as Mapping;
  const { attacks, ...monster } = entryOf("bestiary", written.from);
  const sheet: Mapping = { ...(!("weapons" in written) && { attacks }), ...monster, ...written };
  const { range, thrown } = sheet.attacks ? ({} as Mapping) : entryOf("weapons", valueAt(sheet, ["weapons", 0]));
  return String(entryOf("classes", sheet.class).policy ?? (range && !thrown ? "archer" : "balanced"));
}

/** With the presets that it played, in whose order its tallies count the entries that were taken. */
function withFirstPresets(scenario: Scenario): Mapping {
  const { rules, system, sides } = scenario;
  const named = (sheet: Combatant): Combatant => ({ ...sheet, policy: sheet.policy ?? presetOf(sheet, rules) });
  return {
    ...scenario,
    rules: { ...rules, presets: FIRST_COUNTS[system].presets },
    sides: sides.map((side) => ({ ...side, combatants: side.combatants.map(named) })),
  };
}

/** A plan whose scenarios can be set up today. */
export function migratePlan(plan: unknown): unknown {
  if (Array.isArray(plan)) return plan.map(migratePlan);
  if (!isMapping(plan)) return plan;
  if (typeof plan.system !== "string" || !isMapping(plan.rules)) {
    return Object.fromEntries(Object.entries(plan).map(([key, inner]) => [key, migratePlan(inner)]));
  }
  const { rules, fieldDefaults } = findSystem(plan.system);
  const played = plan.sides ? withFirstPresets(plan as unknown as Scenario) : plan;
  return overDefaults(played, { rules: rules.defaults, field: fieldDefaults });
}

function isAmong(names: string, name: string): boolean {
  return names.split(/\s+/).includes(name);
}

function countedMetrics(system: string, metrics: Readonly<Record<string, Figure>>): Record<string, Figure> {
  const { families, actions, rules } = FIRST_COUNTS[system];
  const wasCounted = ([name]: [string, Figure]): boolean => {
    const [family, last] = [name.split(".")[0], name.slice(name.lastIndexOf(".") + 1)];
    return family === "rule"
      ? isAmong(rules, last)
      : family === "action_share"
        ? isAmong(actions, last)
        : isAmong(families, family);
  };
  return Object.fromEntries(Object.entries(metrics).filter(wasCounted));
}

/** A result without the metrics that would read as a measured 0, and without the rules that did not exist. */
export function asFirstCounted({ input, result }: Played): Played {
  const { system } = input;
  const { points } = result as Partial<SweepResult>;
  if (points) {
    const kept = points.map((point) => ({ ...point, metrics: countedMetrics(system, point.metrics) }));
    return { input, result: { ...(result as SweepResult), points: kept } };
  }
  const { metrics, rules_used } = result as RunResult;
  // A matrix rests on nothing but wins and losses.
  if (!rules_used) return { input, result };
  const existed = (path: string): boolean =>
    isAmong(FIRST_COUNTS[system].procedures, path) ||
    valueAt(FIRST_DEFAULTS, [system, ...path.split(".")]) !== undefined ||
    input.ownRules.some((own) => isWithin(own, path));
  return {
    input,
    result: {
      ...(result as RunResult),
      metrics: countedMetrics(system, metrics),
      rules_used: rules_used.filter(existed),
    },
  };
}
