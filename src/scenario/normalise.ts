import { isMapping, valueAt } from "../diagnostics/data.js";
import { foldKeyword } from "../diagnostics/names.js";
import { InputError } from "../diagnostics/problem.js";
import { Words } from "../diagnostics/words.js";
import { type KeyAdvice, type KeyReader, knownKeys, respellKeys, withoutPaths } from "./known-keys.js";
import { clipped, Problems, placeWithin } from "./place.js";
import { readScalar } from "./scalars.js";
import {
  catalogueNamedAfter,
  expected,
  isFreeText,
  isMappingShape,
  isScalarShape,
  optionsOf,
  type Shape,
  type ShapeOf,
} from "./shape.js";
import { type Entry, isBlank, type List, type Node, type Scalar, type Table, table, withEntries } from "./tree.js";

/** A value's surroundings. */
export interface Slot {
  readonly shape: Shape;
  /** What it is called in messages: its key. */
  readonly label: string;
  /** What it will be laid over, whose names it may spell in other ways. */
  readonly defaults?: unknown;
  /** The catalogue beside it that it is easily taken for. */
  readonly lookalike?: string;
}

export function isValid(node: Node, slot: Slot): boolean {
  try {
    return normalise(node, slot, new Problems()) !== undefined;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

const defaultNames = new WeakMap<object, Words<string>>();

function namesIn(defaults: unknown): Words<string> | undefined {
  if (!isMapping(defaults)) return undefined;
  if (!defaultNames.has(defaults)) defaultNames.set(defaults, Words.of(Object.keys(defaults)));
  return defaultNames.get(defaults);
}

export function innerShape(shape: ShapeOf<"object" | "record">, key: string): Shape | undefined {
  if (shape.kind === "record") return { ...shape.value, optional: true };
  return (
    shape.keys.get(key) ??
    (otherKey(shape, key) === key && shape.others ? { ...shape.others.shape(), optional: true } : undefined)
  );
}

/** The usual spelling of a key that an object does not list, if it takes it all the same. */
export function otherKey({ others }: ShapeOf<"object">, typed: string): string | undefined {
  const key = foldKeyword(typed);
  return others && key.startsWith(others.prefix) ? key : undefined;
}

function keysOf(source: Table, shape: ShapeOf<"object">): Words<string> {
  const { words, others } = shape;
  const more = others
    ? [...source.entries.keys()].flatMap((typed) => (!words.find(typed) && otherKey(shape, typed)) || [])
    : [];
  return more.length > 0 ? Words.of([...words.names, ...more]) : words;
}

export function innerSlot(shape: ShapeOf<"object" | "record">, defaults: unknown, key: string): Slot {
  return { shape: innerShape(shape, key) as Shape, label: clipped(key), defaults: valueAt(defaults, [key]) };
}

/** What an object's own shape can say about keys that it does not have. */
export function adviceFor(shape: ShapeOf<"object">, defaults: unknown, lookalike?: string): KeyAdvice {
  const holds = (key: string, typed: string): boolean => {
    const inner = innerSlot(shape, defaults, key);
    return (inner.shape.kind === "object" ? inner.shape.words : namesIn(inner.defaults))?.find(typed) !== undefined;
  };
  return {
    suits: (key, node) => !shape.keys.has(key) || isValid(node, innerSlot(shape, defaults, key)),
    homeOf(typed: string, node: Node): string | undefined {
      if (lookalike && node.kind === "table") return `under \`${lookalike}\``;
      const homes = [...shape.keys.keys()].filter((key) => holds(key, typed));
      return homes.length > 0 ? `under ${homes.map((key) => `\`${key}\``).join(" or ")}` : undefined;
    },
  };
}

function recordKeys(source: Table, shape: ShapeOf<"record">, { label, defaults }: Slot, problems: Problems): Table {
  const names = namesIn(defaults);
  const read: KeyReader = (typed) => {
    const name = names?.find(typed) ?? readScalar(typed, shape.key, `a key of ${label}`);
    return typeof name === "object" ? name : String(name);
  };
  return respellKeys(names ? withoutPaths(source, names, problems) : source, read, problems);
}

function normaliseTable(source: Table, shape: ShapeOf<"object" | "record">, slot: Slot, problems: Problems): Table {
  const keyed =
    shape.kind === "object"
      ? knownKeys(source, keysOf(source, shape), problems, adviceFor(shape, slot.defaults, slot.lookalike))
      : recordKeys(source, shape, slot, problems);
  const entries = new Map<string, Entry>();
  let flawed = false;
  for (const [key, { node: typed, place }] of keyed.entries) {
    const inner = innerSlot(shape, slot.defaults, key);
    // A section whose lines are all commented out changes nothing.
    if (shape.kind === "object" && isBlank(typed) && isMappingShape(inner.shape)) continue;
    const lookalike = shape.kind === "object" && typed.kind === "table" ? catalogueNamedAfter(shape, key) : undefined;
    const node = normalise(typed, lookalike ? { ...inner, lookalike } : inner, problems);
    if (node) entries.set(key, { node, place });
    else if (shape.kind === "record") problems.lostNames.add(key);
    flawed ||= !node;
  }
  return withEntries(keyed, entries, flawed);
}

export function itemSlot(shape: ShapeOf<"list">, index: number, label: string): Slot {
  const prefix = "an item of ";
  return { shape: shape.item(index), label: label.startsWith(prefix) ? label : prefix + label };
}

function normaliseList(source: List, shape: ShapeOf<"list">, label: string, problems: Problems): List {
  const items = source.items
    .map((item, index) => normalise(item, itemSlot(shape, index, label), problems))
    .filter((item) => item !== undefined);
  return { ...source, items, flawed: source.flawed || items.length < source.items.length };
}

/** One value where a list is meant is a list of one, and `sword, dagger` is a list of two. */
export function asList(node: Node, item?: Shape): List {
  if (node.kind === "list") return node;
  const mayHoldCommas = !item || isFreeText(item) || (item.kind === "number" && !item.whole);
  if (node.kind !== "scalar" || mayHoldCommas) {
    return { kind: "list", items: [node], place: node.place };
  }
  const items = Array.from(node.text.matchAll(/[^,\s][^,]*/g), ({ 0: part, index }): Scalar => {
    const text = part.trim();
    return {
      kind: "scalar",
      text,
      value: text,
      place: node.place && { ...node.place, offset: node.place.offset + index },
    };
  });
  return { kind: "list", items, place: node.place };
}

/** The option of a union that a list or a mapping was written for. One mapping may stand for a list of them. */
export function optionFor(kind: "list" | "table", shape: Shape): Shape | undefined {
  const options = optionsOf(shape);
  return (kind === "table" && options.find(isMappingShape)) || options.find((option) => option.kind === "list");
}

function normaliseNull(node: Scalar, { shape, label }: Slot, problems: Problems): Node | undefined {
  if (isBlank(node)) {
    if (isMappingShape(shape)) return table({}, node.place);
    problems.add(node.place, `${label} has no value. It must be ${expected(shape)}.`);
  } else if (shape.optional) {
    return node;
  } else {
    problems.add(node.place, `${label} cannot be null. It must be ${expected(shape)}.`);
  }
  return undefined;
}

function normaliseScalar(node: Scalar, slot: Slot, problems: Problems): Node | undefined {
  const { shape, label } = slot;
  const isName = isFreeText(shape) && /^null$/i.test(node.text) && (!shape.optional || node.text !== "null");
  if (node.value === null && !isName) return normaliseNull(node, slot, problems);
  const options = optionsOf(shape);
  const list = options.some(isScalarShape) ? undefined : options.find((option) => option.kind === "list");
  if (list) return normaliseList(asList(node, list.item(0)), list, label, problems);
  const value = readScalar(node.text, shape, label);
  if (typeof value !== "object") return { kind: "scalar", value, text: node.text, place: node.place };
  problems.add(node.place && placeWithin(node.place, node.text, value.offset ?? 0), value.message);
  return undefined;
}

/**
 * Brings what was typed to its usual spelling, and checks each key and each scalar. What is wrong is reported and left
 * out, so that the rest can still be checked. Missing keys are for `verify`, since another layer may supply them.
 */
export function normalise(node: Node, slot: Slot, problems: Problems): Node | undefined {
  if (node.kind === "settled") return node;
  if (node.kind === "scalar") return normaliseScalar(node, slot, problems);
  const shape = optionFor(node.kind, slot.shape);
  if (shape?.kind === "list") return normaliseList(asList(node), shape, slot.label, problems);
  if (shape && isMappingShape(shape) && node.kind === "table") return normaliseTable(node, shape, slot, problems);
  const found = node.kind === "list" ? "a list" : "a mapping";
  const hint = isFreeText(slot.shape) ? " Text that starts with a bracket goes in quotes." : "";
  problems.add(node.place, `${slot.label} must be ${expected(slot.shape)}, not ${found}.${hint}`);
  return undefined;
}
