import { leaves, valueAt } from "../diagnostics/data.js";
import { unknownName } from "../diagnostics/names.js";
import { NotationError } from "../diagnostics/problem.js";
import { oncePerText } from "../diagnostics/reuse.js";
import type { Code } from "./code.js";
import type { Lookup } from "./lookup.js";

/** How generated source names the one whose value is meant, and the other one. `target.NAME` swaps them. */
export interface Whose {
  readonly who: string;
  readonly other: string;
  readonly code: Code;
}

/** A scale of words, such as distances or weapons. */
export interface Scale {
  /** What one word is called in messages: "distance". */
  readonly noun: string;
  /** Folded keywords and their values. */
  readonly words: ReadonlyMap<string, number>;
  /** Whether `<` and `>` make sense on it. */
  readonly ordered: boolean;
}

export function scaleOf(noun: string, words: readonly string[], ordered = false): Scale {
  return { noun, ordered, words: new Map(words.map((word, index) => [word, index])) };
}

interface Named {
  /** For the manual, and for completion. */
  readonly meaning?: string;
  readonly scale?: Scale;
  /** It takes dice to find, so a policy cannot read it. */
  readonly rolls?: boolean;
  /** A designer's own name or `let` may take its place. Names that we add must, so that no stored file breaks. */
  readonly yields?: boolean;
}

/** A name that stands for a value. It has a `constant`, or `read`, or `source`. */
export interface Variable<M> extends Named {
  readonly constant?: number;
  /** One that takes a second argument is known to depend on the target. `line` is the policy line being weighed. */
  read?(self: M, target: M, line?: never): number | boolean;
  source?(whose: Whose): string;
  /** Of a stat that `rolls`: the source of its `Dice`. */
  dice?(whose: Whose): string;
  /** Lets a step change it. Says whether that changed anything. The value is a whole number. */
  write?(who: M, value: number, other: M, actor: M): boolean;
  /** The same, as the source of an expression. */
  writeSource?(whose: Whose, value: string): string;
  /** It is true or false, so that any number but 0 sets it. */
  readonly isFlag?: boolean;
  /** Each member has a value of its own towards each other, so it means nothing without a target. */
  readonly needsTarget?: boolean;
  /** What takes its place in a written action for allies, where a member who is its own target still has one. */
  readonly forAllies?: Variable<M>;
}

/** A name that takes brackets, such as `has_spell(sleep)`; or, if it `acts`, a step such as `flee`. */
export interface Query<M> extends Named {
  /** For each argument its scale, or undefined for a number. */
  readonly takes: readonly (Scale | undefined)[];
  /** How many of the last may be left out. */
  readonly optional?: number;
  readonly acts?: boolean;
  call(self: M, other: M, ...args: number[]): number | boolean;
}

/** Rows of `[from, value]`, from the lowest. */
export type Table = readonly (readonly [number, number])[];

export function tablesOf(tables: Readonly<Record<string, Readonly<Record<string, number>>>>): Map<string, Table> {
  const rows = (table: object): Table => Object.entries(table).map(([from, value]) => [Number(from), value]);
  return new Map(Object.entries(tables).map(([name, table]) => [name, rows(table).toSorted(([a], [b]) => a - b)]));
}

/** Everything that a formula may name. Names are folded keywords, and may hold dots. */
export interface Vocabulary<M> {
  /** The one named `round` is watched, to find the last round that matters. */
  readonly variables: Lookup<Variable<M>>;
  /** If given, no other variable has a scale. */
  readonly scaled?: readonly string[];
  readonly queries?: ReadonlyMap<string, Query<M>>;
  readonly tables?: ReadonlyMap<string, Table>;
  /** What `rules.PATH` reads. */
  readonly rules?: unknown;
}

