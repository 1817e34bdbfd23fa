// New scenarios that are made of the open one: a duel of a roster's, and a roster of a fight's combatants.
import { InputError } from "../../diagnostics/problem.js";
import type { Roster, Scenario } from "../../scenario/scenario.js";
import { withSettings } from "../../scenario/settings.js";
import { pair, type Subject, sheetsOf } from "../../scenario/subject.js";
import { toYaml } from "../../scenario/write.js";
import { systemOf } from "../../systems/registry.js";
import { renameSide } from "../edits/rename.js";
import { type Files, oneFile } from "../files.js";
import type { Duel } from "./duel-table.js";
import { findCombatant, groupsOf } from "./groups.js";
import { subjectIn } from "./reading.js";

function filesOf({ baseline, ...subject }: Subject): Files {
  return oneFile(subject.name, toYaml({ ...subject, description: "", expect: [] }));
}

/** It keeps the pair's own seed, so its trials are those that `replay --pair` shows. */
export async function duelFiles({ files, duel }: { files: Files; duel: Duel }): Promise<Files> {
  const roster = withSettings({ ...(await subjectIn(files)), expect: [] }, duel.settings) as Roster;
  const [row, column] = duel.names.map((name) => findCombatant(roster, name).index);
  const scenario = pair(roster, row, column);
  let made = filesOf(scenario);
  for (const [side, { combatants }] of scenario.sides.entries()) {
    try {
      made = await renameSide(made, side, combatants[0].name);
    } catch (error) {
      // A build may have a name that a side may not.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return made;
}

/** Whatever rests on there being sides, or several fights, is left out. */
export async function rosterFiles(files: Files): Promise<Files> {
  const scenario = (await subjectIn(files)) as Scenario;
  const { sides, fights, field, ...shared } = scenario;
  const names = groupsOf(scenario).flatMap(({ name, sheets }) => [name, ...sheets.map((sheet) => sheet.name)]);
  const kept = Object.entries(field).filter(([, value]) =>
    names.every((name) => !JSON.stringify(value ?? null).includes(JSON.stringify(name))),
  );
  return filesOf({
    ...shared,
    name: `${scenario.name}, as a roster`,
    field: { ...systemOf(scenario).fieldDefaults, ...Object.fromEntries(kept) },
    combatants: sheetsOf(scenario).map(({ sheet: { fight, arrives, ...sheet } }) => sheet),
  });
}
