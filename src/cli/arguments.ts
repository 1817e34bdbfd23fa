import parseWords from "yargs-parser";
import { InputError, type Invocation, type Options, type OptionValues, type Problem, readOptions } from "../index.js";
import type { Command } from "./command.js";
import type { Arguments } from "./session.js";
import { SHARED_FLAGS, type SharedFlags } from "./shared-flags.js";

/** A command line, cut into its operands and all that was typed for each flag. */
export interface Line {
  readonly operands: readonly string[];
  readonly typed: Readonly<Record<string, readonly string[]>>;
  readonly help: boolean;
  readonly version: boolean;
}

/** Values stay text, since each option reads its own. */
const PLAIN_WORDS = {
  "boolean-negation": false,
  "camel-case-expansion": false,
  "dot-notation": false,
  "parse-numbers": false,
  "parse-positional-numbers": false,
  "short-option-groups": false,
  "strip-aliased": true,
};

/** No flag starts as `-1 + d6` or `-d4` does. A space in front hides the minus from the parser. */
const NEGATIVE = /^ ?(?=-(?:[\d(]|d[\d%(]))/;

/** `--No_Report` is `--no-report`. Word processors and chat programs turn "--" into a dash. */
function respelled(args: readonly string[]): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const spell = (_: string, name: string): string =>
    `--${name.toLowerCase().replace(/(?<=\p{L})[_ ](?=\p{L})/gu, "-")}`;
  return args.map((arg, index) =>
    index < end ? arg.replace(NEGATIVE, " ").replace(/^(?:--?|[–—])(\p{L}[^=]*)/u, spell) : arg,
  );
}

export function splitLine(args: readonly string[], own: Options = {}): Line {
  const flags = Object.entries({ ...own, ...SHARED_FLAGS });
  const toggles = [...flags.flatMap(([key, { kind }]) => (kind === "toggle" ? key : [])), "help", "version"];
  const { _, help, version, ...given } = parseWords(respelled(args), {
    string: flags.flatMap(([key, { kind }]) => (kind === "toggle" ? [] : key)),
    // A toggle takes no word after it, not even a file named `true`.
    narg: Object.fromEntries(toggles.map((key) => [key, 0])),
    alias: { help: "h", version: "v" },
    configuration: PLAIN_WORDS,
  });
  const asTyped = (word: unknown): string => String(word).replace(NEGATIVE, "");
  const typed = Object.fromEntries(Object.entries(given).map(([key, values]) => [key, [values].flat().map(asTyped)]));
  return { operands: _.map(asTyped), typed, help: help !== undefined, version: version !== undefined };
}

function wordsToRepeat(flags: Options, typed: Line["typed"]): string[] {
  return Object.entries(flags).flatMap(([key, { incidental, kind, repeated }]) => {
    if (incidental || !Object.hasOwn(typed, key)) return [];
    if (kind === "toggle") return `--${key}`;
    return typed[key]
      .slice(0, repeated ? undefined : 1)
      .flatMap((value) => (value.startsWith("-") ? `--${key}=${value}` : [`--${key}`, value]));
  });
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

/** Reads a line whose first operand is the command's name, and throws every mistake in it at once. */
export function parseArguments(name: string, command: Command, args: readonly string[]): Arguments {
  const flags: Options = { ...command.flags, ...SHARED_FLAGS };
  const {
    operands: [, ...operands],
    typed,
  } = splitLine(args, command.flags);
  const valued = respelled(args).flatMap((arg) => /^--([^=]+)=/.exec(arg)?.[1] ?? []);
  const problems: Problem[] = valued
    .filter((key) => flags[key]?.kind === "toggle")
    .map((key) => ({ message: `--${key} takes no value.` }));
  let values: OptionValues<Options> = {};
  try {
    values = readOptions(flags, typed, { advice: `See: fairfight ${name} --help` });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(...error.problems);
  }
  // An unknown flag may have taken an operand for its value.
  if (Object.keys(typed).every((key) => Object.hasOwn(flags, key)))
    problems.push(...countOperands(name, command.operands, operands));
  if (problems.length > 0) throw new InputError(problems);
  const invocation: Invocation = { command: name, operands, flags: wordsToRepeat(flags, typed) };
  return { invocation, values: values as typeof values & SharedFlags, given: Object.keys(typed) };
}
