import { isMapping } from "../diagnostics/data.js";
import { nearestName } from "../diagnostics/names.js";
import { oncePer } from "../diagnostics/reuse.js";
import { innerSlot, itemSlot, optionFor, type Slot } from "./normalise.js";
import type { Place, Problems } from "./place.js";
import { explainIssue } from "./scalars.js";
import { expected, isMappingShape, type Shape, type ShapeOf } from "./shape.js";
import {
  childOf,
  type Entry,
  isNull,
  type List,
  type Node,
  settled,
  type Table,
  toValue,
  withEntries,
} from "./tree.js";

interface Whole extends Slot {
  /** Of its key. */
  readonly place?: Place;
  /** Advice for when it lacks a key. */
  readonly hint?: () => string;
}

function verifyList(list: List, shape: ShapeOf<"list">, label: string, problems: Problems): List {
  const items = list.items
    .map((item, index) => verify(item, itemSlot(shape, index, label), problems))
    .filter((item) => item !== undefined);
  return { ...list, items, flawed: list.flawed || items.length < list.items.length };
}

function typoHint(name: string, defaults: unknown): string {
  const meant = isMapping(defaults) && !Object.hasOwn(defaults, name) && nearestName(name, Object.keys(defaults));
  return meant ? ` It is a new name: did you mean "${meant}"?` : "";
}

const neededKeys = oncePer((keys: ShapeOf<"object">["keys"]) => [...keys].filter(([, inner]) => !inner.optional));

/** A mapping that has lost a key to an error is not also blamed for lacking it. */
function hasAllKeys(source: Table, shape: ShapeOf<"object">, whole: Whole, problems: Problems): boolean {
  const missing = neededKeys(shape.keys).filter(([key]) => !source.entries.has(key));
  for (const [key, inner] of source.flawed ? [] : missing) {
    const message = `${whole.label} needs the key "${key}": ${expected(inner)}.${whole.hint?.() ?? ""}`;
    problems.add(whole.place ?? source.place, message);
  }
  return missing.length === 0;
}

function verifyTable(
  source: Table,
  shape: ShapeOf<"object" | "record">,
  whole: Whole,
  problems: Problems,
): Table | undefined {
  const entries = new Map<string, Entry>();
  let flawed = false;
  source.entries.forEach(({ node: unverified, place }, key) => {
    if (isNull(unverified)) return;
    if (unverified.kind === "scalar" || unverified.kind === "settled") {
      entries.set(key, { place, node: unverified });
      return;
    }
    const slot = innerSlot(shape, whole.defaults, key);
    const node = verify(
      unverified,
      Object.assign(slot, { place, hint: () => typoHint(key, whole.defaults) }),
      problems,
    );
    if (node || slot.defaults !== undefined) entries.set(key, { place, node: node ?? settled(slot.defaults) });
    else if (shape.kind === "record") problems.lostNames.add(key);
    flawed ||= !node;
  });
  const verified = withEntries(source, entries, flawed);
  return shape.kind === "record" || hasAllKeys(verified, shape, whole, problems) ? verified : undefined;
}

function passesOwnChecks(node: List | Table, shape: Shape, whole: Whole, problems: Problems): boolean {
  if (!shape.refined) return true;
  const value = toValue(node);
  const issues = shape.schema.safeParse(value).error?.issues ?? [];
  for (const issue of node.flawed ? [] : issues) {
    const [key] = issue.path as (string | number)[];
    const inner = key === undefined ? undefined : childOf(node, key)?.node.place;
    const label = typeof key === "string" ? key : whole.label;
    problems.add(inner ?? whole.place ?? node.place, explainIssue(issue, shape, label, value));
  }
  return issues.length === 0;
}

/**
 * Checks what shows only once all layers are merged: missing keys, and a schema's checks across keys or items.
 * A part that fails gives way to its default, if it has one, so that the rest can still be checked.
 */
export function verify(node: Node, whole: Whole, problems: Problems): Node | undefined {
  if (node.kind === "scalar" || node.kind === "settled") return node;
  const shape = optionFor(node.kind, whole.shape);
  let verified: List | Table | undefined;
  if (node.kind === "list" && shape?.kind === "list") verified = verifyList(node, shape, whole.label, problems);
  else if (node.kind === "table" && shape && isMappingShape(shape))
    verified = verifyTable(node, shape, whole, problems);
  else problems.add(node.place, `${whole.label} must be ${expected(whole.shape)}.`);
  for (const own of shape === whole.shape ? [shape] : [shape, whole.shape]) {
    if (verified && own && !passesOwnChecks(verified, own, whole, problems)) return undefined;
  }
  return verified;
}
