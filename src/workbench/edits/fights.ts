import { InputError } from "../../diagnostics/problem.js";
import type { Combatant } from "../../kernel/contract.js";
import { joinWords } from "../../kernel/words.js";
import type { Subject } from "../../scenario/subject.js";
import { combatantNames, fightNames, type Group, groupsOf } from "../engine/groups.js";
import { subjectIn } from "../engine/reading.js";
import { type Files, withText } from "../files.js";
import { withItem, withItemsOnLines, withListAround, withoutItem, withValue } from "../yaml/edit.js";
import { resolved, spell } from "../yaml/parts.js";
import { type Added, addCombatants, type NewSheet } from "./combatants.js";
import { find, findSheet } from "./locate.js";
import { withExpectations, withoutReferences, withReferencesRenamed } from "./references.js";
import { checkName, withMetricsRenamed } from "./rename.js";
import { written } from "./values.js";

/** What a scenario's only fight is called once it has a second. */
const FIRST_FIGHT = "first";
const MOST_NAMED = 5;

function indexOf(subject: Subject, fight: string): number {
  const index = fightNames(subject).indexOf(fight);
  if (index < 0) throw new InputError(`There is no longer a fight named "${fight}".`);
  return index;
}

/** Says anew which fights each of a side is in. With none it goes, with undefined it is in all. */
function withCast(
  original: string,
  subject: Subject,
  group: Group,
  fightsOf: (sheet: Combatant) => readonly string[] | undefined,
): string {
  return group.sheets.reduceRight((text, sheet, index) => {
    const fights = fightsOf(sheet);
    if (JSON.stringify(fights) === JSON.stringify(sheet.fight)) return text;
    const { keys } = findSheet(text, subject, group, index);
    if (fights?.length === 0) return withoutItem(text, keys);
    if (!fights) return withoutItem(text, find(text, keys, ["fight"]).keys);
    return written(text, subject, [...group.keys, index, "fight"], fights.length === 1 ? fights[0] : fights);
  }, original);
}

function withFightListed(text: string, subject: Subject, name: string, index: number): string {
  const { keys, part } = find(text, [], ["fights"]);
  if (!subject.fights) return withItemsOnLines(withValue(text, keys, spell([{ name: FIRST_FIGHT }, { name }])), keys);
  const listed = part && resolved(part).kind === "list" ? text : withListAround(text, keys);
  return withItem(listed, keys, spell({ name }), { index });
}

/** A fight needs someone on the second side, so it comes with `sheets`. By default it follows the last. */
export async function addFight(
  files: Files,
  name: string,
  sheets: readonly NewSheet[],
  after?: string,
): Promise<Added> {
  const before = await subjectIn(files);
  const names = before.fights ? fightNames(before) : [FIRST_FIGHT];
  checkName(name, names, "fight");
  const index = after === undefined ? names.length : indexOf(before, after) + 1;
  const added = await addCombatants(files, 1, sheets);
  const subject = await subjectIn(added.files);
  const [party, foes] = groupsOf(subject);
  // Those who are beaten stay out, so they are not met again.
  let text = withCast(added.files[0].text, subject, foes, ({ name: own, fight }) =>
    combatantNames(before).includes(own) ? (fight ?? (names.length === 1 ? names : undefined)) : [name],
  );
  if (party.sheets.every(({ fight }) => fight)) {
    text = withCast(text, subject, party, ({ fight }) =>
      fight?.includes(names[index - 1]) ? [...fight, name] : fight,
    );
  }
  const edited = withText(added.files, withFightListed(text, subject, name, index));
  await subjectIn(edited);
  return { ...added, files: edited };
}

export async function renameFight(files: Files, old: string, name: string): Promise<Files> {
  if (name === old) return files;
  const subject = await subjectIn(files);
  checkName(name, fightNames(subject), "fight");
  const text = withMetricsRenamed(files[0].text, subject, "fight", old, name);
  const renamed = withValue(text, find(text, [], ["fights", indexOf(subject, old), "name"]).keys, spell(name));
  return withReferencesRenamed(withText(files, renamed), old, name);
}

/** Whoever is in no other goes with it. If one bare fight is left, the scenario is a single fight again. */
export async function removeFight(files: Files, name: string): Promise<{ files: Files; note: string }> {
  const subject = await subjectIn(files);
  const index = indexOf(subject, name);
  const rest = subject.fights?.toSpliced(index, 1) ?? [];
  if (rest.length === 0) throw new InputError(`${name} is the only fight.`);
  const isSingle =
    rest.length === 1 &&
    Object.keys(rest[0]).length === 1 &&
    !subject.expect.some(({ metric }) => metric.includes(`.${rest[0].name}`));
  const groups = groupsOf(subject);
  const gone = groups.flatMap(({ sheets }) =>
    sheets.flatMap((sheet) => (sheet.fight?.every((one) => one === name) ? sheet.name : [])),
  );
  let text = withExpectations(files[0].text, subject, (metric) =>
    metric.fight === name || gone.includes(metric.combatant ?? "") ? undefined : metric.name,
  );
  for (const group of groups) {
    text = withCast(text, subject, group, ({ fight }) => {
      const others = fight?.filter((one) => one !== name);
      return isSingle && others?.length ? undefined : others;
    });
  }
  text = withoutItem(text, find(text, [], isSingle ? ["fights"] : ["fights", index]).keys);
  const note = `${name} was removed${gone.length > 0 ? `, with ${joinWords(gone, MOST_NAMED)}` : ""}.`;
  return { files: await withoutReferences(withText(files, text), gone), note };
}
