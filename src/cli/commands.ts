import type { Command } from "./command.js";

/** In the order of `--help`. Each is the default export of `commands/<name>.ts`. */
export const COMMAND_NAMES: readonly string[] = [
  "run",
  "replay",
  "validate",
  "init",
  "rules",
  "compare",
  "check",
  "sweep",
  "matrix",
  "tune",
  "sensitivity",
  "tactics",
  "merge",
  "workbench",
];

export async function loadCommand(name: string): Promise<Command> {
  return (await import(`./commands/${name}.js`)).default;
}
