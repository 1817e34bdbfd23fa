// The reader takes keys in many spellings, and a list of combatants in several forms. This finds them as they are typed.
import type { DataPath } from "../../diagnostics/data.js";
import { loosely } from "../../diagnostics/words.js";
import { shapesOf } from "../../scenario/keys.js";
import type { Subject } from "../../scenario/subject.js";
import { systemOf } from "../../systems/registry.js";
import type { Group } from "../engine/groups.js";
import { withValue } from "../yaml/edit.js";
import { copyOf, entriesOf, LayoutError, type Part, parseParts, partAt, resolved } from "../yaml/parts.js";

function nameOf(entry: Part): string {
  return entry.key?.name ?? "";
}

/** An entry that the map writes wins over one that it inherits, and the exact spelling over another. */
function findEntry(map: Part, key: string): Part | undefined {
  const alike = entriesOf(map).filter((entry) => loosely(nameOf(entry)) === loosely(key));
  const rank = (entry: Part): number => 2 * Number(nameOf(entry).trim() === key) + Number(entry.parent === map);
  const own = alike.filter((entry) => entry.parent === map);
  return (own.length > 0 ? own : alike).sort((a, b) => rank(b) - rank(a))[0];
}

/** `keys` as the text under `start` spells them. From where it has none, they stay as they are. */
export function typedKeys(start: Part | undefined, keys: DataPath): DataPath {
  if (!start || keys.length === 0) return keys;
  const part = resolved(start);
  const [key, ...rest] = keys;
  if (part.kind === "list") {
    // Each side is sometimes typed as an item of a list.
    const index = typeof key === "number" ? key : part.items.findIndex((item) => findEntry(resolved(item), key));
    return [index, ...typedKeys(part.items[index], typeof key === "number" ? rest : keys)];
  }
  // One mapping may stand for a list of one.
  if (typeof key === "number") return key === 0 && part.kind === "map" ? typedKeys(part, rest) : keys;
  // A key may be a path: `stamina.rest: 3`.
  for (let length = keys.length; length > 0; length--) {
    const entry = findEntry(part, keys.slice(0, length).join("."));
    if (entry) return [nameOf(entry), ...typedKeys(entry, keys.slice(length))];
  }
  const heads = entriesOf(part).map((entry) => nameOf(entry).split(".")[0]);
  return [(rest.length > 0 && heads.find((head) => loosely(head) === loosely(key))) || key, ...rest];
}

/** A place in the text. */
export interface Found {
  readonly keys: DataPath;
  /** Undefined if nothing is written there. */
  readonly part?: Part;
}

/** `base` is spelled as the text spells it, and `keys` in the usual way. */
export function find(text: string, base: DataPath, keys: DataPath): Found {
  const root = parseParts(text);
  const all = [...base, ...typedKeys(partAt(root, base), keys)];
  return { keys: all, part: partAt(root, all) };
}

/** A side's combatants are a list, a mapping by name, or a single one. */
export function findGroup(text: string, subject: Subject, group: Group): Found & { form: "list" | "names" | "single" } {
  const found = find(text, [], group.keys);
  if (!found.part) throw new LayoutError();
  const { kind } = resolved(found.part);
  const { words } = shapesOf(systemOf(subject)).sheet;
  const isSheetKey = (entry: Part): boolean =>
    words.find(nameOf(entry)) !== undefined && resolved(entry).kind !== "map";
  const isNames = kind === "map" && !entriesOf(found.part).some(isSheetKey);
  return { ...found, form: kind === "list" ? "list" : isNames ? "names" : "single" };
}

export function findSheet(text: string, subject: Subject, group: Group, index: number): Found & { isKeyed: boolean } {
  const { keys, part, form } = findGroup(text, subject, group);
  if (form === "single") return { keys, part, isKeyed: false };
  const item = form === "list" ? resolved(part as Part).items[index] : entriesOf(part as Part)[index];
  return { keys: [...keys, form === "list" ? index : nameOf(item)], part: item, isKeyed: form === "names" };
}

/** A bare name stands for `{ from: name }`, which has room for other keys. */
export function withSheetAsMap(text: string, { keys, part }: Found): string {
  if (!part || resolved(part).kind !== "scalar") return text;
  return withValue(text, keys, resolved(part).value === null ? "{}" : `{ from: ${copyOf(text, resolved(part))} }`);
}
