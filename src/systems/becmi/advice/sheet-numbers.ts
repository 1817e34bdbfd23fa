import type { SheetNumber } from "../../../kernel/contract.js";
import { listEntries } from "../../../kernel/setup.js";
import type { Ability } from "../compile/stats.js";
import { Stats } from "../compile/stats.js";
import { named } from "../data/common.js";
import type { BecmiSetup } from "../data/sheet.js";

/** About one band of the table of modifiers. */
const ABILITY_STEP = 3;
const HP_STEP = 2;

export function sheetNumbers(setup: BecmiSetup, entry: number): SheetNumber[] {
  const stats = new Stats(listEntries(setup)[entry].sheet, setup.rules);
  const { hp, aac, morale, cover, shield, weapons = [], attack_bonus = 0, damage_bonus = 0 } = stats.sheet;
  const character = stats.characterClass !== undefined;
  const abilities: Ability[] = !character ? [] : hp === undefined ? ["str", "dex", "con"] : ["str", "dex"];
  // A stated AC would stop following the shield as the weapon in hand changes.
  const acVaries =
    shield && stats.statedAc() === undefined && weapons.some((name) => named(setup.rules.weapons, name)?.two_handed);
  const single = {
    level: character ? stats.level : undefined,
    ac: acVaries || aac !== undefined ? undefined : stats.armourClass(),
    aac,
    attack_bonus,
    damage_bonus,
    morale,
    cover,
  };
  return [
    ...abilities.map((name) => ({ path: `abilities.${name}`, value: stats.score(name), step: ABILITY_STEP })),
    ...(typeof hp === "number" ? [{ path: "hp", value: hp, step: HP_STEP }] : []),
    ...Object.entries(single).flatMap(([path, value]) => (value === undefined ? [] : [{ path, value, step: 1 }])),
  ];
}
