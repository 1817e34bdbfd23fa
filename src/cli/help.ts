import yargs, { type Argv } from "yargs";
import type { Option, Options } from "../index.js";
import type { Command } from "./command.js";
import { COMMAND_NAMES, loadCommand } from "./commands.js";
import { SHARED_FLAGS } from "./shared-flags.js";

const WIDEST = 100;

const FIRST_STEPS: Command["examples"] = [
  ["init", "Write a scenario to start from"],
  ["run fight.yaml", "Play it, and write reports/fight.html"],
  ["run --help", "See the flags and examples of one command"],
];

function newParser(): Argv {
  return yargs([]).locale("en").scriptName("fairfight").help(false).version(false);
}

function meaningOf({ description, choices, required, default: usual }: Option): string {
  const note = required ? " (required)" : usual === undefined ? "" : ` (default: ${usual})`;
  return `${description}${choices ? `: ${choices.join(", ")}` : ""}${note}`;
}

function describeFlags(parser: Argv, flags: Options, group: string): void {
  for (const [name, flag] of Object.entries(flags)) parser.option(name, { description: meaningOf(flag), group });
}

async function layOut(parser: Argv, examples: Command["examples"]): Promise<string> {
  describeFlags(parser, SHARED_FLAGS, "Flags of every command:");
  const flags = await parser.wrap(Math.min(WIDEST, process.stdout.columns || WIDEST)).getHelp();
  // Examples are laid out here, since yargs would wrap them and they could not be pasted.
  const lines = examples.map(
    ([line, meaning]) => `  # ${meaning[0].toUpperCase()}${meaning.slice(1)}\n  npx fairfight ${line}\n`,
  );
  return `${flags}\n\nExamples:\n${lines.join("\n")}`;
}

export function commandHelp(name: string, { summary, operands, flags, examples }: Command): Promise<string> {
  const parser = newParser().usage(`Usage: fairfight ${name} ${operands} [flags]\n\n${summary}`);
  describeFlags(parser, flags, "Flags:");
  return layOut(parser, examples);
}

export async function generalHelp(): Promise<string> {
  const commands = await Promise.all(COMMAND_NAMES.map(loadCommand));
  const usages = commands.map(({ operands }, index) => `${COMMAND_NAMES[index]} ${operands}`);
  const width = Math.max(...usages.map((usage) => usage.length));
  const listed = commands.map(({ summary }, index) => `  ${usages[index].padEnd(width)}  ${summary}`);
  const intro = "Plays a tabletop fight thousands of times, and says who wins, how fast and why.";
  const usage = "Usage: fairfight COMMAND [flags]\n       fairfight --help | --version";
  return `${usage}\n\n${intro}\n\nCommands:\n${listed.join("\n")}\n\n${await layOut(newParser(), FIRST_STEPS)}`;
}
