import { z } from "zod";
import { BUILT_IN, catalogue, type Note } from "../../../kernel/ledger.js";
import { choice, dice, keyword, whole } from "../../../kernel/schemas.js";
import { bonus, feet, fromCyclopedia, later, saveKind, table } from "./common.js";
import { hitDice } from "./hit-dice.js";

const effectSchema = z
  .strictObject({
    damage: dice(0).describe("Damage, rolled once for all who are caught."),
    per_level: z.boolean().describe("The damage is rolled once for each of the caster's levels."),
    damage_is_hp: z.boolean().describe("The damage equals the user's current hit points."),
    kind: keyword().describe("The kind of damage, such as fire, for conditions to test."),
    heal: dice(0).describe("Hit points restored, up to the maximum."),
    cures: z.array(keyword()).describe("Conditions that it ends. If it ends one, it does not also heal."),
    condition: keyword().describe("The condition that it brings."),
    rounds: dice(1).describe("How many of the bearer's turns the condition lasts. Unless given, the whole fight."),
    save: saveKind.describe("The saving throw against it."),
    on_save: choice(["none", "half"]).describe("The damage taken after a successful save; none unless given."),
    save_bonus: bonus().describe("Added to the saving throw."),
    lone_save_bonus: bonus().describe("Also added to the saving throw, when there is only one target."),
    only: z.array(keyword()).describe("It works only on creatures with one of these tags."),
    unless: z.array(keyword()).describe("It does nothing to creatures with one of these tags."),
  })
  .partial();

const magicShape = {
  effects: z.array(effectSchema).min(1).describe("What it does to each target, in order."),
  aim: choice(["enemy", "ally", "self"]).describe("Whom it is aimed at; an enemy unless given.").optional(),
  range: feet()
    .describe("How far off its target may be, in feet. Unless given, a touch, or a cone's length.")
    .optional(),
  area: feet().describe("How many feet of the line it covers.").optional(),
  shape: choice(["around", "beyond", "cone"])
    .describe("Where the area lies: around the target (unless given), from the target onwards, or from the user.")
    .optional(),
  targets: whole(1, 1000)
    .describe("The most creatures that it affects. Unless given, one, or all in an area.")
    .optional(),
  hit_dice: dice(1).describe("The Hit Dice that it affects in all, the weakest creatures first.").optional(),
  max_hit_dice: hitDice().describe("The most Hit Dice that a creature it affects may have.").optional(),
  not_in_melee: z.boolean().describe("It does nothing to those who are in melee.").optional(),
  repeats: table(1).describe("Rows of [from caster level, times that it strikes].").optional(),
};

const spellLevel = whole(1, 9);

const spellSchema = z.strictObject({
  level: spellLevel.describe("The spell's level, which decides the slot that it takes."),
  lists: z.array(keyword()).describe("The spell lists that have it; all of them unless given.").optional(),
  by_list: z
    .record(keyword(), z.strictObject({ level: spellLevel, range: feet() }).partial())
    .describe("Its level and range on a list where they differ.")
    .optional(),
  ...magicShape,
});

const powerSchema = z.strictObject({
  uses: whole(1, 1000)
    .describe("How often it can be used, in all of a day's fights; without limit unless given.")
    .optional(),
  ...BUILT_IN,
  constant: z.boolean().describe("Its conditions are on its owner from the start, and it takes no action.").optional(),
  ...magicShape,
});

export type EffectRule = z.infer<typeof effectSchema>;
export type SpellRule = z.infer<typeof spellSchema>;
export type PowerRule = z.infer<typeof powerSchema>;

const ARCANE = ["magic_user"];
const BLAST: EffectRule = { damage: "1d6", per_level: true, save: "spells", on_save: "half" };

