import { InputError } from "../../diagnostics/problem.js";
import { loosely } from "../../diagnostics/words.js";
import { when } from "../../kernel/words.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { Subject } from "../../scenario/subject.js";
import { combatantNames, findCombatant, groupsOf } from "../engine/groups.js";
import { subjectIn } from "../engine/reading.js";
import { type Files, withText } from "../files.js";
import { withKeyRenamed, withValue } from "../yaml/edit.js";
import { resolved, spell } from "../yaml/parts.js";
import { type Found, find, findGroup, findSheet, withSheetAsMap } from "./locate.js";
import { withExpectations, withReferencesRenamed } from "./references.js";

export function checkName(name: string, taken: readonly (string | undefined)[], kind: string): void {
  if (name === "") throw new InputError("Type a name.");
  if (taken.includes(name)) throw new InputError(`Another ${kind} is named "${name}".`);
}

/** A metric's name is its family, then its fight if it has one, then whose it is. */
export function withMetricsRenamed(
  text: string,
  subject: Subject,
  whose: "side" | "combatant" | "fight",
  old: string,
  name: string,
): string {
  const rename = (metric: MetricInfo): string => {
    const lead = [metric.family, ...when(whose !== "fight" && metric.fight !== undefined, metric.fight), ""].join(".");
    const isOwner = whose !== "side" || metric.combatant === undefined;
    const isNamed = isOwner && metric[whose] === old && metric.name.startsWith(lead + old);
    return isNamed ? lead + name + metric.name.slice((lead + old).length) : metric.name;
  };
  return withExpectations(text, subject, rename);
}

/** In a mapping by name, the key names a sheet that does not name itself. */
export function hasOwnName({ part }: Found): boolean {
  return part !== undefined && resolved(part).items.some(({ key }) => loosely(key?.name ?? "") === "name");
}

export function withName(original: string, sheet: Found, name: string): string {
  const text = withSheetAsMap(original, sheet);
  return withValue(text, find(text, sheet.keys, ["name"]).keys, spell(name));
}

export async function renameCombatant(files: Files, old: string, name: string): Promise<Files> {
  if (name === old) return files;
  const subject = await subjectIn(files);
  checkName(name, combatantNames(subject), "combatant");
  const { group, index } = findCombatant(subject, old);
  const text = withMetricsRenamed(files[0].text, subject, "combatant", old, name);
  const sheet = findSheet(text, subject, group, index);
  const isKey = sheet.isKeyed && !hasOwnName(sheet);
  const renamed = isKey ? withKeyRenamed(text, sheet.keys, name) : withName(text, sheet, name);
  return withReferencesRenamed(withText(files, renamed), old, name);
}

export async function renameSide(files: Files, index: number, name: string): Promise<Files> {
  const subject = await subjectIn(files);
  const groups = groupsOf(subject);
  const old = groups[index].name ?? name;
  if (name === old) return files;
  checkName(
    name,
    groups.map((group) => group.name),
    "side",
  );
  const text = withMetricsRenamed(files[0].text, subject, "side", old, name);
  const renamed = withKeyRenamed(text, findGroup(text, subject, groups[index]).keys, name);
  return withReferencesRenamed(withText(files, renamed), old, name);
}
