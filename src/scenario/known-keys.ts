import { foldKeyword, nearestName, unknownName } from "../diagnostics/names.js";
import type { Words } from "../diagnostics/words.js";
import { clipped, type Problems, quoted } from "./place.js";
import { type Entry, type Node, type Table, withEntries } from "./tree.js";

/** A mapping's key in its usual spelling, or why it has none. */
export type KeyReader = (typed: string) => string | { readonly message: string };

/** What is known about the keys of one mapping, beyond their names. */
export interface KeyAdvice {
  /** Whether a value would do for a key. */
  readonly suits?: (key: string, node: Node) => boolean;
  /** Where a key that is unknown here belongs, if it has only lost its indentation: "under `stamina`". */
  readonly homeOf?: (typed: string, node: Node) => string | undefined;
}

/** Words that people reach for, which no count of edits would lead to the key. */
const SYNONYMS = new Map(
  Object.entries({
    when: ["if", "condition"],
    do: ["then", "action"],
    hp: ["hit_points", "health", "hits"],
    name: ["title"],
    count: ["number", "amount"],
    from: ["extends", "base"],
    trials: ["runs", "iterations", "simulations"],
    sides: ["teams"],
    rules: ["include"],
  }).flatMap(([key, synonyms]) => synonyms.map((synonym) => [synonym, key])),
);

/** Keys that start so hold anchors for the rest of a file, and are not read themselves. */
export function withoutAnchorKeys(file: Table): Table {
  return { ...file, entries: new Map([...file.entries].filter(([key]) => !/^(x-|\.)/i.test(key))) };
}

function repeated(key: string, typed: string): string {
  return `the key ${quoted(key)} is repeated, here as ${quoted(typed)}. Keep one of the two.`;
}

/** `stamina.rest: 3`, as a path is written, becomes `stamina: { rest: 3 }`. */
export function withoutPaths(source: Table, words: Words<string>, problems: Problems): Table {
  const paths = [...source.entries].filter(([typed]) => typed.includes(".") && words.find(typed) === undefined);
  if (paths.length === 0) return source;
  const entries = new Map(source.entries);
  const gathered = new Map<string, Map<string, Entry>>();
  for (const [typed, entry] of paths) {
    const [head, rest] = typed.split(/\.(.*)/s);
    const parent = entries.get(head) ?? {
      place: entry.place,
      node: { kind: "table", entries: new Map(), place: entry.place },
    };
    if (words.find(head) === undefined || parent.node.kind !== "table") continue;
    const inner = gathered.get(head) ?? new Map(parent.node.entries);
    if (inner.has(rest)) problems.add(entry.place, repeated(rest, typed));
    gathered.set(head, inner.set(rest, entry));
    entries.set(head, { ...parent, node: { ...parent.node, entries: inner } }).delete(typed);
  }
  return { ...source, entries };
}

export function respellKeys(source: Table, read: KeyReader, problems: Problems): Table {
  const entries = new Map<string, Entry>();
  let flawed = false;
  for (const [typed, entry] of source.entries) {
    const key = read(typed);
    const earlier = typeof key === "string" ? entries.get(key) : undefined;
    if (typeof key !== "string") {
      problems.add(entry.place, key.message);
      flawed = true;
    } else if (!earlier || (earlier.inherited && !entry.inherited)) {
      entries.set(key, entry);
    } else if (!entry.inherited) {
      problems.add(entry.place, repeated(key, typed));
    }
  }
  return withEntries(source, entries, flawed);
}

/**
 * The mapping with only known keys, in their usual spelling. A mistyped key is reported, and then stands for the one
 * that was meant if its value suits that, so that mistakes under it are found too.
 */
export function knownKeys(typed: Table, words: Words<string>, problems: Problems, advice: KeyAdvice = {}): Table {
  if ([...typed.entries.keys()].every((key) => words.find(key) === key)) return typed;
  const source = withoutPaths(typed, words, problems);
  let taken: Set<string | undefined> | undefined;
  const readUnknown: KeyReader = (key) => {
    const { node, place } = source.entries.get(key) as Entry;
    const home = advice.homeOf?.(key, node);
    if (home) return { message: `the key ${quoted(key)} belongs ${home}. Check its place and its indentation.` };
    const names = [...new Set(words.names.map((name) => words.find(name) ?? name))];
    const [head] = key.split(".");
    const meant = words.find(SYNONYMS.get(foldKeyword(key)) ?? "") ?? nearestName(head, names);
    if (meant === undefined) return { message: unknownName("key", clipped(key), names) };
    const message = `unknown key ${quoted(head)}. Did you mean "${meant}"?`;
    taken ??= new Set(Array.from(source.entries.keys(), (other) => words.find(other)));
    if (taken.has(meant) || head !== key || advice.suits?.(meant, node) === false) return { message };
    problems.add(place, message);
    taken.add(meant);
    return meant;
  };
  return respellKeys(source, (key) => words.find(key) ?? readUnknown(key), problems);
}
