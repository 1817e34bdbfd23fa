import { leaves, valueAt } from "../diagnostics/data.js";
import { unknownName } from "../diagnostics/names.js";
import { NotationError } from "../diagnostics/problem.js";
import type { Reader, Scale, Vocabulary } from "./vocabulary.js";

/** A compiled value. */
export interface Term<M> {
  readonly read: Reader<M>;
  readonly constant?: number;
  readonly scale?: Scale;
}

const TRUTHS: ReadonlyMap<string, number> = new Map([
  ["true", 1],
  ["yes", 1],
  ["false", 0],
  ["no", 0],
]);
const TARGET = "target.";
const RULES = "rules.";

export function constantTerm<M>(constant: number, scale?: Scale): Term<M> {
  return { read: () => constant, constant, scale };
}

export function withoutTarget(name: string): string {
  return name.startsWith(TARGET) ? name.slice(TARGET.length) : name;
}

/** `target.NAME` reads NAME with the two swapped. */
export function forNamed<M>(name: string, read: Reader<M>): Reader<M> {
  return name.startsWith(TARGET) ? (self, target) => read(target, self) : read;
}

export function findTerm<M>(name: string, { variables, rules }: Vocabulary<M>): Term<M> | undefined {
  const own = variables.get(name);
  if (own) return own;
  const theirs = variables.get(withoutTarget(name));
  if (theirs) return { read: forNamed(name, theirs.read), scale: theirs.scale };
  const value = name.startsWith(RULES) ? valueAt(rules, name.split(".").slice(1)) : TRUTHS.get(name);
  return typeof value === "number" || typeof value === "boolean" ? constantTerm(Number(value)) : undefined;
}

/** The first variable or query that takes this word. */
function takerOf<M>(word: string, { variables, queries }: Vocabulary<M>): string | undefined {
  for (const [name, { scale }] of variables) if (scale?.words.has(word)) return `${name} == ${word}`;
  for (const [name, { scale }] of queries ?? []) if (scale.words.has(word)) return `${name}(${word})`;
  return undefined;
}

export function isKnownName<M>(name: string, vocabulary: Vocabulary<M>): boolean {
  return (
    findTerm(name, vocabulary) !== undefined ||
    vocabulary.queries?.has(withoutTarget(name)) === true ||
    takerOf(name, vocabulary) !== undefined
  );
}

export function unknownTerm<M>(name: string, offset: number, vocabulary: Vocabulary<M>): NotationError {
  const usage = takerOf(name, vocabulary);
  if (usage) return new NotationError(`"${name}" cannot stand alone here. Write ${usage}.`, offset);
  if (vocabulary.queries?.has(name)) return new NotationError(`write ${name}(…), with a name in the brackets.`, offset);
  if (name.startsWith(RULES)) {
    const readable = [...leaves(vocabulary.rules, "rules")].filter(([path]) => findTerm(path, vocabulary));
    const message =
      valueAt(vocabulary.rules, name.split(".").slice(1)) === undefined
        ? unknownName("rule", name, new Map(readable).keys())
        : `${name} is neither a number nor yes or no, so it cannot be read here.`;
    return new NotationError(message, offset);
  }
  const prefix = name.includes(".") && !name.startsWith("self.") ? TARGET : "";
  const reowned = prefix + name.slice(name.indexOf(".") + 1);
  if (findTerm(reowned, vocabulary))
    return new NotationError(`unknown name "${name}". Did you mean "${reowned}"?`, offset);
  const names = [...vocabulary.variables.keys()].map((known) => (known.includes(".") ? known : prefix + known));
  return new NotationError(unknownName("name", name, names), offset);
}
