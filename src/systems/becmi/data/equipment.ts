import { z } from "zod";
import { traitList } from "../../../kernel/common-rules.js";
import { BUILT_IN, catalogue, type Note } from "../../../kernel/ledger.js";
import { dice, keyword, whole } from "../../../kernel/schemas.js";
import { bonus, feet, fromCyclopedia, later } from "./common.js";

const weaponSchema = z.strictObject({
  damage: dice().describe("What a hit deals."),
  attack_bonus: bonus().describe("Added to attack rolls with it.").optional(),
  two_handed: z.boolean().describe("No shield while it is held, and slow unless it says otherwise.").optional(),
  slow: z.boolean().describe("Whoever uses it goes last, under individual initiative.").optional(),
  weight: whole(0).describe("Its weight in coins, which counts towards its bearer's speed.").optional(),
  range: z.array(feet()).length(3).describe("The ends of its short, medium and long range, in feet.").optional(),
  thrown: z.boolean().describe("It is thrown, and also serves in melee. Others with a range only shoot.").optional(),
  rate_of_fire: whole(1, 20).describe("Shots in a round; 1 unless given.").optional(),
  reload: z.boolean().describe("After a shot it takes a round to reload.").optional(),
  reload_strength: whole(1, 25).describe("The Strength with which it needs no round to reload.").optional(),
  set: z.boolean().describe("It can be set against a charge.").optional(),
  kind: keyword().describe("The kind of its damage, such as fire; `weapon` unless given.").optional(),
  flask: z.boolean().describe("It is only thrown, and neither Strength nor magic adds to its damage.").optional(),
  silver: z.boolean().describe("It is of silver, for `hit_only_by`.").optional(),
  magic: z.boolean().describe("It is magic, for `hit_only_by`, as one with an attack_bonus is.").optional(),
  only: z.array(keyword()).describe("It harms only creatures with one of these tags.").optional(),
  traits: traitList("whoever uses it has"),
  ...BUILT_IN,
});

export type WeaponRule = z.infer<typeof weaponSchema>;

const FLASK = { range: [10, 30, 50], flask: true };
const FLASK_RANGE: Partial<Note> = { mark: "assumed", neighbours: [[10, 20, 30]] };
const SHORT_THROW = { range: [10, 20, 30], thrown: true };

// biome-ignore format: one weapon to a line
const WEAPONS: Record<string, WeaponRule> = {
  unarmed: { damage: 1 },
  dagger: { damage: "1d4", weight: 10, ...SHORT_THROW },
  sword: { damage: "1d6", weight: 60 },
  two_handed_sword: { damage: "1d8", weight: 100, two_handed: true },
  club: { damage: "1d4", weight: 50 },
  torch: { damage: "1d4", weight: 20 },
  throwing_hammer: { damage: "1d4", weight: 25, ...SHORT_THROW },
  hand_axe: { damage: "1d6", weight: 30, ...SHORT_THROW },
  trident: { damage: "1d6", weight: 25, ...SHORT_THROW },
  mace: { damage: "1d6", weight: 30 },
  war_hammer: { damage: "1d6", weight: 50 },
  short_sword: { damage: "1d6", weight: 30 },
  staff: { damage: "1d6", weight: 40, two_handed: true },
  spear: { damage: "1d6", weight: 30, range: [20, 40, 60], thrown: true, set: true },
  javelin: { damage: "1d6", weight: 20, range: [30, 60, 90], thrown: true },
  normal_sword: { damage: "1d8", weight: 60 },
  bastard_sword: { damage: "1d6+1", weight: 80 },
  bastard_sword_two_handed: { damage: "1d8+1", weight: 80, two_handed: true, slow: false },
  battle_axe: { damage: "1d8", weight: 60, two_handed: true },
  halberd: { damage: "1d10", weight: 150, two_handed: true },
  polearm: { damage: "1d10", weight: 150, two_handed: true },
  poleaxe: { damage: "1d10", weight: 120, two_handed: true },
  pike: { damage: "1d10", weight: 80, two_handed: true, set: true },
  lance: { damage: "1d10", weight: 180, set: true },
  sling: { damage: "1d4", weight: 20, range: [40, 80, 160] },
  short_bow: { damage: "1d6", weight: 20, range: [50, 100, 150], two_handed: true },
  long_bow: { damage: "1d6", weight: 30, range: [70, 140, 210], two_handed: true },
  light_crossbow: { damage: "1d6", weight: 50, range: [60, 120, 180], two_handed: true },
  heavy_crossbow: { damage: "2d4", weight: 80, range: [80, 160, 240], two_handed: true, reload: true, reload_strength: 18 },
  rock: { damage: "3d6", range: [30, 60, 100] },
  ...later<WeaponRule>({
    silver_dagger: { damage: "1d4", weight: 10, ...SHORT_THROW, silver: true },
    oil: { damage: "1d8", weight: 10, ...FLASK, kind: "fire", traits: ["sets_ablaze"] },
    holy_water: { damage: "1d8", weight: 1, ...FLASK, kind: "holy", magic: true, only: ["undead"] },
    giant_rock: { damage: "3d6", range: [60, 130, 200] },
    stone_giant_rock: { damage: "3d6", range: [100, 200, 300] },
    tail_spikes: { damage: "1d6", range: [50, 100, 180], rate_of_fire: 6 },
  }),
};

export const weapons = catalogue(
  weaponSchema,
  "The weapons.",
  WEAPONS,
  fromCyclopedia(weaponSchema, {
    "unarmed.damage": { mark: "assumed", meaning: "What a blow with no weapon deals.", neighbours: ["1d2"] },
    "oil.range": FLASK_RANGE,
    "holy_water.range": FLASK_RANGE,
    "holy_water.magic": { mark: "reading", neighbours: [false] },
    "dagger.damage": { mark: "book" },
    "sword.damage": { mark: "book", meaning: "What a hit deals. The Cyclopedia's 1d8 is normal_sword." },
    "two_handed_sword.damage": { mark: "book", meaning: "What a hit deals. The Cyclopedia has 1d10." },
  }),
);

const armourSchema = z.strictObject({
  ac: bonus().describe("The armour class that it gives. Lower is better."),
  weight: whole(0).describe("Its weight in coins, which counts towards its wearer's speed."),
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
