import parseWords from "yargs-parser";
import { foldKeyword, nearestName } from "../diagnostics/names.js";
import { InputError, type Problem } from "../diagnostics/problem.js";
import type { Command } from "./command.js";
import type { Flag, Flags, FlagValues } from "./flags.js";
import { SHARED_FLAGS, type SharedFlags } from "./shared-flags.js";

/** A command line as `repeat` needs it. A shard file stores this. */
export interface Invocation {
  readonly command: string;
  readonly operands: readonly string[];
  /** The flags that bear on the figures, with their values, in the order in which they are declared. */
  readonly flags: readonly string[];
}

export interface Arguments {
  readonly invocation: Invocation;
  /** The command's own flags and the shared ones. */
  readonly values: FlagValues<Flags> & SharedFlags;
  /** The names of the flags that were typed. */
  readonly given: readonly string[];
}

/** Values stay text, since each Flag reads its own, and each time that a flag is given it takes one. */
const PLAIN_WORDS = {
  "boolean-negation": false,
  "camel-case-expansion": false,
  "dot-notation": false,
  "parse-numbers": false,
  "parse-positional-numbers": false,
};

function dashed(name: string): string {
  return name.length === 1 ? `-${name}` : `--${name}`;
}

/** Spells each known flag as it is declared, and takes the unknown ones out. */
function spellFlags(args: readonly string[], command: string, flags: Flags, problems: Problem[]): string[] {
  const names = Object.keys(flags);
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const spelled = args.slice(0, end).flatMap((arg) => {
    // Word processors and chat programs turn "--" into a dash.
    const [, typed, value = ""] = /^(?:--?|[–—])(\p{L}[^=]*|_[^=]*)(=.*)?$/su.exec(arg) ?? [];
    if (typed === undefined) return [arg];
    const name = names.find((known) => foldKeyword(known) === foldKeyword(typed));
    if (name === undefined) {
      const nearest = nearestName(typed, names);
      const hint = nearest ? `Did you mean --${nearest}?` : `See: fairfight ${command} --help`;
      problems.push({ message: `unknown flag ${arg.split("=")[0]}. ${hint}` });
      return [];
    }
    if (flags[name].kind !== "toggle") return [`--${name}${value}`];
    if (value) problems.push({ message: `--${name} takes no value.` });
    return [`--${name}=on`];
  });
  return [...spelled, ...args.slice(end)];
}

/** What yargs makes of the words: the operands, and all that was typed for each flag. */
function split(args: readonly string[], flags: Flags): { operands: string[]; given: Map<string, string[]> } {
  const { _, ...given } = parseWords([...args], { string: Object.keys(flags), configuration: PLAIN_WORDS });
  const typed = Object.entries(given).map(([name, values]) => [name, [values].flat().map(String)] as const);
  return { operands: _.map(String), given: new Map(typed) };
}

function readFlag(name: string, flag: Flag<unknown>, typed: readonly string[]): unknown {
  if (typed.some((value) => value.trim() === "")) throw new InputError(`${dashed(name)} needs a value.`);
  return flag.read(typed, dashed(name));
}

function wordsToRepeat(name: string, flag: Flag<unknown>, typed: readonly string[]): string[] {
  if (flag.incidental || typed.length === 0) return [];
  if (flag.kind === "toggle") return [`--${name}`];
  return (flag.kind === "single" ? typed.slice(0, 1) : typed).flatMap((value) =>
    value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value],
  );
}

function countOperands(name: string, usage: string, operands: readonly string[]): Problem[] {
  const words = usage.split(" ").filter(Boolean);
  const needed = words.filter((word) => !word.startsWith("["));
  const line = `Usage: fairfight ${[name, ...words].join(" ")}`;
  if (operands.length < needed.length) {
    return [{ message: `${needed[operands.length].replace("...", "")} is missing. ${line}` }];
  }
  if (usage.includes("...") || operands.length <= words.length) return [];
  return [{ message: `"${operands[words.length]}" is one argument too many. ${line}` }];
}

/** Reads what follows the command's name, and throws every mistake in it at once. */
export function parseArguments(name: string, command: Command, args: readonly string[]): Arguments {
  const flags: Flags = { ...command.flags, ...SHARED_FLAGS };
  const problems: Problem[] = [];
  const spelled = spellFlags(args, name, flags, problems);
  // The value of an unknown flag would be taken for an operand.
  const operandsAreSure = problems.length === 0;
  const { operands, given } = split(spelled, flags);
  const values: Record<string, unknown> = {};
  const repeated: string[] = [];
  for (const key of given.keys()) {
    if (!Object.hasOwn(flags, key)) problems.push({ message: `unknown flag ${dashed(key)}.` });
  }
  for (const [key, flag] of Object.entries(flags)) {
    const typed = given.get(key) ?? [];
    try {
      values[key] = readFlag(key, flag, typed);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
    repeated.push(...wordsToRepeat(key, flag, typed));
  }
  if (operandsAreSure) problems.push(...countOperands(name, command.operands, operands));
  if (problems.length > 0) throw new InputError(problems);
  return {
    invocation: { command: name, operands, flags: repeated },
    values: values as Arguments["values"],
    given: [...given.keys()],
  };
}

export function shellQuote(word: string): string {
  return /^[\p{L}\p{N}_@%+:,./-][\p{L}\p{N}_@%+=:,./-]*$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The line to type, quoted for a POSIX shell. */
export function commandLine({ command, operands, flags }: Invocation): string {
  const files = operands.map((operand) => (operand.startsWith("-") ? `./${operand}` : operand));
  return ["npx", "fairfight", command, ...files, ...flags].map(shellQuote).join(" ");
}
