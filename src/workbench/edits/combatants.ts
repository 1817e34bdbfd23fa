import type { Value } from "../../diagnostics/data.js";
import { InputError } from "../../diagnostics/problem.js";
import { loosely } from "../../diagnostics/words.js";
import { parseScenario } from "../../scenario/read.js";
import type { Subject } from "../../scenario/subject.js";
import { systemOf } from "../../systems/registry.js";
import { combatantNames, fightNames, findCombatant, type Group, groupsOf } from "../engine/groups.js";
import { readFiles, subjectIn } from "../engine/reading.js";
import { type Files, withText } from "../files.js";
import { withItem, withItemsOnLines, withItemTwice, withListAround, withoutItem } from "../yaml/edit.js";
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
const LONGEST_LINE = 100;

/** "Goblin", then "Goblin B": "Goblin 2" is what a replay calls the second of a `count`. */
function freeName(subject: Subject, wanted: string): string {
  const taken = new Set(combatantNames(subject).map(loosely));
  const stem = wanted.replace(/ [B-Z]\d*$/, "");
  let name = wanted;
  for (let copy = 0; taken.has(loosely(name)); copy++) {
    name = `${stem} ${String.fromCharCode("B".charCodeAt(0) + (copy % 25))}${copy < 25 ? "" : Math.floor(copy / 25) + 1}`;
  }
  return name;
}

/** Throws unless the files play, with `count` more combatants. */
async function checked(files: Files, before: Subject, count: number): Promise<Files> {
  const after = await subjectIn(files);
  if (combatantNames(after).length !== combatantNames(before).length + count) throw new LayoutError();
  return files;
}

/** A side of one combatant may be written with no list around it. */
function withRoom(text: string, subject: Subject, group: Group): string {
  const { keys, form } = findGroup(text, subject, group);
  return form === "single" ? withListAround(text, keys) : text;
}

function withSheet(files: Files, subject: Subject, group: Group, sheet: NewSheet): Added {
  const text = withRoom(files[0].text, subject, group);
  const { keys, form } = findGroup(text, subject, group);
  const { name: wanted, ...rest } = sheet;
  const name = freeName(subject, wanted);
  const source = spell(form === "list" ? { name, ...rest } : rest);
  const edited = withItem(text, keys, source, form === "list" ? {} : { name });
  const place = [...keys, form === "list" ? group.sheets.length : name];
  return {
    files: withText(files, source.length > LONGEST_LINE ? withItemsOnLines(edited, place) : edited),
    combatant: name,
  };
}

/** With no sheet it is blank or, in a game that needs more than a name, like the first that `init` writes. */
async function addCombatant(files: Files, index: number, sheet: NewSheet | undefined, fight?: string): Promise<Added> {
  const subject = await subjectIn(files);
  const add = (one: NewSheet): Added => withSheet(files, subject, groupsOf(subject)[index], { ...one, fight });
  let added = add(sheet ?? { name: NEW_NAME });
  if (!sheet && !(await readFiles(added.files)).subject) {
    const [first] = groupsOf(await parseScenario(systemOf(subject).starter))[0].sheets;
    added = add({ ...first, name: NEW_NAME });
  }
  await checked(added.files, subject, 1);
  return added;
}

/** With no sheets, a blank one. With no `fight`, they are in all. Gives the name of the last. */
export async function addCombatants(
  files: Files,
  group: number,
  sheets: readonly NewSheet[],
  fight?: string,
): Promise<Added> {
  let added = await addCombatant(files, group, sheets[0], fight);
  for (const sheet of sheets.slice(1)) added = await addCombatant(added.files, group, sheet, fight);
  return added;
}

export async function copyCombatant(files: Files, original: string): Promise<Added> {
  const subject = await subjectIn(files);
  const { group, index } = findCombatant(subject, original);
  const name = freeName(subject, original);
  const roomy = withRoom(files[0].text, subject, group);
  const text = withItemTwice(roomy, findSheet(roomy, subject, group, index).keys, name);
  const copy = findSheet(text, subject, group, index + 1);
  const named = copy.isKeyed && !hasOwnName(copy) ? text : withName(text, copy, name);
  return { files: await checked(withText(files, named), subject, 1), combatant: name };
}

export async function removeCombatant(files: Files, name: string): Promise<{ files: Files; note: string }> {
  const subject = await subjectIn(files);
  const { group, index } = findCombatant(subject, name);
  if (group.sheets.length === 1) throw new InputError(`${name} is all that its side has. Add another combatant first.`);
  const [alone] = fightNames(subject).filter((fight) =>
    group.sheets.every((sheet) => sheet.name === name || !(sheet.fight?.includes(fight) ?? true)),
  );
  if (alone !== undefined)
    throw new InputError(
      `${name} is all that its side has in ${alone}. Add another combatant there first, or remove that fight.`,
    );
  const text = withoutItem(files[0].text, findSheet(files[0].text, subject, group, index).keys);
  const unexpected = withExpectations(text, subject, (metric) => (metric.combatant === name ? undefined : metric.name));
  const edited = await checked(await withoutReferences(withText(files, unexpected), [name]), subject, -1);
  const others = edited[0].text === text ? "" : ", and so was each entry that named it";
  return { files: edited, note: `${name} was removed${others}.` };
}
