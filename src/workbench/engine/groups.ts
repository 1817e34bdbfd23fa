import type { DataPath } from "../../diagnostics/data.js";
import { InputError } from "../../diagnostics/problem.js";
import type { Combatant } from "../../kernel/contract.js";
import type { Scenario } from "../../scenario/scenario.js";
import { isRoster, pair, type Subject } from "../../scenario/subject.js";

/** One list of combatants: a side, or all of a roster. */
export interface Group {
  /** A side's. */
  readonly name?: string;
  /** The way to it in a file. Joined by dots, they start the paths of its combatants. */
  readonly keys: DataPath;
  readonly sheets: readonly Combatant[];
}

export function groupsOf(subject: Subject): Group[] {
  if (isRoster(subject)) return [{ keys: ["roster"], sheets: subject.combatants }];
  return subject.sides.map(({ name, combatants }) => ({ name, keys: ["sides", name], sheets: combatants }));
}

export function sheetPath(group: Group, sheet: Combatant): string {
  return [...group.keys, sheet.name].join(".");
}

export function findCombatant(subject: Subject, name: string): { group: Group; index: number } {
  for (const group of groupsOf(subject)) {
    const index = group.sheets.findIndex((sheet) => sheet.name === name);
    if (index >= 0) return { group, index };
  }
  throw new InputError(`There is no longer a combatant named "${name}".`);
}

export function combatantNames(subject: Subject): string[] {
  return groupsOf(subject).flatMap(({ sheets }) => sheets.map(({ name }) => name));
}

export function fightNames({ fights = [] }: Subject): string[] {
  return fights.map(({ name }) => name);
}

/** One fight under these rules, for what only a compiled game can tell. Of a roster, a build against the next. */
export function sampleFight(subject: Subject, build = 0): Scenario {
  return isRoster(subject) ? pair(subject, build, (build + 1) % subject.combatants.length) : subject;
}
