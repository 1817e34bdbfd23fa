import { type DataPath, isMapping, type Mapping, valueAt } from "../diagnostics/data.js";
import { nearestName, unknownName } from "../diagnostics/names.js";
import { NotationError } from "../diagnostics/problem.js";
import { oncePer, oncePerText } from "../diagnostics/reuse.js";
import { Words } from "../diagnostics/words.js";
import type { Combatant } from "../kernel/contract.js";
import { mostMembers } from "../kernel/setup.js";
import { when } from "../kernel/words.js";
import { systemOf } from "../systems/registry.js";
import { COMMON_KEYS, shapesOf, storedKey } from "./keys.js";
import { innerShape, optionFor, otherKey } from "./normalise.js";
import { clipped, quoted } from "./place.js";
import { readScalar } from "./scalars.js";
import type { Roster, Scenario } from "./scenario.js";
import { isMappingShape, type Shape, type ShapeOf } from "./shape.js";
import { isRoster } from "./subject.js";

/** What a path names. */
export interface Spot {
  /** In its usual spelling. */
  readonly path: string;
  /** Where it lies in the Scenario or Roster. */
  readonly address: DataPath;
  /** Undefined for a group that cannot be set as a whole, such as a side. */
  readonly shape?: Shape;
  /** As it is played, which a default or a bestiary may decide. */
  readonly value: () => unknown;
  /** What has to be written out before a part of it can be set: an inherited list, or a bare action's entry. */
  readonly spelledOut: readonly { readonly address: DataPath; readonly value: unknown }[];
  /** A name on the way that nothing has yet, such as a new weapon's, with the error for when nothing uses it. */
  readonly newName?: { readonly name: string; readonly unknown: () => string };
}

interface Children {
  readonly words: Words<string>;
  readonly child: (name: string) => Spot;
  /** The usual spelling of a name that could be added here. */
  readonly admit?: (typed: string) => string | undefined;
}

/** Of one name, such as `Sir A. B.`. */
const MOST_DOTS = 32;

function below(spot: Spot, name: string, address: DataPath, shape: Shape | undefined, value: Spot["value"]): Spot {
  return { ...spot, path: spot.path ? `${spot.path}.${name}` : name, address, shape, value };
}

function listChildren(spot: Spot, shape: ShapeOf<"list">, list: readonly unknown[]): Children {
  const from = { ...spot, spelledOut: [...spot.spelledOut, { address: spot.address, value: list }] };
  return {
    words: Words.of(list.map((_, index) => String(index))),
    child: (name) =>
      below(from, name, [...spot.address, Number(name)], shape.item(Number(name)), () => list[Number(name)]),
  };
}

function mappingChildren(spot: Spot, shape: ShapeOf<"object" | "record">): Children {
  const child = (name: string): Spot =>
    below(spot, name, [...spot.address, name], innerShape(shape, name), () => valueAt(spot.value(), [name]));
  if (shape.kind === "object") {
    const names = [...shape.words.names, ...Object.keys(spot.value() ?? {})];
    return shape.others
      ? { words: Words.of(names), child, admit: (typed) => otherKey(shape, typed) }
      : { words: shape.words, child };
  }
  const admit = (typed: string): string | undefined => {
    const name = readScalar(typed, shape.key, "");
    return typeof name === "object" ? undefined : String(name);
  };
  return { words: Words.of(Object.keys(spot.value() ?? {})), child, admit };
}

/** A union has the children of the option that its value takes. A bare value is short for an entry's one needed key. */
function valueChildren(spot: Spot, declared: Shape): Children | undefined {
  if (isMappingShape(declared)) return mappingChildren(spot, declared);
  const value = spot.value();
  const shape = optionFor(Array.isArray(value) ? "list" : "table", declared);
  if (shape?.kind === "list") return Array.isArray(value) ? listChildren(spot, shape, value) : undefined;
  if (!shape || !isMappingShape(shape)) return undefined;
  const [key] = (shape.kind === "object" && [...shape.keys].find(([, inner]) => !inner.optional)) || [];
  if (isMapping(value) || value === undefined || key === undefined) return mappingChildren(spot, shape);
  const entry = { [key]: value };
  const spelledOut = [...spot.spelledOut, { address: spot.address, value: entry }];
  return mappingChildren({ ...spot, value: () => entry, spelledOut }, shape);
}

/** The sheet as it is played, with the keys that a file may give it. What is written stays as it was written. */
export function playedSheet(subject: Scenario | Roster, sheet: Combatant): Record<string, unknown> {
  const system = systemOf(subject);
  const isSecond = !isRoster(subject) && subject.sides[1].combatants.includes(sheet);
  const target = valueAt(subject.rules, ["default_target", isSecond ? "second_side" : "first_side"]);
  const complete: Mapping = { target, ...system.completeSheet(sheet, subject.rules), count: mostMembers(sheet) };
  return Object.fromEntries(
    Array.from(shapesOf(system).sheet.keys.keys(), (key) => {
      const written = valueAt(sheet, [key]);
      return [key, written === undefined || isMapping(written) ? (complete[key] ?? written) : written];
    }),
  );
}

function castChildren(subject: Scenario | Roster, spot: Spot, sheets: readonly Combatant[]): Children {
  const names = sheets.map(({ name }) => name);
  const { sheet: shape } = shapesOf(systemOf(subject));
  const child = (name: string): Spot => {
    const index = names.indexOf(name);
    return below(spot, name, [...spot.address, index], shape, () => playedSheet(subject, sheets[index]));
  };
  return { words: Words.of(names), child };
}

