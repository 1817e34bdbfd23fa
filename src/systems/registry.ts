import type { Mapping } from "../diagnostics/data.js";
import { unknownName } from "../diagnostics/names.js";
import { InputError } from "../diagnostics/problem.js";
import type { RuleSystem } from "../kernel/contract.js";
import { becmi } from "./becmi/system.js";
import { custom } from "./custom/system.js";
import { ide4 } from "./ide4/system.js";

/**
 * The only place outside their own folders that names the games. The first is the one that `init` starts with.
 * Each is behind a function, so that the command's bundle can put off loading it.
 */
const GAMES = new Map<string, () => RuleSystem>([
  ["ide4", () => ide4],
  ["becmi", () => becmi],
  ["custom", () => custom],
]);

export const SYSTEM_IDS: readonly string[] = [...GAMES.keys()];

export function findSystem(id: string): RuleSystem {
  const load = GAMES.get(id);
  if (!load) throw new InputError(unknownName("system", id, SYSTEM_IDS));
  return load();
}

export function allSystems(): RuleSystem[] {
  return SYSTEM_IDS.map(findSystem);
}

/** The game as one scenario or roster plays it. Its rules may add actions, presets, curves and keys of a sheet. */
export function systemOf({ system, rules }: { readonly system: string; readonly rules: Mapping }): RuleSystem {
  return findSystem(system).withRules(rules);
}
