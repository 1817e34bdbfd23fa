// Edits of YAML text that leave all else as it was typed. Keys are spelled as the text spells them.

import type { DataPath } from "../../diagnostics/data.js";
import { insertItem, lastShortEntry, removeAnchor, removeItem, replaceValue, wrapInList } from "./layout.js";
import { childOf, copyOf, LayoutError, lastLineEnd, type Part, parseParts, partAt, partsIn, spell } from "./parts.js";
import { type Parsed, unshared } from "./sharing.js";
import { columnOf, indented, insertion, lineEnd, newLineAt, type Splice, spliced } from "./splices.js";

function partOf({ root }: Parsed, keys: DataPath): Part {
  const part = partAt(root, keys);
  if (!part) throw new LayoutError();
  return part;
}

/** The part itself, and not one that its map inherits. */
function ownPart(parsed: Parsed, keys: DataPath): Part {
  const part = partOf(parsed, keys);
  if (part.parent !== partOf(parsed, keys.slice(0, -1))) throw new LayoutError();
  return part;
}

function inBraces(keys: DataPath, source: string): string {
  return keys.reduceRight<string>((inner, key) => `{ ${spell(key)}: ${inner} }`, source);
}

/** In a block, each map but the innermost is a block too. */
function newEntry([key, ...rest]: DataPath, source: string, isBlock: boolean): string {
  if (!isBlock || rest.length <= 1) return `${spell(key)}: ${inBraces(rest, source)}`;
  return `${spell(key)}:${indented(`\n${newEntry(rest, source, true)}`, 2)}`;
}

function put(text: string, part: Part, keys: DataPath, source: string): Splice[] {
  if (keys.length === 0 || part.kind === "scalar") return replaceValue(text, part, inBraces(keys, source));
  const child = childOf(part, keys[0]);
  if (child?.parent === part) return put(text, child, keys.slice(1), source);
  if (part.kind !== "map") throw new LayoutError();
  const entry = indented(newEntry(keys, source, part.isBlock), columnOf(text, part.from));
  return insertItem(text, part, lastShortEntry(text, part), entry);
}

/** Writes `source`, which is YAML of one line, at `keys`. Maps are made where the keys lead to none. */
export function withValue(original: string, keys: DataPath, source: string): string {
  const { text, root } = unshared(original, keys, true);
  return spliced(text, put(text, root, keys, source));
}

/** Writes at `keys` a part of another text, laid out as it is there. */
export function withPart(original: string, keys: DataPath, other: string, part: Part): string {
  const parsed = unshared(withValue(original, keys, copyOf(other, part)), keys, true);
  const { text } = parsed;
  const place = partOf(parsed, keys);
  if (!part.isBlock || !place.parent?.isBlock) return text;
  const shift = columnOf(text, place.start) - columnOf(other, part.start);
  const insert = indented(other.slice(part.head, lastLineEnd(other, part)), shift);
  return spliced(text, [{ from: place.head, to: lastLineEnd(text, place), insert }]);
}

export function withoutItem(original: string, keys: DataPath): string {
  const parsed = unshared(original, keys, true);
  return spliced(parsed.text, removeItem(parsed.text, ownPart(parsed, keys)));
}

export function withKeyRenamed(original: string, keys: DataPath, name: string): string {
  const parsed = unshared(original, keys, false);
  const { start, key } = ownPart(parsed, keys);
  return spliced(parsed.text, [{ from: start, to: key?.end ?? start, insert: spell(name) }]);
}

/** Adds an item to the list at `keys`, or with `name` an entry to the map. By default it goes last. */
export function withItem(
  original: string,
  keys: DataPath,
  source: string,
  at: { index?: number; name?: string },
): string {
  const parsed = unshared(original, [...keys, at.name ?? Number.POSITIVE_INFINITY], false);
  const parent = partOf(parsed, keys);
  const lead = at.name !== undefined ? `${spell(at.name)}: ` : parent.isBlock ? "- " : "";
  const after = parent.items[(at.index ?? parent.items.length) - 1];
  return spliced(parsed.text, insertItem(parsed.text, parent, after, lead + source));
}

/** Repeats an item after itself, with its comments. An entry's copy has the key `name`. */
export function withItemTwice(original: string, keys: DataPath, name: string): string {
  const parsed = unshared(original, [...keys.slice(0, -1), typeof keys.at(-1) === "string" ? name : -1], false);
  const { text } = parsed;
  const item = partOf(parsed, keys);
  const parent = partOf(parsed, keys.slice(0, -1));
  if (item.parent !== parent) return withItem(text, keys.slice(0, -1), copyOf(text, item), { name });
  const rekey = item.key ? [{ from: item.start, to: item.key.end, insert: spell(name) }] : [];
  const splices = [...rekey, ...partsIn(item).flatMap((part) => removeAnchor(text, part))];
  const copy = spliced(text.slice(0, parent.isBlock ? lastLineEnd(text, item) : item.end), splices).slice(item.start);
  return spliced(text, insertItem(text, parent, item, copy));
}

/** Makes what lies at `keys` the only item of a list. */
export function withListAround(original: string, keys: DataPath): string {
  const parsed = unshared(original, keys, false);
  const part = partOf(parsed, keys);
  if (!part.isBlock || !part.anchor) return spliced(parsed.text, wrapInList(parsed.text, part));
  // A block's anchor would pass to the list.
  const freed = unshared(parsed.text, keys, true);
  return withListAround(spliced(freed.text, removeAnchor(freed.text, partOf(freed, keys))), keys);
}

/** Gives each item of a list or a map in brackets a line of its own, unless that itself stands between brackets. */
export function withItemsOnLines(text: string, keys: DataPath): string {
  const part = partOf({ text, root: parseParts(text) }, keys);
  if (!part.parent?.isBlock) return text;
  const lines = part.items.map((item) => `${item.key ? `${spell(item.key.name)}:` : "-"} ${copyOf(text, item)}`);
  const first = { from: part.head, to: part.end, insert: part.key ? "" : ` ${lines.shift()}` };
  const rest = lines.map((line) => `${newLineAt(text, part.start)}  ${line}`);
  return spliced(text, [first, insertion(lineEnd(text, part.end), rest.join(""))]);
}
