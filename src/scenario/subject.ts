import type { DataPath } from "../diagnostics/data.js";
import { type Combatant, listEntries } from "../kernel/contract.js";
import type { Roster, Scenario } from "./scenario.js";

/** The names of the two sides in every fight of a roster. */
const PAIRING_SIDES = ["row", "column"] as const;

export function isRoster(subject: Scenario | Roster): subject is Roster {
  return "combatants" in subject;
}

export interface ListedSheet {
  readonly sheet: Combatant;
  /** Where it lies in its Scenario or Roster. */
  readonly path: DataPath;
}

export function sheetsOf(subject: Scenario | Roster): ListedSheet[] {
  if (!isRoster(subject)) return listEntries(subject);
  return subject.combatants.map((sheet, index) => ({ sheet, path: ["combatants", index] }));
}

/** The fight of two of a roster's combatants, by their numbers. Against itself, a combatant meets a renamed copy. */
export function pair({ combatants, ...shared }: Roster, row: number, column: number): Scenario {
  const [first, second] = [combatants[row], combatants[column]];
  const rival = row === column ? { ...second, name: `${second.name} (mirror)` } : second;
  return {
    ...shared,
    name: `${first.name} vs ${rival.name}`,
    sides: [
      { name: PAIRING_SIDES[0], combatants: [first] },
      { name: PAIRING_SIDES[1], combatants: [rival] },
    ],
  };
}
