// An edit changes only the place that it names. These rewrites, which change no meaning, make such a place its own.
import type { DataPath } from "../../diagnostics/data.js";
import { loosely } from "../../diagnostics/words.js";
import { insertItem, lastShortEntry, removeAnchor, replaceValue, wrapInMerge } from "./layout.js";
import { childOf, copyOf, entriesOf, LayoutError, MERGE, type Part, parseParts, partsIn, spell } from "./parts.js";
import { type Splice, spliced } from "./splices.js";

/** Text, and the parts that it has. */
export interface Parsed {
  readonly text: string;
  readonly root: Part;
}

/** Far more than any file needs, so that none can make the rewrites go round for ever. */
const MOST_REWRITES = 200;

function writeOut(text: string, map: Part, key: string): Splice[] {
  const entry = `${spell(key)}: ${copyOf(text, childOf(map, key) as Part)}`;
  return insertItem(text, map, lastShortEntry(text, map), entry);
}

function openAlias(text: string, alias: Part): Splice[] {
  if (!alias.target) throw new LayoutError();
  const merge = `{ ${MERGE}: ${copyOf(text, alias)} }`;
  return replaceValue(text, alias, alias.target.kind === "map" ? merge : copyOf(text, alias.target));
}

/** Gives an alias of a map the present value of one key for its own. Nothing if it has that key already. */
function keepKey(text: string, alias: Part, key: string): Splice[] {
  const merge = alias.parent?.kind === "list" ? alias.parent : alias;
  if (merge.key?.name !== MERGE) return openAlias(text, alias);
  const map = merge.parent as Part;
  const alike = entriesOf(map).filter((entry) => loosely(entry.key?.name ?? "") === loosely(key));
  return alike.some(({ parent }) => parent === map) ? [] : writeOut(text, map, alike[0].key?.name ?? key);
}

/** The first of some aliases takes over the value, and the anchor if others need it. */
function moveAnchor(text: string, part: Part, aliases: readonly Part[]): Splice[] {
  const anchor = aliases.length > 1 ? `&${part.anchor?.name} ` : "";
  const stays = aliases.length < part.aliases.length;
  return [...(stays ? [] : removeAnchor(text, part)), ...replaceValue(text, aliases[0], anchor + copyOf(text, part))];
}

/** Frees all that is inside a part from the aliases outside it. */
function release(text: string, part: Part): Splice[] {
  for (const inner of partsIn(part)) {
    const outside = inner.aliases.filter(({ from }) => from >= part.end);
    if (outside.length > 0) return moveAnchor(text, inner, outside);
  }
  return [];
}

function unshareKey(text: string, parent: Part, key: string | number): Splice[] {
  if (parent.kind === "alias") return openAlias(text, parent);
  // `[from: goblin]` holds a map with no braces.
  const isBare = parent.kind === "map" && !parent.isBlock && text[parent.from] !== "{";
  if (isBare) return replaceValue(text, parent, copyOf(text, parent));
  if (parent.aliases.length === 0) return [];
  if (parent.kind !== "map") return moveAnchor(text, parent, parent.aliases);
  if (!childOf(parent, key)) return wrapInMerge(text, parent);
  return parent.aliases.flatMap((alias) => keepKey(text, alias, String(key)));
}

function nextRewrite({ text, root }: Parsed, keys: DataPath, isReplaced: boolean): Splice[] {
  let part = root;
  for (const [depth, key] of keys.entries()) {
    const splices = unshareKey(text, part, key);
    const child = childOf(part, key);
    if (splices.length > 0 || !child) return splices;
    if (child.parent !== part) return depth < keys.length - 1 || !isReplaced ? writeOut(text, part, String(key)) : [];
    part = child;
  }
  return isReplaced ? release(text, part) : [];
}

/**
 * The same YAML, in which the maps and lists on the way to `keys` are written out, and no alias sees what lies there.
 * With `isReplaced`, no alias needs an anchor in that either.
 */
export function unshared(original: string, keys: DataPath, isReplaced: boolean): Parsed {
  let text = original;
  for (let count = 0; count < MOST_REWRITES; count++) {
    const parsed = { text, root: parseParts(text) };
    const splices = nextRewrite(parsed, keys, isReplaced);
    if (splices.length === 0) return parsed;
    text = spliced(text, splices);
  }
  throw new LayoutError();
}
