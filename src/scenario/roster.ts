import { readSubject } from "./draft.js";
import type { Overrides, Roster, Scenario, Setting, Source } from "./scenario.js";
import { withOverrides, withSettings } from "./settings.js";
import { pair } from "./subject.js";

export type { Roster };

/** Reads a file that has `roster` in place of `sides`. The paths of its combatants are `roster.NAME.…`. */
export async function readRoster(file: string, source: Source, overrides: Overrides = {}): Promise<Roster> {
  return withOverrides(await readSubject<Roster>(file, source, "roster", overrides.rules), overrides);
}

/** The fight of two of a roster's combatants, by their numbers, on sides named `row` and `column`. */
export function pairing(roster: Roster, row: number, column: number, settings: readonly Setting[] = []): Scenario {
  return pair(withSettings(roster, settings), row, column);
}
