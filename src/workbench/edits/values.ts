import { type DataPath, isMapping, isWithin, type Value } from "../../diagnostics/data.js";
import { InputError } from "../../diagnostics/problem.js";
import { loosely } from "../../diagnostics/words.js";
import { laterNames } from "../../kernel/ledger.js";
import { when } from "../../kernel/words.js";
import type { Setting } from "../../scenario/scenario.js";
import { parseSetting, withSettings } from "../../scenario/settings.js";
import type { Subject } from "../../scenario/subject.js";
import { ownersOf } from "../../scenario/subject.js";
import { describePath } from "../../scenario/values.js";
import { groupsOf } from "../engine/groups.js";
import { attempt, isSameFight, readFiles, subjectIn } from "../engine/reading.js";
import { type Files, withText } from "../files.js";
import { withItem, withItemsOnLines, withListAround, withoutItem, withPart, withValue } from "../yaml/edit.js";
import { LayoutError, type Part, parseParts, partAt, resolved, spell } from "../yaml/parts.js";
import { commonEnds } from "../yaml/splices.js";
import { type Found, find, findSheet, typedKeys, withSheetAsMap } from "./locate.js";

/** Where a value is written, or would be. The keys past the first `depth` are its own. */
interface Place extends Found {
  readonly text: string;
  readonly depth: number;
}

/** How many keys lead to a combatant or a fight, which a path gives by name and the text by number. */
const OWNER_DEPTHS = new Map<string | number, number>(Object.entries({ sides: 3, roster: 2, fights: 2 }));

/** Adds an item at the end of `rules` or `library`, which may so far be a single one, or missing. */
export function withLayer(text: string, key: "rules" | "library", source: string): string {
  const { keys, part } = find(text, [], [key]);
  const { kind, value } = part ? resolved(part) : { kind: "scalar", value: null };
  if (kind === "scalar" && value === null) return withValue(text, keys, `[${source}]`);
  return withItem(kind === "list" ? text : withListAround(text, keys), keys, source, {});
}

/** A rule goes where the scenario already sets it or else on top. Rule files stay as they are, since others share them. */
function rulePlace(text: string, keys: DataPath, onTop: boolean): Place {
  const { keys: base, part } = find(text, [], ["rules"]);
  const { kind, value, items } = part ? resolved(part) : { kind: "map", value: null, items: [] };
  if (kind !== "list" && value === null) return { text, depth: 0, ...find(text, [], keys) };
  const isMap = (layer: Part): boolean => resolved(layer).kind === "map";
  const sets = (layer: Part): boolean => isMap(layer) && partAt(layer, typedKeys(layer, keys.slice(1))) !== undefined;
  const index = onTop || !items.some(sets) ? items.length - 1 : items.findLastIndex(sets);
  if (index < 0 || !isMap(items[index])) return rulePlace(withLayer(text, "rules", "{}"), keys, true);
  return { text, depth: base.length, ...find(text, [...base, index], keys.slice(1)) };
}

/** The text that is given back may have been made ready for the value. */
function placeOf(original: string, subject: Subject, keys: DataPath, onTop = false): Place {
  if (keys[0] === "rules" && keys.length > 1) return rulePlace(original, keys, onTop);
  const group = groupsOf(subject).find((one) => one.keys.every((key, depth) => key === keys[depth]));
  if (!group) return { text: original, depth: 0, ...find(original, [], keys) };
  const [index, ...rest] = keys.slice(group.keys.length);
  const sheet = findSheet(original, subject, group, Number(index));
  let text = withSheetAsMap(original, sheet);
  // One with no name of its own is named after what it extends.
  if (rest[0] === "from" && !sheet.isKeyed && !find(text, sheet.keys, ["name"]).part) {
    text = withValue(text, [...sheet.keys, "name"], spell(group.sheets[Number(index)].name));
  }
  return { text, depth: sheet.keys.length, ...find(text, sheet.keys, rest) };
}

function isWord(part: Part, value: Value): boolean {
  return typeof value !== "object" && loosely(resolved(part).value ?? "") === loosely(String(value));
}

/** Only the items that differ are touched, so the list keeps its layout and its comments. */
function withItems({ text: original, keys }: Place, old: readonly Part[], values: readonly Value[]): string {
  const [head, tail] = commonEnds(old, values, isWord);
  const [oldEnd, newEnd] = [old.length - tail, values.length - tail];
  let text = original;
  for (let index = head; index < newEnd; index++) {
    const source = spell(values[index]);
    text = index < oldEnd ? withValue(text, [...keys, index], source) : withItem(text, keys, source, { index });
  }
  for (let index = oldEnd - 1; index >= newEnd; index--) text = withoutItem(text, [...keys, index]);
  return text;
}

export function written(text: string, subject: Subject, keys: DataPath, value: Value, onTop = false): string {
  // A mapping is merged into what is there.
  if (isMapping(value) && Object.keys(value).length > 0) {
    return Object.entries(value).reduce(
      (edited, [key, inner]) => written(edited, subject, [...keys, key], inner as Value, onTop),
      text,
    );
  }
  const place = placeOf(text, subject, keys, onTop);
  const isWords = Array.isArray(value) && value.length > 0 && value.every((item) => typeof item !== "object");
  if (isWords && place.part?.kind === "list") return withItems(place, place.part.items, value);
  const edited = withValue(place.text, place.keys, spell(value));
  return Array.isArray(value) && value.some(isMapping) ? withItemsOnLines(edited, place.keys) : edited;
}

