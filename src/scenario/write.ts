import { Document, type Scalar, visit } from "yaml";
import { isMapping, type Mapping, type Value, valueAt } from "../diagnostics/data.js";
import { findSystem } from "../systems/registry.js";
import type { Roster, Scenario } from "./scenario.js";
import type { Subject } from "./subject.js";
import { isRoster } from "./subject.js";

/** Text that the reader would mend, or take for a merge, if it stood bare. */
const MISTAKABLE = /^[“„‘]|^<<$/;
const LONGEST_FLOW = 90;

function documentOf(value: unknown): Document {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_: unknown, node: Scalar): void {
      if (MISTAKABLE.test(String(node.value))) node.type = "QUOTE_DOUBLE";
    },
  });
  return document;
}

/** A value on one line, as `--set` takes it. */
export function formatValue(value: Value): string {
  if (typeof value === "string")
    return /^(|~|null)$|^["'[{\s]|^- |: |\s$|\n/.test(value) ? JSON.stringify(value) : value;
  if (typeof value !== "object" || value === null) return String(value);
  return documentOf(value)
    .toString({ collectionStyle: "flow", lineWidth: 0, doubleQuotedAsJSON: true })
    .trim()
    .replace(/^\[ (.*) \]$/, "[$1]");
}

/** What must be laid over `defaults` to give `value`. A rule that the designer has set stays, even at its default. */
function overridesOf(value: unknown, defaults: unknown, own: ReadonlySet<string>, path = ""): unknown {
  if (!isMapping(value) || !isMapping(defaults)) {
    return own.has(path) || JSON.stringify(value) !== JSON.stringify(defaults) ? (value ?? null) : undefined;
  }
  if (defaults.built_in && !value.built_in) return value;
  const changed = [...new Set([...Object.keys(value), ...Object.keys(defaults)])]
    .map((key) => [
      key,
      overridesOf(valueAt(value, [key]), valueAt(defaults, [key]), own, path ? `${path}.${key}` : key),
    ])
    .filter(([, override]) => override !== undefined);
  if (changed.length === 0) return undefined;
  return { ...(defaults.built_in === true && { built_in: true }), ...Object.fromEntries(changed) };
}

function named(sheet: Mapping): Mapping {
  return { name: sheet.name, ...sheet };
}

/** One file that gives the same fight, with all that it took from rule files and libraries written out. */
export function toYaml(subject: Scenario | Roster): string {
  const { name, description, system, trials, seed, maxRounds, field, fights, rules, ownRules, policies, expect } =
    subject;
  const { fieldDefaults, rules: ruleData } = findSystem(system);
  const document = documentOf({
    name,
    description: description || undefined,
    system,
    trials,
    seed,
    max_rounds: maxRounds,
    ...(overridesOf(field, fieldDefaults, new Set()) as Mapping | undefined),
    fights,
    rules: overridesOf(rules, ruleData.defaults, new Set(ownRules)),
    library: policies && { policies },
    ...(isRoster(subject)
      ? { roster: subject.combatants.map(named) }
      : { sides: new Map(subject.sides.map((side) => [side.name, side.combatants.map(named)])) }),
    expect: expect.length > 0 ? expect : undefined,
    baseline: (subject as Subject).baseline,
  });
  visit(document, {
    Collection(key, node): void {
      const json = JSON.stringify(node);
      const isFlat = !/[[{]/.test(json.slice(1));
      if (key !== null && isFlat && json.length <= LONGEST_FLOW) node.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}
