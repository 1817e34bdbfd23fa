import type { Value } from "../../diagnostics/data.js";
import { InputError } from "../../diagnostics/problem.js";
import { loosely } from "../../diagnostics/words.js";
import { parseScenario } from "../../scenario/read.js";
import type { Scenario } from "../../scenario/scenario.js";
import { systemOf } from "../../systems/registry.js";
import { combatantNames, findCombatant, type Group, groupsOf } from "../engine/groups.js";
import { readFiles, scenarioIn } from "../engine/reading.js";
import { type Files, withText } from "../files.js";
import { withItem, withItemTwice, withListAround, withoutItem } from "../yaml/edit.js";
import { LayoutError, spell } from "../yaml/parts.js";
import { findGroup, findSheet } from "./locate.js";
import { withExpectations, withoutReferences } from "./references.js";
import { hasOwnName, withName } from "./rename.js";

/** A combatant's keys, as they are to be written. Its name is made unique. */
export type NewSheet = { readonly name: string; readonly [key: string]: Value | undefined };

export interface Added {
  readonly files: Files;
  readonly combatant: string;
}

const NEW_NAME = "Newcomer";

/** "Goblin", then "Goblin B": "Goblin 2" is what a replay calls the second of a `count`. */
function freeName(scenario: Scenario, wanted: string): string {
  const taken = new Set(combatantNames(scenario).map(loosely));
  const stem = wanted.replace(/ [B-Z]\d*$/, "");
  let name = wanted;
  for (let copy = 0; taken.has(loosely(name)); copy++) {
    name = `${stem} ${String.fromCharCode("B".charCodeAt(0) + (copy % 25))}${copy < 25 ? "" : Math.floor(copy / 25) + 1}`;
  }
  return name;
}

/** Throws unless the files play, with `count` more combatants. */
async function checked(files: Files, before: Scenario, count: number): Promise<Files> {
  const after = await scenarioIn(files);
  if (combatantNames(after).length !== combatantNames(before).length + count) throw new LayoutError();
  return files;
}

/** A side of one combatant may be written with no list around it. */
function withRoom(text: string, scenario: Scenario, group: Group): string {
  const { keys, form } = findGroup(text, scenario, group);
  return form === "single" ? withListAround(text, keys) : text;
}

function withSheet(files: Files, scenario: Scenario, group: Group, sheet: NewSheet): Added {
  const text = withRoom(files[0].text, scenario, group);
  const { keys, form } = findGroup(text, scenario, group);
  const { name: wanted, ...rest } = sheet;
  const name = freeName(scenario, wanted);
  const edited =
    form === "list" ? withItem(text, keys, spell({ name, ...rest }), {}) : withItem(text, keys, spell(rest), { name });
  return { files: withText(files, edited), combatant: name };
}

/** With no sheet it is blank or, in a game that needs more than a name, like the first that `init` writes. */
export async function addCombatant(files: Files, index: number, sheet?: NewSheet): Promise<Added> {
  const scenario = await scenarioIn(files);
  const group = groupsOf(scenario)[index];
  let added = withSheet(files, scenario, group, sheet ?? { name: NEW_NAME });
  if (!sheet && !(await readFiles(added.files)).scenario) {
    const [first] = groupsOf(await parseScenario(systemOf(scenario).starter))[0].sheets;
    added = withSheet(files, scenario, group, { ...first, name: NEW_NAME });
  }
  await checked(added.files, scenario, 1);
  return added;
}

export async function copyCombatant(files: Files, original: string): Promise<Added> {
  const scenario = await scenarioIn(files);
  const { group, index } = findCombatant(scenario, original);
  const name = freeName(scenario, original);
  const roomy = withRoom(files[0].text, scenario, group);
  const text = withItemTwice(roomy, findSheet(roomy, scenario, group, index).keys, name);
  const copy = findSheet(text, scenario, group, index + 1);
  const named = copy.isKeyed && !hasOwnName(copy) ? text : withName(text, copy, name);
  return { files: await checked(withText(files, named), scenario, 1), combatant: name };
}

export async function removeCombatant(files: Files, name: string): Promise<{ files: Files; note: string }> {
  const scenario = await scenarioIn(files);
  const { group, index } = findCombatant(scenario, name);
  if (group.sheets.length === 1) throw new InputError(`${name} is all that its side has. Add another combatant first.`);
  const text = withoutItem(files[0].text, findSheet(files[0].text, scenario, group, index).keys);
  const unexpected = withExpectations(text, scenario, (metric) =>
    metric.combatant === name ? undefined : metric.name,
  );
  const edited = await checked(await withoutReferences(withText(files, unexpected), name), scenario, -1);
  const others = edited[0].text === text ? "" : ", and so was each entry that named it";
  return { files: edited, note: `${name} was removed${others}.` };
}