function fightChildren(subject: Scenario | Roster, spot: Spot): Children {
  const { fights = [], field, maxRounds } = subject;
  const names = fights.map(({ name }) => name);
  const shape = shapesOf(systemOf(subject)).fight;
  const child = (name: string): Spot => {
    const index = names.indexOf(name);
    return below(spot, name, ["fights", index], shape, () => ({ ...field, max_rounds: maxRounds, ...fights[index] }));
  };
  return { words: Words.of(names), child };
}

function rootChildren(subject: Scenario | Roster, root: Spot): Children {
  const { field, stored } = shapesOf(systemOf(subject));
  const cast = isRoster(subject) ? "roster" : "sides";
  const child = (name: string): Spot => {
    const address = field.keys.has(name) ? ["field", name] : [name === "roster" ? "combatants" : storedKey(name)];
    const shape =
      name === cast || name === "fights" ? undefined : (field.keys.get(name) ?? stored.keys.get(storedKey(name)));
    return below(root, name, address, shape, () => valueAt(subject, address));
  };
  return {
    words: Words.of([
      "rules",
      cast,
      ...when(subject.fights, "fights"),
      ...field.keys.keys(),
      ...Object.keys(COMMON_KEYS),
    ]),
    child,
  };
}

function childrenOf(subject: Scenario | Roster, spot: Spot): Children | undefined {
  if (spot.shape) return valueChildren(spot, spot.shape);
  if (spot.address.length === 0) return rootChildren(subject, spot);
  if (spot.address[0] === "fights") return fightChildren(subject, spot);
  if (isRoster(subject) || spot.address.length > 1) return castChildren(subject, spot, spot.value() as Combatant[]);
  const names = subject.sides.map(({ name }) => name);
  const child = (name: string): Spot => {
    const index = names.indexOf(name);
    return below(spot, name, ["sides", index, "combatants"], undefined, () => subject.sides[index].combatants);
  };
  return { words: Words.of(names), child };
}

/** Where a path stopped making sense. */
interface Miss {
  readonly spot: Spot;
  readonly rest: readonly string[];
  readonly names: readonly string[];
}

function explainMiss({ spot, rest, names }: Miss): string {
  if (rest.length === 0)
    return `${quoted(spot.path)} is a group. Name a value inside it, as in "${spot.path}.${names[0]}.…".`;
  if (names.length === 0) return `${quoted(spot.path)} has no parts, so nothing can follow it.`;
  const meant = nearestName(rest[0], names);
  if (meant === undefined) return `${spot.path && `in ${spot.path}, `}${unknownName("name", clipped(rest[0]), names)}`;
  const path = [...(spot.path ? [spot.path] : []), meant, ...rest.slice(meant.split(".").length)].join(".");
  return `unknown name ${quoted(rest[0])}. Did you mean "${clipped(path, 200)}"?`;
}

/** Names may hold dots, so each way to cut the path is tried against the names that exist. */
function search(subject: Scenario | Roster, spot: Spot, rest: readonly string[]): Spot | Miss {
  if (rest.length === 0 && spot.shape) return spot;
  const children = childrenOf(subject, spot);
  let miss: Miss | undefined;
  for (let length = 1; children && length <= Math.min(rest.length, MOST_DOTS); length++) {
    const name = children.words.find(rest.slice(0, length).join("."));
    if (name === undefined) continue;
    const found = search(subject, children.child(name), rest.slice(length));
    if ("path" in found) return found;
    if (!miss || found.rest.length < miss.rest.length) miss = found;
  }
  if (miss) return miss;
  const here: Miss = { spot, rest, names: children?.words.names ?? [] };
  const name = children?.admit?.(rest[0]);
  if (!children || name === undefined) return here;
  const newName =
    spot.newName ??
    (/^-?\d+$/.test(name) || spot.shape?.kind === "object" ? undefined : { name, unknown: () => explainMiss(here) });
  const found = search(subject, { ...children.child(name), newName }, rest.slice(1));
  return "path" in found || nearestName(name, here.names) === undefined ? found : here;
}

/** What a dotted path names, in any accepted spelling. Throws a `NotationError` with the nearest path. */
export function findSpot(subject: Scenario | Roster, typed: string): Spot {
  return spotsIn(subject)(typed);
}

/** An experiment asks for the same few paths at each of its points. */
const spotsIn = oncePer((subject: Scenario | Roster) => oncePerText((typed) => searchFromRoot(subject, typed)));

function searchFromRoot(subject: Scenario | Roster, typed: string): Spot {
  const root: Spot = { path: "", address: [], value: () => subject, spelledOut: [] };
  const asTyped = search(subject, root, typed.split("."));
  if ("path" in asTyped) return asTyped;
  // `policy[0]` is another way to write `policy.0`.
  const parts = typed.replace(/\[(\d+)\](?=\.|$)/g, ".$1").split(".");
  const found = search(subject, root, parts);
  if ("path" in found) return found;
  const starts = isRoster(subject)
    ? [["roster"]]
    : [["sides"], ["fights"], ...subject.sides.map(({ name }) => ["sides", ...name.split(".")])];
  const whole = [["rules"], ...starts]
    .map((start) => search(subject, root, [...start, ...parts]))
    .find((one) => "path" in one);
  throw new NotationError(whole ? `the path is not whole. Did you mean "${whole.path}"?` : explainMiss(found));
}
