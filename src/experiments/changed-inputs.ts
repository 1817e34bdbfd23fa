import { isWithin, leaves, valueAt } from "../diagnostics/data.js";
import { ownersOf, type Subject } from "../scenario/subject.js";
import { type InputDifference, listValues, valueDifferences } from "../scenario/values.js";
import { systemOf } from "../systems/registry.js";
import { sameValue } from "./axes.js";
import type { BaselineEntry } from "./baseline.js";
import { FIRST_DEFAULTS } from "./first-defaults.js";
import { VERSION } from "./release.js";

export interface ChangedInputs {
  /** The rule and sheet values that differ from the baseline's. */
  readonly inputs: readonly InputDifference[];
  /** Where another release wrote it, the differences in values that the files leave to fairfight go here instead. */
  readonly defaults: readonly InputDifference[];
}

/** The rule and sheet values that its files set. */
export function ownPaths(subject: Subject): string[] {
  return [
    ...subject.ownRules.map((path) => `rules.${path}`),
    ...ownersOf(subject).flatMap(({ sheet, path }) =>
      [...leaves({ ...sheet, name: undefined }, path)].map(([key]) => key),
    ),
  ];
}

/** The differences that a designer made, without the values of a sheet that only follow from those, as saves do from a level. */
export function writtenChanges(a: Subject, b: Subject, inputs: readonly InputDifference[]): InputDifference[] {
  const written = new Set([a, b].flatMap(ownPaths));
  return inputs.filter(({ path }) => written.has(path) || !/^(sides|roster)\./.test(path));
}

/** An entry of the first release does not say, but a rule that was not at that release's default must have been set. */
function ownPathsThen({ own, system, values }: BaselineEntry): readonly string[] {
  if (own) return own;
  const defaults = new Map(leaves(valueAt(FIRST_DEFAULTS, [system]), "rules"));
  const rules = new Map([...values].filter(([path]) => isWithin(path, "rules")));
  return [
    ...valueDifferences(defaults, rules).map(({ path }) => path),
    ...[...values.keys()].filter((path) => !rules.has(path) && path.endsWith(".count")),
  ];
}

/** A value is the designer's if the files set it now, or did when the baseline was written. */
export function changedInputs(entry: BaselineEntry, subject: Subject): ChangedInputs {
  const all = valueDifferences(entry.values, listValues(subject));
  if (entry.fairfight === VERSION) return { inputs: all, defaults: [] };
  const written = [...ownPaths(subject), ...ownPathsThen(entry)];
  // Every combatant has a count, so one that lacks it on either side has been added or removed.
  const comeOrGone = all.filter(
    ({ path, before, after }) => path.endsWith(".count") && (before === null || after === null),
  );
  const owners = comeOrGone
    .filter(({ path }) => !isWithin(path, "rules"))
    .map(({ path }) => path.slice(0, -".count".length));
  const fieldDefaults = new Map(leaves(systemOf(subject).fieldDefaults));
  const isOwn = ({ path, before, after }: InputDifference): boolean => {
    // A key of the scenario itself is the designer's, unless it is new and at its default.
    if (!/^(rules|sides|roster)\./.test(path)) return before !== null || !sameValue(after, fieldDefaults.get(path));
    return [...written, ...owners].some((own) => isWithin(path, own));
  };
  return { inputs: all.filter(isOwn), defaults: all.filter((input) => !isOwn(input)) };
}