/** As a written action with this `aim` reads it. */
export function aimedAt<M>(aim: string | undefined, vocabulary: Vocabulary<M>): Vocabulary<M> {
  if (aim !== "ally") return vocabulary;
  const { variables } = vocabulary;
  const get = (name: string): Variable<M> | undefined => variables.get(name)?.forAllies ?? variables.get(name);
  return { ...vocabulary, variables: { get, has: (name) => variables.has(name), keys: () => variables.keys() } };
}

export const TRUTHS: ReadonlyMap<string, number> = new Map([
  ["true", 1],
  ["yes", 1],
  ["false", 0],
  ["no", 0],
]);
const TARGET = "target.";
const RULES = "rules.";

const rulePath = oncePerText((name) => name.split(".").slice(1));

export function withoutTarget(name: string): string {
  return name.startsWith(TARGET) ? name.slice(TARGET.length) : name;
}

/** What `rules.PATH` stands for, if that is a number or yes or no. */
export function ruleValue(name: string, { rules }: Pick<Vocabulary<never>, "rules">): number | undefined {
  const value = name.startsWith(RULES) ? valueAt(rules, rulePath(name)) : undefined;
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : undefined;
}

export function findVariable<M>(name: string, vocabulary: Vocabulary<M>): Variable<M> | undefined {
  const { variables } = vocabulary;
  const variable = variables.get(name) ?? variables.get(withoutTarget(name));
  if (variable) return variable;
  const constant = ruleValue(name, vocabulary) ?? TRUTHS.get(name);
  return constant === undefined ? undefined : { constant };
}

/** The first scale that has this word, and how the word is used. */
export function findWord<M>(word: string, vocabulary: Vocabulary<M>): { scale: Scale; usage: string } | undefined {
  const { variables, scaled = variables.keys(), queries } = vocabulary;
  for (const name of scaled) {
    const scale = variables.get(name)?.scale;
    if (scale?.words.has(word)) return { scale, usage: `${name} == ${word}` };
  }
  for (const [name, { takes, scale: gives }] of queries ?? []) {
    for (const scale of takes) if (scale?.words.has(word)) return { scale, usage: `${name}(${word})` };
    if (gives?.words.has(word)) return { scale: gives, usage: `${name}(…) == ${word}` };
  }
  return undefined;
}

export function isKnownName<M>(name: string, vocabulary: Vocabulary<M>): boolean {
  return (
    findVariable(name, vocabulary) !== undefined ||
    vocabulary.queries?.has(withoutTarget(name)) === true ||
    vocabulary.tables?.has(name) === true ||
    findWord(name, vocabulary) !== undefined
  );
}

/** `others` are more names that could have been meant. */
export function unknownVariable<M>(
  name: string,
  offset: number,
  vocabulary: Vocabulary<M>,
  others: Iterable<string>,
): NotationError {
  const refusal = (message: string): NotationError => new NotationError(message, offset);
  const usage = findWord(name, vocabulary)?.usage;
  if (usage) return refusal(`"${name}" cannot stand alone here. Write ${usage}.`);
  if (vocabulary.queries?.has(name)) return refusal(`write ${name}(…), with a name in the brackets.`);
  if (vocabulary.tables?.has(name))
    return refusal(`${name} is a table. Write ${name}(…), with a number in the brackets.`);
  if (name.startsWith(RULES)) {
    if (valueAt(vocabulary.rules, rulePath(name)) !== undefined) {
      return refusal(`${name} is neither a number nor yes or no, so it cannot be read here.`);
    }
    const readable = [...leaves(vocabulary.rules, "rules")].filter(([path]) => findVariable(path, vocabulary));
    return refusal(unknownName("rule", name, new Map(readable).keys()));
  }
  const prefix = name.includes(".") && !name.startsWith("self.") ? TARGET : "";
  const reowned = prefix + name.slice(name.indexOf(".") + 1);
  if (findVariable(reowned, vocabulary)) return refusal(`unknown name "${name}". Did you mean "${reowned}"?`);
  const names = [...vocabulary.variables.keys()].map((known) => (known.includes(".") ? known : prefix + known));
  return refusal(unknownName("name", name, [...others, ...names]));
}
