import { EXPERIMENTS, type ExperimentName, loadExperiment } from "../index.js";
import type { Command } from "./command.js";
import { commandOf } from "./experiment-command.js";

/** The commands that do more with files than a record can say. Any other is made from its record alone. */
const WRITTEN: Readonly<Record<string, () => Promise<Command>>> = {
  init: async () => (await import("./commands/init.js")).default,
  validate: async () => (await import("./commands/validate.js")).default,
  rules: async () => (await import("./commands/rules.js")).default(),
  odds: async () => (await import("./commands/odds.js")).default(),
  compare: async () => (await import("./commands/compare.js")).default(),
  check: async () => (await import("./commands/check.js")).default(),
  import: async () => (await import("./commands/import.js")).default(),
  merge: async () => (await import("./commands/merge.js")).default,
  workbench: async () => (await import("./commands/workbench.js")).default,
};

/** In the order of `--help`. */
export const COMMAND_NAMES: readonly string[] = [
  ...new Set(["init", "validate", ...EXPERIMENTS, ...Object.keys(WRITTEN)]),
];

export async function loadCommand(name: string): Promise<Command> {
  return name in WRITTEN ? WRITTEN[name]() : commandOf(await loadExperiment(name as ExperimentName));
}
