import { z } from "zod";
import { traitList } from "../../../kernel/common-rules.js";
import { catalogue } from "../../../kernel/ledger.js";
import { dice, keyword, whole } from "../../../kernel/schemas.js";
import { bonus, feet, fromCyclopedia } from "./common.js";

const weaponSchema = z.strictObject({
  damage: dice().describe("What a hit deals."),
  attack_bonus: bonus().describe("Added to attack rolls with it.").optional(),
  two_handed: z.boolean().describe("No shield while it is held, and last under individual initiative.").optional(),
  range: z.array(feet()).length(3).describe("The ends of its short, medium and long range, in feet.").optional(),
  thrown: z.boolean().describe("It is thrown, and also serves in melee. Others with a range only shoot.").optional(),
  rate_of_fire: whole(1, 20).describe("Shots in a round; 1 unless given.").optional(),
  reload: z.boolean().describe("After a shot it takes a round to reload.").optional(),
  reload_strength: whole(1, 25).describe("The Strength with which it needs no round to reload.").optional(),
  set: z.boolean().describe("It can be set against a charge.").optional(),
  kind: keyword().describe("The kind of its damage, such as fire; `weapon` unless given.").optional(),
  traits: traitList("whoever uses it has"),
});

export type WeaponRule = z.infer<typeof weaponSchema>;

const SHORT_THROW = { range: [10, 20, 30], thrown: true };

const WEAPONS: Record<string, WeaponRule> = {
  unarmed: { damage: 1 },
  dagger: { damage: "1d4", ...SHORT_THROW },
  sword: { damage: "1d6" },
  two_handed_sword: { damage: "1d8", two_handed: true },
  club: { damage: "1d4" },
  torch: { damage: "1d4" },
  throwing_hammer: { damage: "1d4", ...SHORT_THROW },
  hand_axe: { damage: "1d6", ...SHORT_THROW },
  trident: { damage: "1d6", ...SHORT_THROW },
  mace: { damage: "1d6" },
  war_hammer: { damage: "1d6" },
  short_sword: { damage: "1d6" },
  staff: { damage: "1d6", two_handed: true },
  spear: { damage: "1d6", range: [20, 40, 60], thrown: true, set: true },
  javelin: { damage: "1d6", range: [30, 60, 90], thrown: true },
  normal_sword: { damage: "1d8" },
  bastard_sword: { damage: "1d6+1" },
  bastard_sword_two_handed: { damage: "1d8+1", two_handed: true },
  battle_axe: { damage: "1d8", two_handed: true },
  halberd: { damage: "1d10", two_handed: true },
  polearm: { damage: "1d10", two_handed: true },
  poleaxe: { damage: "1d10", two_handed: true },
  pike: { damage: "1d10", two_handed: true, set: true },
  lance: { damage: "1d10", set: true },
  sling: { damage: "1d4", range: [40, 80, 160] },
  short_bow: { damage: "1d6", range: [50, 100, 150], two_handed: true },
  long_bow: { damage: "1d6", range: [70, 140, 210], two_handed: true },
  light_crossbow: { damage: "1d6", range: [60, 120, 180], two_handed: true },
  heavy_crossbow: { damage: "2d4", range: [80, 160, 240], two_handed: true, reload: true, reload_strength: 18 },
  rock: { damage: "3d6", range: [30, 60, 100] },
};

export const weapons = catalogue(
  weaponSchema,
  "The weapons.",
  WEAPONS,
  fromCyclopedia(weaponSchema, {
    "unarmed.damage": { mark: "assumed", meaning: "What a blow with no weapon deals.", neighbours: ["1d2"] },
    "dagger.damage": { mark: "book" },
    "sword.damage": { mark: "book", meaning: "What a hit deals. The Cyclopedia's 1d8 is normal_sword." },
    "two_handed_sword.damage": { mark: "book", meaning: "What a hit deals. The Cyclopedia has 1d10." },
  }),
);

const armourSchema = z.strictObject({
  ac: bonus().describe("The armour class that it gives. Lower is better."),
  weight: whole(0).describe("Its weight in coins, which sets the wearer's speed."),
});

export const armour = catalogue(
  armourSchema,
  "The kinds of armour.",
  {
    none: { ac: 9, weight: 0 },
    leather: { ac: 7, weight: 200 },
    scale: { ac: 6, weight: 300 },
    chain: { ac: 5, weight: 400 },
    banded: { ac: 4, weight: 450 },
    plate: { ac: 3, weight: 500 },
    suit: { ac: 0, weight: 750 },
  },
  fromCyclopedia(armourSchema, { "none.ac": { mark: "book" } }),
);
