import type { Command } from "./command.js";

/** In the order of `--help`. */
const COMMANDS: Readonly<Record<string, () => Promise<{ default: Command }>>> = {
  run: () => import("./commands/run.js"),
  replay: () => import("./commands/replay.js"),
  validate: () => import("./commands/validate.js"),
  init: () => import("./commands/init.js"),
  rules: () => import("./commands/rules.js"),
  compare: () => import("./commands/compare.js"),
  check: () => import("./commands/check.js"),
  sweep: () => import("./commands/sweep.js"),
  matrix: () => import("./commands/matrix.js"),
  tune: () => import("./commands/tune.js"),
  sensitivity: () => import("./commands/sensitivity.js"),
  tactics: () => import("./commands/tactics.js"),
  merge: () => import("./commands/merge.js"),
  workbench: () => import("./commands/workbench.js"),
};

export const COMMAND_NAMES: readonly string[] = Object.keys(COMMANDS);

export async function loadCommand(name: string): Promise<Command> {
  return (await COMMANDS[name]()).default;
}