// biome-ignore format: a spell reads best as its shape and then its effects
const SPELLS: Record<string, SpellRule> = {
  magic_missile: {
    level: 1, lists: ARCANE, range: 150,
    repeats: [[1, 1], [6, 3], [11, 5], [16, 7], [21, 9], [26, 11], [31, 13], [36, 15]],
    effects: [{ damage: "1d6+1", kind: "magic_missile" }],
  },
  sleep: {
    level: 1, lists: ARCANE, range: 240, area: 40, shape: "beyond", hit_dice: "2d8", max_hit_dice: "4+1",
    effects: [{ condition: "asleep", unless: ["undead"] }],
  },
  shield: {
    level: 1, lists: ARCANE, aim: "self",
    effects: [{ condition: "shielded" }],
  },
  cure_light_wounds: {
    level: 1, lists: ["cleric"], aim: "ally",
    effects: [{ heal: "1d6+1", cures: ["paralysed"] }],
  },
  protection_from_evil: {
    level: 1, lists: ["cleric", "magic_user"], aim: "self",
    effects: [{ condition: "protected" }, { condition: "warded" }],
  },
  bless: {
    level: 2, lists: ["cleric"], aim: "ally", range: 60, area: 20, not_in_melee: true,
    effects: [{ condition: "blessed" }],
  },
  hold_person: {
    level: 2, lists: ["cleric", "magic_user"], by_list: { magic_user: { level: 3, range: 120 } }, range: 180, targets: 4,
    effects: [{ condition: "held", save: "spells", lone_save_bonus: -2, only: ["humanoid"], unless: ["undead", "large"] }],
  },
  web: {
    level: 2, lists: ARCANE, range: 10, area: 10, shape: "beyond", targets: 4,
    effects: [
      { condition: "webbed", unless: ["ogre_sized", "large"] },
      { condition: "webbed", rounds: 4, only: ["ogre_sized"], unless: ["large"] },
      { condition: "webbed", rounds: 2, only: ["large"] },
    ],
  },
  fireball: {
    level: 3, lists: ARCANE, range: 240, area: 40, targets: 50,
    effects: [{ ...BLAST, kind: "fire" }],
  },
  lightning_bolt: {
    level: 3, lists: ARCANE, range: 180, area: 60, shape: "beyond", targets: 3,
    effects: [{ ...BLAST, kind: "lightning" }],
  },
  haste: {
    level: 3, lists: ARCANE, aim: "ally", range: 240, area: 60, targets: 24,
    effects: [{ condition: "hasted" }],
  },
};

function breath(kind: string, length: number): PowerRule {
  const effects: EffectRule[] = [{ damage_is_hp: true, kind, save: "breath", on_save: "half" }];
  return { uses: 3, area: length, shape: "cone", targets: 50, effects };
}

const TO_STONE: EffectRule = { condition: "petrified", save: "paralysis" };
const CHARM: EffectRule = { condition: "charmed", save: "spells", only: ["humanoid"], unless: ["undead", "large"] };

// biome-ignore format: one power to a line
const POWERS: Record<string, PowerRule> = {
  paralysis: { effects: [{ condition: "paralysed", save: "paralysis", unless: ["elf", "large"] }] },
  poison: { effects: [{ condition: "poisoned", save: "poison", unless: ["undead"] }] },
  weak_poison: { effects: [{ condition: "poisoned", save: "poison", save_bonus: 2, unless: ["undead"] }] },
  regeneration: { constant: true, effects: [{ condition: "regenerating" }] },
  fire_breath: breath("fire", 90),
  cold_breath: breath("cold", 80),
  ...later<PowerRule>({
    acid_breath: { ...breath("acid", 60), targets: 3 },
    gas_breath: breath("gas", 50),
    lightning_breath: { ...breath("lightning", 100), targets: 3 },
    hound_breath: { range: 5, effects: [{ damage: "1d6", per_level: true, kind: "fire", save: "breath", on_save: "half" }] },
    stone_breath: { area: 60, shape: "cone", targets: 3, effects: [TO_STONE] },
    petrification: { effects: [TO_STONE] },
    strong_paralysis: { effects: [{ condition: "paralysed", save: "paralysis", unless: ["undead"] }] },
    sickening_poison: { effects: [{ condition: "bedridden", save: "poison", unless: ["undead"] }] },
    charm: { range: 30, effects: [CHARM] },
    charming_gaze: { range: 30, effects: [{ ...CHARM, save_bonus: -2 }] },
  }),
};

function fitting(...neighbours: number[]): Note {
  return { mark: "assumed", meaning: "How many creatures fit in its area, which a line cannot show.", neighbours };
}

export const spellbook = catalogue(
  spellSchema,
  "The spells that a sheet may name.",
  SPELLS,
  fromCyclopedia(spellSchema, {
    "sleep.shape": {
      mark: "reading",
      meaning: "The caster puts the near edge of the area on the target, and so spares friends.",
      neighbours: ["around"],
    },
    "web.shape": { mark: "reading", neighbours: ["around"] },
    "web.targets": fitting(2, 6),
    "fireball.targets": fitting(12, 25),
    "lightning_bolt.targets": fitting(2, 6),
  }),
);

export const powers = catalogue(
  powerSchema,
  "Monsters' powers: used as an action, carried by an attack's on_hit, or constant.",
  POWERS,
  fromCyclopedia(powerSchema, {
    "fire_breath.targets": fitting(3, 12),
    "cold_breath.targets": fitting(3, 12),
    "gas_breath.targets": fitting(3, 12),
    "acid_breath.targets": fitting(2, 6),
    "lightning_breath.targets": fitting(2, 6),
    "stone_breath.targets": fitting(2, 6),
    "hound_breath.range": { mark: "assumed", neighbours: [30] },
    "charm.range": { mark: "assumed", neighbours: [5, 60] },
    "charming_gaze.range": { mark: "assumed", neighbours: [5, 60] },
  }),
);
