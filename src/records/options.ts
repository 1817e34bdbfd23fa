import { foldKeyword, nearestName, unknownName } from "../diagnostics/names.js";
import { InputError, type Problem } from "../diagnostics/problem.js";

/**
 * What a form should offer. A `number` may be typed as a percentage. `variation` is `PATH=VALUES`, `target` is
 * `METRIC=VALUE` (or `<=`, `>=`), and `pair` is `BUILD,BUILD`. `choicesOf` lists the names that each can hold.
 */
export type OptionKind = "toggle" | "whole" | "number" | "choice" | TextKind;
export type TextKind = "text" | "metric" | "side" | "build" | "pair" | "path" | "variation" | "target";

/** One flag of a command, which is also one field of a form. */
export interface Option<T = unknown> {
  readonly kind: OptionKind;
  /** A few words, to stand beside a field. */
  readonly label: string;
  readonly description: string;
  /** It may be given many times. */
  readonly repeated?: boolean;
  readonly required?: boolean;
  readonly default?: string | number;
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly string[];
  /** The one kind of file for which it makes sense. */
  readonly only?: "scenario" | "roster";
  /** The options that cannot go with it, and why: "plays no trials". */
  readonly excludes?: { readonly options: readonly string[]; readonly because: string };
  /** It changes no figure, so it is left out of the command that repeats the run. */
  readonly incidental?: boolean;
  /** `typed` has one item for each time that it was given. `name` is what a message calls it. */
  read(typed: readonly string[], name: string): T;
}

export type Options = Readonly<Record<string, Option>>;

export type OptionValues<O extends Options> = { readonly [Key in keyof O]: ReturnType<O[Key]["read"]> };

/** What was typed or ticked, by option. One that is undefined or false was not given. */
export type Typed = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

type Described = Omit<Option, "read">;

// Digits may be grouped as in 100_000, 100,000 or "100 000". A comma that could be a decimal one is refused.
const GROUPED = /^[1-9]\d{0,2}([_,\s]\d{3})+$/;
/** Much of the world writes a hundred thousand as 100.000. */
const DOTTED = /^\+?[1-9]\d{0,2}(\.\d{3})+$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function toNumber(text: string): number {
  return DECIMAL.test(text) ? Number(text) : Number.NaN;
}

/** An option with one value, read by `parse`, which throws an InputError. */
function single<T>(described: Described, parse: (text: string, name: string) => T): Option<T | undefined> {
  return {
    ...described,
    read(typed: readonly string[], name: string): T | undefined {
      if (new Set(typed).size > 1) throw new InputError(`${name} is given more than once: ${typed.join(" and ")}.`);
      return typed.length > 0 ? parse(typed[0], name) : undefined;
    },
  };
}

/** Makes options of each kind. */
export const option = {
  toggle(label: string, description: string): Option<boolean> {
    return { kind: "toggle", label, description, read: (typed) => typed.length > 0 };
  },

  text(label: string, description: string, kind: TextKind = "text"): Option<string | undefined> {
    return single({ kind, label, description }, (typed) => typed);
  },

  repeated(label: string, description: string, kind: TextKind = "text"): Option<readonly string[]> {
    return { kind, label, description, repeated: true, read: (typed) => typed };
  },

  whole(label: string, description: string, min: number, max: number): Option<number | undefined> {
    return single({ kind: "whole", label, description, min, max }, (typed, name) => {
      const [text, digits] = [typed.trim(), typed.replace(/\D/g, "")];
      if (DOTTED.test(text)) {
        const advice = `Write ${digits}, or the number meant, without it.`;
        throw new InputError(`${name} ${text} is ambiguous: the dot may mark thousands or decimals. ${advice}`);
      }
      const value = toNumber(GROUPED.test(text) ? digits : text);
      if (Number.isInteger(value) && value >= min && value <= max) return value;
      const range = `from ${min.toLocaleString("en")} to ${max.toLocaleString("en")}`;
      throw new InputError(`${name} needs a whole number ${range}, not "${typed}".`);
    });
  },

  number(label: string, description: string, min: number, max: number): Option<number | undefined> {
    return single({ kind: "number", label, description, min, max }, (typed, name) => {
      const value = toNumber(typed.trim().replace(/\s*%$/, "e-2"));
      if (value >= min && value <= max) return value;
      const hint = typed.includes(",") ? " Write a decimal point in place of the comma." : "";
      throw new InputError(`${name} needs a number from ${min} to ${max}, not "${typed}".${hint}`);
    });
  },

  /** One of a few keywords, in any letter case. */
  choice<const T extends string>(label: string, description: string, choices: readonly T[]): Option<T | undefined> {
    return single({ kind: "choice", label, description, choices }, (typed, name) => {
      const chosen = choices.find((candidate) => foldKeyword(candidate) === foldKeyword(typed));
      if (chosen === undefined) throw new InputError(unknownName(name, typed, choices));
      return chosen;
    });
  },

  withDefault<T extends string | number>(plain: Option<T | undefined>, value: NoInfer<T>): Option<T> {
    return { ...plain, default: value, read: (typed, name) => plain.read(typed, name) ?? value };
  },
};

/** One item for each time that an option was given. */
export function timesGiven(typed: Typed, key: string): string[] {
  const given = Object.hasOwn(typed, key) ? typed[key] : undefined;
  return given === undefined || given === false ? [] : [given].flat().map(String);
}

function flagName(key: string): string {
  return key.length === 1 ? `-${key}` : `--${key}`;
}

function unknownOption(key: string, options: Options, advice: string): string {
  const nearest = nearestName(key, Object.keys(options));
  return `unknown flag ${flagName(key)}. ${nearest ? `Did you mean --${nearest}?` : advice}`.trim();
}

export interface Wording {
  /** What messages call an option. By default, its flag. */
  readonly nameOf?: (key: string) => string;
  /** For an unknown option that resembles none. */
  readonly advice?: string;
}

/** Gives each option its value, or throws every mistake at once. */
export function readOptions<O extends Options>(options: O, typed: Typed, wording: Wording = {}): OptionValues<O> {
  const { nameOf = flagName, advice = "" } = wording;
  const isGiven = (key: string): boolean => timesGiven(typed, key).length > 0;
  const unknown = Object.keys(typed).filter((key) => !Object.hasOwn(options, key));
  const problems: Problem[] = unknown.map((key) => ({ message: unknownOption(key, options, advice) }));
  const values: Record<string, unknown> = {};
  for (const [key, { read, required, description, excludes }] of Object.entries(options)) {
    const [given, name] = [timesGiven(typed, key), nameOf(key)];
    try {
      if (given.some((value) => value.trim() === "")) throw new InputError(`${name} needs a value.`);
      if (required && given.length === 0) throw new InputError(`${name} is required. ${description}.`);
      values[key] = read(given, name);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
    for (const other of excludes && isGiven(key) ? excludes.options.filter(isGiven) : []) {
      problems.push({ message: `${nameOf(other)} cannot be used with ${name}, which ${excludes?.because}.` });
    }
  }
  if (problems.length > 0) throw new InputError(problems);
  return values as OptionValues<O>;
}
