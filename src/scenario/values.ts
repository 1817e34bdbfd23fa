import { type DataPath, isMapping, leaves, type Mapping, type Value, valueAt } from "../diagnostics/data.js";
import { InputError, NotationError } from "../diagnostics/problem.js";
import { systemOf } from "../systems/registry.js";
import { shapesOf } from "./keys.js";
import { findSpot, playedSheet, type Spot } from "./paths.js";
import type { Roster, Scenario } from "./scenario.js";
import { type Choice, catalogueNamedAfter, isMappingShape, optionsOf, type Shape } from "./shape.js";
import { isRoster, sheetsOf } from "./subject.js";

/** Every value that bears on the fight, by its path, with the defaults filled in. A list is one value. */
export function listValues(subject: Scenario | Roster): Map<string, Value> {
  const values = new Map<string, Value>([...leaves(subject.field), ["max_rounds", subject.maxRounds]]);
  if (subject.fights)
    values.set(
      "fights",
      subject.fights.map(({ name }) => name),
    );
  for (const { name, ...own } of subject.fights ?? []) {
    for (const [key, value] of leaves(own, `fights.${name}`)) values.set(key, value);
  }
  for (const { sheet, path } of sheetsOf(subject)) {
    const owner = isRoster(subject) ? "roster" : `sides.${subject.sides[Number(path[1])].name}`;
    const played = { ...playedSheet(subject, sheet), name: undefined };
    for (const [key, value] of leaves(played, `${owner}.${sheet.name}`)) values.set(key, value);
  }
  for (const [key, value] of leaves(subject.rules, "rules")) values.set(key, value);
  return values;
}

/** One value that two inputs do not share. It is null in the one that lacks it. */
export interface InputDifference {
  readonly path: string;
  readonly before: Value;
  readonly after: Value;
}

/** The order of a mapping's keys means nothing, and `{ do: attack }` is `attack`. */
function spelled(value: Value): string {
  return JSON.stringify(value, (_, inner: unknown) => {
    if (!isMapping(inner)) return inner;
    const entries = Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1));
    return entries.length === 1 && "do" in inner ? inner.do : Object.fromEntries(entries);
  });
}

export function valueDifferences(a: ReadonlyMap<string, Value>, b: ReadonlyMap<string, Value>): InputDifference[] {
  return [...new Set([...a.keys(), ...b.keys()])]
    .map((path) => ({ path, before: a.get(path) ?? null, after: b.get(path) ?? null }))
    .filter(({ before, after }) => before !== after && spelled(before) !== spelled(after));
}

export function inputDifferences(a: Scenario | Roster, b: Scenario | Roster): InputDifference[] {
  return valueDifferences(listValues(a), listValues(b));
}

/** What a control needs to know about one value. */
export interface PathInfo {
  /** In its usual spelling. */
  readonly path: string;
  /** The way to it in a file that writes it out: `["sides", "spear", 0, "skills", "melee"]`. */
  readonly keys: DataPath;
  /** Of several kinds, the one that its present value has. A `keyword` is a name from the rules, or a preset's. */
  readonly kind: "number" | "boolean" | "choice" | "keyword" | "text" | "dice" | "list" | "mapping";
  readonly value?: Value;
  readonly description?: string;
  /** What it may be or, for a list, what its items may be, where that is known. */
  readonly choices?: readonly Choice[];
  readonly min?: number;
  readonly max?: number;
  readonly whole?: boolean;
  /** It may be removed, with null. */
  readonly optional: boolean;
}

function optionHolding(shape: Shape, value: unknown): Shape {
  const options = optionsOf(shape);
  return options.find((option) => option.schema.safeParse(value).success) ?? options[0];
}

/** A keyword's choices are the names of the catalogue that is named after its key, or else of one that holds its value. */
function choicesOf(subject: Scenario | Roster, spot: Spot, shape: Shape): readonly Choice[] | undefined {
  const key = spot.address.findLast((part) => typeof part === "string") ?? "";
  if (spot.address.at(-1) === "policy") {
    return [...new Set([...Object.keys(systemOf(subject).presets), ...Object.keys(subject.policies ?? {})])];
  }
  if (key === "from") return systemOf(subject).bestiary(subject.rules);
  if (key === "fight") return subject.fights?.map(({ name }) => name);
  const item = shape.kind === "list" ? shape.item(0) : shape;
  if (item.kind === "choice") return item.choices;
  if (item.spelling !== "keyword") return undefined;
  const [sample] = [spot.value()].flat();
  const { rules } = shapesOf(systemOf(subject));
  const holdsSample = (name: string): boolean => isMapping(valueAt(subject.rules, [name, String(sample)]));
  const catalogue = catalogueNamedAfter(rules, key) ?? [...rules.keys.keys()].find(holdsSample);
  return catalogue === undefined ? undefined : Object.keys(subject.rules[catalogue] as Mapping);
}

function keysInFile(subject: Scenario | Roster, address: DataPath): DataPath {
  const [root, ...rest] = address;
  if (root === "field") return rest;
  if (root === "combatants") return ["roster", ...rest];
  if (root === "sides" && !isRoster(subject)) return [root, subject.sides[Number(rest[0])].name, ...rest.slice(2)];
  return root === "maxRounds" ? ["max_rounds"] : address;
}

function kindOf(shape: Shape): PathInfo["kind"] {
  if (isMappingShape(shape) || shape.kind === "union") return "mapping";
  return shape.spelling === "keyword" ? "keyword" : shape.kind;
}

/** Throws an `InputError` if the path names nothing. */
export function describePath(subject: Scenario | Roster, path: string): PathInfo {
  try {
    const spot = findSpot(subject, path);
    const { description, optional } = spot.shape as Shape;
    const value = spot.value() as Value | undefined;
    const shape = optionHolding(spot.shape as Shape, value);
    return {
      path: spot.path,
      keys: keysInFile(subject, spot.address),
      kind: kindOf(shape),
      value,
      description,
      choices: choicesOf(subject, spot, shape),
      ...(shape.kind === "number" && { min: shape.min, max: shape.max, whole: shape.whole }),
      optional,
    };
  } catch (error) {
    throw error instanceof NotationError ? new InputError(`${path}: ${error.message}`) : error;
  }
}