/** Takes a key out, and with it each map that held nothing else. */
function removed(place: Place): string {
  if (!place.part) throw new LayoutError();
  let { length } = place.keys;
  const root = parseParts(place.text);
  while (length > place.depth + 1 && partAt(root, place.keys.slice(0, length - 1))?.items.length === 1) length--;
  return withoutItem(place.text, place.keys.slice(0, length));
}

/** A value as an earlier text has it, if that is otherwise than it would be written: not at all, or as a block. */
function restored(place: Place, was: Place): string {
  if (!was.part) return removed(place);
  if (!was.part.isBlock || place.part?.isBlock) throw new LayoutError();
  return withPart(place.text, place.keys, was.text, was.part);
}

/** The first of some ways to write a text that gives the expected fight. Nothing is written unchecked. */
async function firstThatPlays(files: Files, expected: Subject, ways: readonly (() => string)[]): Promise<Files> {
  for (const way of ways) {
    const text = attempt(way);
    if (text === undefined) continue;
    const edited = withText(files, text);
    const { subject } = await readFiles(edited);
    if (subject && isSameFight(subject, expected)) return edited;
  }
  throw new LayoutError();
}

/** An `expect` that a change leaves behind is no reason to refuse it. */
export function expectedAfter(subject: Subject, settings: readonly Setting[]): Subject {
  const setsExpect = settings.some(({ path }) => isWithin(path, "expect"));
  return withSettings(setsExpect ? subject : { ...subject, expect: [] }, settings);
}

/** Part of an entry that is marked `built_in` may pass for a whole one, and replace it, unless it has the mark too. */
function builtInMarks({ rules }: Subject, settings: readonly Setting[]): Setting[] {
  return laterNames(rules)
    .map(([key, name]) => `rules.${key}.${name}`)
    .filter((entry) => settings.some(({ path }) => isWithin(path, entry)))
    .map((entry) => ({ path: `${entry}.built_in`, value: true }));
}

/** First in the smallest way. Failing that, each list is written whole, and each rule on top of all rule files. */
function waysToWrite(
  text: string,
  subject: Subject,
  expected: Subject,
  settings: readonly Setting[],
): (() => string)[] {
  const write = (all: readonly Setting[], isBroad: boolean): string =>
    all.reduce((edited, { path, value }) => {
      const { keys } = describePath(subject, path);
      const parts = path.split(".");
      const own = keys.slice(OWNER_DEPTHS.get(keys[0]) ?? 0);
      const inList = own.findIndex((key) => typeof key === "number");
      if (!isBroad || inList < 0) return written(edited, subject, keys, value, isBroad);
      const list = describePath(expected, parts.slice(0, inList - own.length).join("."));
      return written(edited, subject, list.keys, list.value ?? null, true);
    }, text);
  const marked = [...settings, ...builtInMarks(subject, settings)];
  return [false, true].flatMap((isBroad) => [settings, marked].map((all) => () => write(all, isBroad)));
}

/** The files with settings written into the scenario's text. They then play as they did with `--set`. */
export async function withSettingsWritten(files: Files, settings: readonly Setting[]): Promise<Files> {
  const subject = await subjectIn(files);
  const expected = expectedAfter(subject, settings);
  return firstThatPlays(files, expected, waysToWrite(files[0].text, subject, expected, settings));
}

/** `5, 4, 3` in a box of hp is a list, which a `count` then follows. */
function hpList(subject: Subject, path: string, typed: string): Setting[] | undefined {
  const owner = ownersOf(subject).find((one) => path === `${one.path}.hp`);
  const read = (text: string): Value | undefined => attempt(() => parseSetting(`${path}=${text}`, subject).value);
  const value = owner && (read(typed) ?? read(`[${typed}]`));
  if (!owner || !Array.isArray(value)) return undefined;
  const count = { path: `${owner.path}.count`, value: value.length };
  return [{ path, value }, ...when(owner.sheet.count !== undefined && owner.sheet.count !== value.length, count)];
}

/**
 * What a control does. `typed` is as `--set` takes it. A value that goes back to what it is in an `earlier` text is
 * written as it is there, or not at all. The first of those differs from `files` by values alone.
 */
export async function setValue(files: Files, path: string, typed: string, earlier: readonly Files[]): Promise<Files> {
  const subject = await subjectIn(files);
  const settings = hpList(subject, path, typed) ?? [parseSetting(`${path}=${typed}`, subject)];
  const [setting] = settings;
  const expected = expectedAfter(subject, settings);
  if (isSameFight(expected, subject)) return files;
  const { text } = files[0];
  const { keys, value } = describePath(expected, setting.path);
  const restorations: (() => string)[] = [];
  for (const [index, old] of earlier.entries()) {
    const { subject: before } = await readFiles(old);
    if (before && index === 0 && isSameFight(before, expected)) return old;
    const info = before && attempt(() => describePath(before, setting.path));
    if (!before || !info || JSON.stringify(info.value) !== JSON.stringify(value)) continue;
    restorations.push(() => restored(placeOf(text, subject, keys), placeOf(old[0].text, before, info.keys)));
  }
  return firstThatPlays(files, expected, [...restorations, ...waysToWrite(text, subject, expected, settings)]);
}

/** Leaves a value to its default, or to what the combatant extends. */
export async function unsetValue(files: Files, path: string): Promise<Files> {
  const subject = await subjectIn(files);
  const place = placeOf(files[0].text, subject, describePath(subject, path).keys);
  const text = attempt(() => removed(place));
  if (text === undefined) throw new InputError("This is a default, or comes from elsewhere. Give it another value.");
  const edited = withText(files, text);
  await subjectIn(edited);
  return edited;
}
