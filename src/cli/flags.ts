import { foldKeyword, unknownName } from "../diagnostics/names.js";
import { InputError } from "../diagnostics/problem.js";

/** One flag of a command, and how what was typed for it becomes a value. */
export interface Flag<T> {
  readonly description: string;
  /** A toggle takes no value. The others take exactly one each time that they are given. */
  readonly kind: "toggle" | "single" | "repeated";
  /** It changes no figure, so it is left out of the command that repeats the run. */
  readonly incidental?: boolean;
  /** `typed` has one item for each time that the flag was given. `name` has its dashes. */
  read(typed: readonly string[], name: string): T;
}

export type Flags = Readonly<Record<string, Flag<unknown>>>;

export type FlagValues<F extends Flags> = { readonly [Name in keyof F]: ReturnType<F[Name]["read"]> };

// Digits may be grouped as in 100_000, 100,000 or "100 000". A comma that could be a decimal one is refused.
const GROUPED = /^[1-9]\d{0,2}([_,\s]\d{3})+$/;
/** Much of the world writes a hundred thousand as 100.000. */
const DOTTED = /^\+?[1-9]\d{0,2}(\.\d{3})+$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function toNumber(text: string): number {
  return DECIMAL.test(text.trim()) ? Number(text) : Number.NaN;
}

/** A flag with one value, read by `parse`, which throws an InputError. */
export function parsed<T>(description: string, parse: (text: string, name: string) => T): Flag<T | undefined> {
  return {
    description,
    kind: "single",
    read(typed: readonly string[], name: string): T | undefined {
      if (new Set(typed).size > 1) throw new InputError(`${name} is given more than once: ${typed.join(" and ")}.`);
      return typed.length > 0 ? parse(typed[0], name) : undefined;
    },
  };
}

export function toggle(description: string): Flag<boolean> {
  return { description, kind: "toggle", read: (typed) => typed.length > 0 };
}

export function text(description: string): Flag<string | undefined> {
  return parsed(description, (typed) => typed);
}

/** A flag that may be given many times, such as `--set`. */
export function repeated(description: string): Flag<readonly string[]> {
  return { description, kind: "repeated", read: (typed) => typed };
}

export function whole(description: string, min: number, max: number): Flag<number | undefined> {
  return parsed(description, (typed, name) => {
    if (DOTTED.test(typed.trim())) {
      const digits = typed.replace(/\D/g, "");
      throw new InputError(
        `${name} ${typed.trim()} is ambiguous: the dot may mark thousands or decimals. Write ${digits}, or the number meant, without it.`,
      );
    }
    const value = toNumber(GROUPED.test(typed.trim()) ? typed.replace(/\D/g, "") : typed);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    const range = `from ${min.toLocaleString("en")} to ${max.toLocaleString("en")}`;
    throw new InputError(`${name} needs a whole number ${range}, not "${typed}".`);
  });
}

/** A share, typed as `0.002` or `0.2%`. */
export function share(description: string, min: number, max: number): Flag<number | undefined> {
  return parsed(description, (typed, name) => {
    const value = toNumber(typed.trim().replace(/\s*%$/, "e-2"));
    if (value >= min && value <= max) return value;
    const hint = typed.includes(",") ? " Write a decimal point in place of the comma." : "";
    throw new InputError(`${name} needs a number from ${min} to ${max}, not "${typed}".${hint}`);
  });
}

/** One of a few keywords, in any letter case. */
export function choice<const T extends string>(description: string, choices: readonly T[]): Flag<T | undefined> {
  return parsed(`${description}: ${choices.join(", ")}`, (typed, name) => {
    const chosen = choices.find((candidate) => foldKeyword(candidate) === foldKeyword(typed));
    if (chosen === undefined) throw new InputError(unknownName(name, typed, choices));
    return chosen;
  });
}

export function required<T>(flag: Flag<T | undefined>): Flag<T> {
  return {
    ...flag,
    description: `${flag.description} (required)`,
    read(typed: readonly string[], name: string): T {
      if (typed.length === 0) throw new InputError(`${name} is required. ${flag.description}.`);
      return flag.read(typed, name) as T;
    },
  };
}

export function withDefault<T extends string | number>(flag: Flag<T | undefined>, value: NoInfer<T>): Flag<T> {
  return {
    ...flag,
    description: `${flag.description} (default: ${value})`,
    read: (typed, name) => flag.read(typed, name) ?? value,
  };
}

/** Marks a flag that only says where or how results are written, such as `--junit`. */
export function incidental<T>(flag: Flag<T>): Flag<T> {
  return { ...flag, incidental: true };
}
