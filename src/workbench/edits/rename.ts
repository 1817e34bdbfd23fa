import { InputError } from "../../diagnostics/problem.js";
import { loosely } from "../../diagnostics/words.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { Scenario } from "../../scenario/scenario.js";
import { combatantNames, findCombatant, groupsOf } from "../engine/groups.js";
import { scenarioIn } from "../engine/reading.js";
import { type Files, withText } from "../files.js";
import { withKeyRenamed, withValue } from "../yaml/edit.js";
import { resolved, spell } from "../yaml/parts.js";
import { type Found, find, findGroup, findSheet, withSheetAsMap } from "./locate.js";
import { withExpectations, withReferencesRenamed } from "./references.js";

function checkName(name: string, taken: readonly (string | undefined)[], kind: string): void {
  if (name === "") throw new InputError("Type a name.");
  if (taken.includes(name)) throw new InputError(`Another ${kind} is named "${name}".`);
}

function withMetricsRenamed(
  text: string,
  scenario: Scenario,
  whose: "side" | "combatant",
  old: string,
  name: string,
): string {
  const rename = (metric: MetricInfo): string => {
    const start = `${metric.family}.${old}`;
    const owner = metric.combatant === undefined ? "side" : "combatant";
    const isNamed = owner === whose && metric[whose] === old && metric.name.startsWith(start);
    return isNamed ? `${metric.family}.${name}${metric.name.slice(start.length)}` : metric.name;
  };
  return withExpectations(text, scenario, rename);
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
  const scenario = await scenarioIn(files);
  checkName(name, combatantNames(scenario), "combatant");
  const { group, index } = findCombatant(scenario, old);
  const text = withMetricsRenamed(files[0].text, scenario, "combatant", old, name);
  const sheet = findSheet(text, scenario, group, index);
  const isKey = sheet.isKeyed && !hasOwnName(sheet);
  const renamed = isKey ? withKeyRenamed(text, sheet.keys, name) : withName(text, sheet, name);
  return withReferencesRenamed(withText(files, renamed), old, name);
}

export async function renameSide(files: Files, index: number, name: string): Promise<Files> {
  const scenario = await scenarioIn(files);
  const groups = groupsOf(scenario);
  const old = groups[index].name ?? name;
  if (name === old) return files;
  checkName(
    name,
    groups.map((group) => group.name),
    "side",
  );
  const text = withMetricsRenamed(files[0].text, scenario, "side", old, name);
  const renamed = withKeyRenamed(text, findGroup(text, scenario, groups[index]).keys, name);
  return withReferencesRenamed(withText(files, renamed), old, name);
}
