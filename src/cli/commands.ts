import { EXPERIMENTS, type ExperimentName, loadExperiment } from "../index.js";
import type { Command } from "./command.js";
import { commandOf } from "./experiment-command.js";

/** The commands that do more with files than a record can say. Any other is made from its record alone. */
const WRITTEN: Readonly<Record<string, () => Promise<{ default: Command }>>> = {
  init: () => import("./commands/init.js"),
  validate: () => import("./commands/validate.js"),
  compare: () => import("./commands/compare.js"),
  check: () => import("./commands/check.js"),
  merge: () => import("./commands/merge.js"),
  workbench: () => import("./commands/workbench.js"),
};

/** In the order of `--help`. */
export const COMMAND_NAMES: readonly string[] = [
  ...new Set(["init", "validate", ...EXPERIMENTS, ...Object.keys(WRITTEN)]),
];

export async function loadCommand(name: string): Promise<Command> {
  return name in WRITTEN ? (await WRITTEN[name]()).default : commandOf(await loadExperiment(name as ExperimentName));
}
