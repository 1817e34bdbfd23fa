import type { Mapping } from "../diagnostics/data.js";
import { unknownName } from "../diagnostics/names.js";
import { InputError } from "../diagnostics/problem.js";
import type { RuleSystem } from "../kernel/contract.js";
import { becmi } from "./becmi/system.js";
import { custom } from "./custom/system.js";
import { ide4 } from "./ide4/system.js";

/** The only place outside their own folders that names the games. The first is the one that `init` starts with. */
export const SYSTEMS: readonly RuleSystem[] = [ide4, becmi, custom];

export function findSystem(id: string): RuleSystem {
  const system = SYSTEMS.find((candidate) => candidate.id === id);
  if (system) return system;
  throw new InputError(
    unknownName(
      "system",
      id,
      SYSTEMS.map((known) => known.id),
    ),
  );
}

/** The game as one scenario or roster plays it. Its rules may add actions, presets, curves and keys of a sheet. */
export function systemOf({ system, rules }: { readonly system: string; readonly rules: Mapping }): RuleSystem {
  return findSystem(system).withRules(rules);
}
