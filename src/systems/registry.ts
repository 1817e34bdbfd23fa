import { unknownName } from "../diagnostics/names.js";
import { InputError } from "../diagnostics/problem.js";
import { becmi } from "./becmi/system.js";
import type { RuleSystem } from "./contract.js";
import { ide4 } from "./ide4/system.js";

/** The only place outside their own folders that names the games. The first is the one that `init` starts with. */
export const SYSTEMS: readonly RuleSystem[] = [ide4, becmi];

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
