import { type DataPath, isMapping, type Value } from "../diagnostics/data.js";
import type { Place } from "./place.js";

/** One word, number or piece of text. Until a schema has been asked, its value is its text, or null. */
export interface Scalar {
  readonly kind: "scalar";
  readonly value: string | number | boolean | null;
  readonly text: string;
  readonly place?: Place;
}

interface Container {
  readonly place?: Place;
  /** It lost a part to an error that has been reported, so it is no news that something is missing from it. */
  readonly flawed?: boolean;
}

export interface List extends Container {
  readonly kind: "list";
  readonly items: readonly Node[];
}

export interface Entry {
  readonly node: Node;
  /** Of the key. */
  readonly place?: Place;
  /** It came through `<<`, and gives way to a key that is written out. */
  readonly inherited?: boolean;
}

export interface Table extends Container {
  readonly kind: "table";
  readonly entries: ReadonlyMap<string, Entry>;
}

/** Data that is known to be valid, such as a default. It is shared, and opened only where something changes. */
export interface Settled {
  readonly kind: "settled";
  readonly value: unknown;
  readonly place?: undefined;
}

/** Data that remembers where it was written. */
export type Node = Scalar | List | Table | Settled;

export function settled(value: unknown): Settled {
  return { kind: "settled", value };
}

export function scalar(value: Scalar["value"], place?: Place): Scalar {
  return { kind: "scalar", value, text: String(value), place };
}

export function table(children: Readonly<Record<string, Node | undefined>>, place?: Place): Table {
  const entries = new Map<string, Entry>();
  for (const [key, node] of Object.entries(children)) if (node) entries.set(key, { node });
  return { kind: "table", entries, place };
}

export function isNull(node: Node): boolean {
  return node.kind === "scalar" && node.value === null;
}

/** Whether nothing at all was written after the colon. */
export function isBlank(node: Node): boolean {
  return node.kind === "scalar" && node.value === null && node.text === "";
}

function wrap(value: unknown, inner: (value: unknown) => Node, place?: Place): Scalar | List | Table {
  if (Array.isArray(value)) return { kind: "list", items: value.map(inner), place };
  if (!isMapping(value)) return scalar((value ?? null) as Scalar["value"], place);
  const entries = new Map<string, Entry>();
  for (const key of Object.keys(value))
    if (value[key] !== undefined) entries.set(key, { node: inner(value[key]), place });
  return { kind: "table", entries, place };
}

/** A value as if it had been typed at `place`, to be checked like any other input. */
export function fromValue(value: unknown, place: Place): Node {
  return wrap(value, (child) => fromValue(child, place), place);
}

export function open(node: Node): Scalar | List | Table {
  return node.kind === "settled" ? wrap(node.value, settled) : node;
}

export function toValue(node: Node): Value {
  if (node.kind === "list") return node.items.map(toValue);
  if (node.kind !== "table") return node.value as Value;
  const mapping: Record<string, Value> = {};
  node.entries.forEach((entry, key) => {
    const value = toValue(entry.node);
    // Assigning to this key would set the prototype.
    if (key === "__proto__")
      Object.defineProperty(mapping, key, { value, enumerable: true, writable: true, configurable: true });
    else mapping[key] = value;
  });
  return mapping;
}

/** A long text counts as several values, since each copy of it has to be read. */
const CHARACTERS_A_VALUE = 32;
const sizes = new WeakMap<Node, number>();

/** How many values a node holds, a shared one counted each time that it appears. */
export function sizeOf(node: Node): number {
  if (node.kind === "settled") return 1;
  if (node.kind === "scalar") return 1 + Math.floor(node.text.length / CHARACTERS_A_VALUE);
  let size = sizes.get(node) ?? 0;
  if (size > 0) return size;
  if (node.kind === "list") for (const item of node.items) size += sizeOf(item);
  else
    for (const [key, entry] of node.entries) size += Math.floor(key.length / CHARACTERS_A_VALUE) + sizeOf(entry.node);
  sizes.set(node, size + 1);
  return size + 1;
}

export function childOf(parent: Node | undefined, key: string | number): Entry | undefined {
  if (parent?.kind === "settled" && isMapping(parent.value)) {
    const value = Object.hasOwn(parent.value, key) ? parent.value[key] : undefined;
    return value === undefined ? undefined : { node: settled(value) };
  }
  const node = parent && open(parent);
  if (node?.kind === "table") return node.entries.get(String(key));
  const item = node?.kind === "list" ? node.items[Number(key)] : undefined;
  return item && { node: item };
}

export function withEntries({ place, flawed }: Table, entries: Table["entries"], lostSome = false): Table {
  return { kind: "table", entries, place, flawed: flawed || lostSome };
}

/** A copy with one key set, or taken out. */
export function withChild(parent: Table, key: string, node: Node | undefined): Table {
  const entries = new Map(parent.entries);
  if (node) entries.set(key, { place: entries.get(key)?.place, node });
  else entries.delete(key);
  return withEntries(parent, entries);
}

/** A copy in which the node at `path` has been changed. Mappings are made where the path leads to none. */
export function changeAt(
  root: Node | undefined,
  path: DataPath,
  change: (old: Node | undefined) => Node | undefined,
): Node | undefined {
  if (path.length === 0) return change(root);
  const [key, ...rest] = path;
  const parent = root && open(root);
  const child = changeAt(childOf(parent, key)?.node, rest, change);
  if (parent?.kind === "list")
    return { ...parent, items: parent.items.toSpliced(Number(key), 1, ...(child ? [child] : [])) };
  if (parent?.kind === "table") return withChild(parent, String(key), child);
  return child ? withChild(table({}, child.place), String(key), child) : root;
}

function isTable(node: Node): boolean {
  return node.kind === "table" || (node.kind === "settled" && isMapping(node.value));
}

/** Lays each node over those before it: mappings merge, lists and scalars replace, and null removes. */
export function layOver(layers: readonly Node[]): Node | undefined {
  const top = layers[layers.length - 1];
  if (!top || isNull(top)) return undefined;
  const merging = layers.slice(layers.findLastIndex((layer) => !isTable(layer)) + 1);
  if (merging.length === 0 || (merging.length === 1 && top.kind === "settled")) return top;
  const tables = merging.map(open) as Table[];
  const stacks = new Map<string, Entry[]>();
  for (const { entries } of tables) {
    for (const [key, entry] of entries) {
      const stack = stacks.get(key);
      if (stack) stack.push(entry);
      else stacks.set(key, [entry]);
    }
  }
  const entries = new Map<string, Entry>();
  for (const [key, stack] of stacks) {
    const node = layOver(stack.map((entry) => entry.node));
    if (node) entries.set(key, { node, place: stack[stack.length - 1].place });
  }
  return { kind: "table", entries, place: top.place, flawed: tables.some((layer) => layer.flawed) };
}
