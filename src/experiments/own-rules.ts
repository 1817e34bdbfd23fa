import { valueAt } from "../diagnostics/data.js";
import type { Subject } from "../scenario/subject.js";
import { systemOf } from "../systems/registry.js";

/** The names of the written rules of one kind that the designer has added to the game. */
export function ownNames(subject: Subject, kind: "counters" | "traits" | "actions"): string[] {
  const { defaults } = systemOf(subject).rules;
  return Object.keys(subject.rules[kind] ?? {}).filter((name) => valueAt(defaults, [kind, name]) === undefined);
}
