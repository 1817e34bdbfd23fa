import { valueAt } from "../../../diagnostics/data.js";
import { listEntries, type Repertoire } from "../../../kernel/contract.js";
import { defencesOf } from "../compile/lines.js";
import { completeSheet, type Entry, type FullSheet, type Ide4Setup } from "../data/sheet.js";
import type { WeaponRule } from "../data/weapons.js";
import { ANY_METHOD, UNARMED } from "../terms.js";

const ALWAYS_USEFUL = [
  "stamina == 0",
  "stamina <= 1",
  "stamina >= 3",
  "stamina >= 5",
  "attack_series == 0",
  "attack_series >= 1",
  "attack_series >= 2",
  "distance == clinch",
  "distance <= close",
  "distance >= long",
  "can_attack",
  "not can_attack",
  "too_close",
  "too_far",
  "hit_chance < 0.3",
  "hit_chance >= 0.5",
  "heavy_wound",
  "target.heavy_wound",
  "target.can_attack",
  "not target.can_attack",
  "target.stamina <= 1",
  "target.attack_series >= 2",
  "defence_series == 0",
];

function when<T>(applies: boolean, ...items: T[]): T[] {
  return applies ? items : [];
}

/** Surrender and escape are left out: they end a side's chance of winning, which is what a search looks for. */
export function repertoire(setup: Ide4Setup, entry: number): Repertoire {
  const { rules, field } = setup;
  const entries = listEntries(setup);
  const { side, count } = entries[entry];
  const sheet = completeSheet(entries[entry].sheet, rules);
  const enemies = entries.filter((other) => other.side !== side);
  const foes = enemies.map((other) => completeSheet(other.sheet, rules));
  const wields = ({ weapons }: FullSheet, key: keyof WeaponRule): boolean =>
    weapons.some((name) => valueAt(rules.weapons, [name, key]));
  const parts = Object.keys(rules.weapons).filter((name) => sheet.weapons.includes(rules.weapons[name].part_of ?? ""));
  const sidearms = [
    ...parts,
    ...when(
      sheet.weapons.some((name) => name !== UNARMED),
      UNARMED,
    ),
  ];
  const hasAllies = count > 1 || setup.sides[side].combatants.length > 1;
  const facesMany = enemies.length > 1 || enemies[0].count > 1;
  const moves: Entry[] = [
    { do: "attack" },
    ...sidearms.map((name) => ({ do: "attack", with: name })),
    ...when(sidearms.length > 0, { do: "attack", with: ANY_METHOD }),
    ...when(sheet.energy > 0, { do: "attack", energy: 1 }, { do: "attack", energy: 3 }),
    ...when(facesMany, { do: "attack", target: "weakest" }),
    ...["knock_down", "disarm", "grab"].map((aim) => ({ do: "attack", aim })),
    ...defencesOf(rules).map((name) => ({ do: "defend", with: name })),
    ...when(sheet.shield || wields(sheet, "long"), { do: "hold" }),
    ...["close_in", "rush", "withdraw", "manoeuvre", "rest", "recover"].map((action) => ({ do: action })),
    { do: "manoeuvre", bonus: rules.advantage.manoeuvre === "reroll" ? "difficulty" : "reroll" },
    ...when<Entry>(sheet.weapons.length > 1, { do: "swap" }, ...sheet.weapons.map((to) => ({ do: "swap", to }))),
    ...when(hasAllies, { do: "help" }),
    ...when(field.cover_nearby && foes.some((foe) => wields(foe, "ranged")), { do: "take_cover" }),
    ...when(
      foes.some((foe) => foe.morale),
      { do: "intimidate" },
    ),
  ];
  const conditions = [
    ...ALWAYS_USEFUL,
    ...when(
      foes.some((foe) => foe.shield || wields(foe, "long")),
      "not target.holding",
    ),
    ...when(field.cover_nearby, "cover == 0"),
    ...when(facesMany, "surrounded", "outnumbered"),
  ];
  return { moves, conditions };
}
